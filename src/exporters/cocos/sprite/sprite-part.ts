import { dynamicAtlasManager, gfx, Sprite, UITransform, warn } from "cc";
import type { Material, SpriteFrame } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import { WideVertices } from "./batch";
import type { Layout } from "./definition";
import { setUniforms } from "./part";
import type { Part } from "./part";
import { isVariant, variantFor } from "./sprite-material";

/** Two lengths share one float, which holds 24 bits exactly. */
const MAX_SIDE = 4096;

/** Writes what the shader needs to go between the untrimmed frame and the texture. */
function packFrame(frame: SpriteFrame, layout: Layout, packed: Float32Array): void {
  const { atlas = 0, frame: at = 0 } = layout;
  const { width, height } = frame.rect;
  // Bottom left, bottom right, top left, top right, with rotation and flips baked in.
  const uv = frame.uv;
  const turn = frame.rotated ? 1 : 0;
  packed[atlas] = uv[4];
  packed[atlas + 1] = uv[5];
  packed[atlas + 2] = (uv[6 + turn] - uv[4 + turn]) / width;
  packed[atlas + 3] = (uv[1 - turn] - uv[5 - turn]) / height;

  const size = frame.originalSize;
  const left = Math.max(Math.round((size.width - width) / 2 + frame.offset.x), 0);
  const top = Math.max(Math.round((size.height - height) / 2 - frame.offset.y), 0);
  const nearest = frame.texture.getSamplerInfo().magFilter === gfx.Filter.POINT;
  packed[at] = pair(left, top);
  packed[at + 1] = pair(width - 1, height - 1);
  packed[at + 2] = pair(Math.max(size.width, width) - 1, Math.max(size.height, height) - 1);
  packed[at + 3] = turn + (nearest ? 2 : 0);
}

function pair(x: number, y: number): number {
  return Math.round(x) + Math.round(y) * MAX_SIDE;
}

export class SpritePart implements Part {
  private readonly sprite: Sprite;
  private readonly layout: Layout;
  private readonly mayBatch: () => boolean;
  private readonly original: Material | null;
  private vertices: WideVertices | null = null;
  private warned = false;

  constructor(sprite: Sprite, layout: Layout, mayBatch: () => boolean) {
    this.sprite = sprite;
    this.layout = layout;
    this.mayBatch = mayBatch;
    // A clone of a live node arrives with the batched variant, which stock vertices cannot feed.
    const current = sprite.customMaterial;
    this.original = current && !isVariant(current) ? current : null;
  }

  show(material: Material, packed: Float32Array): void {
    const sprite = this.sprite;
    if (!sprite.isValid || !sprite.enabledInHierarchy || !sprite.renderData) return;
    const frame = sprite.spriteFrame;
    if (!frame?.texture) return;
    const { width, height } = frame.originalSize;
    if (Math.max(width, height, frame.rect.width, frame.rect.height) > MAX_SIDE) {
      this.warnOnce(`has a frame over ${MAX_SIDE} pixels a side, and shows no effects. Split it.`);
      this.release();
      return;
    }

    // The engine would move the frame into its atlas only after this, at the first draw.
    dynamicAtlasManager.packToDynamicAtlas(sprite, frame);
    packFrame(frame, this.layout, packed);
    const simple = sprite.type === Sprite.Type.SIMPLE;
    this.packAxes(frame, simple, packed);

    const batch = this.mayBatch();
    if (batch && !simple) {
      this.warnOnce(
        `is ${Sprite.Type[sprite.type].toLowerCase()}, so it takes a draw call of its own and ` +
          "shows nothing beyond its frame. Make it simple, or turn Batched off to accept that.",
      );
    }
    if (batch && simple) {
      this.use(variantFor(material, sprite, frame, true));
      if (!this.vertices?.attached) this.vertices = new WideVertices(sprite, this.layout.floats);
      this.vertices.write(packed);
    } else {
      this.releaseVertices();
      // The editor saves this material into the scene, so there it must be an asset.
      this.use(EDITOR_NOT_IN_PREVIEW ? material : variantFor(material, sprite, frame, false));
      const instance = sprite.getMaterialInstance(0);
      if (instance) setUniforms(instance, packed);
    }
  }

  release(): void {
    if (!this.sprite.isValid) return;
    this.releaseVertices();
    this.use(this.original);
  }

  private releaseVertices(): void {
    this.vertices?.release();
    this.vertices = null;
  }

  private use(material: Material | null): void {
    if (this.sprite.customMaterial !== material) this.sprite.customMaterial = material;
  }

  /** Zero for a sprite that is not one quad, which tells the shader to leave its corners alone. */
  private packAxes(frame: SpriteFrame, simple: boolean, packed: Float32Array): void {
    const { right, down } = this.layout;
    if (right === undefined || down === undefined) return;
    const box = simple ? this.sprite.getComponent(UITransform) : null;
    const texels = this.sprite.trim ? frame.rect : frame.originalSize;
    const across = box ? box.width / texels.width : 0;
    const downward = box ? -box.height / texels.height : 0;
    const world = this.sprite.node.worldMatrix;
    packed[right] = world.m00 * across;
    packed[right + 1] = world.m01 * across;
    packed[right + 2] = world.m02 * across;
    packed[down] = world.m04 * downward;
    packed[down + 1] = world.m05 * downward;
    packed[down + 2] = world.m06 * downward;
  }

  private warnOnce(text: string): void {
    if (!this.warned) warn(`actorfx: the sprite "${this.sprite.node.name}" ${text}`);
    this.warned = true;
  }
}

// Where the engine keeps drawing the renderers: in native builds, in the editor, and with Batched off.
// Each gets a material. There are no pieces, and nothing is drawn offscreen.

import { dynamicAtlasManager, Material, Sprite, UITransform, warn } from "cc";
import type { Node, UIRenderer } from "cc";
import { EDITOR_NOT_IN_PREVIEW } from "cc/env";
import type { Definition } from "./definition";
import { setUniforms } from "./part";
import type { Body, Shown } from "./part";
import {
  HEAD_FLOATS,
  Picture,
  PREMULTIPLIED,
  recordFloats,
  spritePicture,
  spriteStyle,
  STRAIGHT_OUTPUT,
  STYLE,
  writeRecord,
} from "./record";
import { hasOwnMaterial, variantFor } from "./sprite-material";
import { Stage } from "./stage";
import { WholeFrame } from "./whole-frame";

/** What Spine and DragonBones have in common. A project may have left their modules out. */
interface Skeleton extends UIRenderer {
  enableBatch: boolean;
  premultipliedAlpha: boolean;
}

function isSkeleton(renderer: UIRenderer): renderer is Skeleton {
  return "premultipliedAlpha" in renderer;
}

/** For each copy of the material that a skeleton has been given: what it had before. */
const worn = new WeakMap<Material, { customMaterial: Material | null; enableBatch: boolean }>();

/** Also for the clone of a skeleton that was showing an effect. */
export function restoreSkeleton(renderer: UIRenderer): void {
  const before = renderer.customMaterial && worn.get(renderer.customMaterial);
  if (before) Object.assign(renderer, before);
}

function setRecord(material: Material, record: Float32Array): void {
  setUniforms(material, "fx_head", record.subarray(0, HEAD_FLOATS));
  setUniforms(material, "fx_actor", record.subarray(HEAD_FLOATS));
}

/** Setting a custom material makes the engine choose again. */
function restoreMaterial(renderer: UIRenderer): void {
  const own = renderer.customMaterial;
  renderer.customMaterial = own;
}

/** One renderer, and how to give it back what it had. */
class Part {
  readonly renderer: UIRenderer;
  private undo: (() => void) | null = null;
  private material: Material | null = null;
  private record = 0;
  private copy: { source: Material; own: Material; record: Float32Array } | null = null;

  constructor(renderer: UIRenderer) {
    this.renderer = renderer;
  }

  get simpleSprite(): Sprite | null {
    const renderer = this.renderer;
    return renderer instanceof Sprite && renderer.type === Sprite.Type.SIMPLE && renderer.spriteFrame?.texture
      ? renderer
      : null;
  }

  release(): void {
    if (this.renderer.isValid) this.undo?.();
    this.undo = this.material = null;
  }

  /** A draw call of its own, on public API alone. */
  showUniforms(material: Material, record: Float32Array): void {
    const renderer = this.renderer;
    if (isSkeleton(renderer)) {
      this.dressSkeleton(renderer, material, record);
    } else {
      this.dress(material);
      setRecord(renderer.getMaterialInstance(0) as Material, record);
    }
  }

  /** A simple sprite keeps its batch: in place of a uv, each corner says which it is, of which record. */
  showRecord(material: Material, record: number): void {
    const renderer = this.renderer;
    const stamp = (): void => {
      const data = renderer.renderData;
      for (let corner = 0; data && this.simpleSprite && corner < 4; corner++) {
        data.chunk.vb[corner * data.floatStride + 3] = this.record;
        data.chunk.vb[corner * data.floatStride + 4] = corner;
      }
      data?.getMeshBuffer()?.setDirty();
    };
    if (this.dress(material)) {
      const { updateRenderer } = renderer;
      renderer.updateRenderer = () => {
        updateRenderer.call(renderer);
        stamp();
      };
      this.undo = () => {
        renderer.updateRenderer = updateRenderer;
        restoreMaterial(renderer);
        renderer.markForUpdateRenderData();
      };
    }
    this.record = record;
    stamp();
  }

  /** Not as its custom material, which clones and saved scenes would keep. True if it is new to it. */
  private dress(material: Material): boolean {
    const renderer = this.renderer;
    const isNew = material !== this.material;
    if (isNew) {
      this.release();
      this.material = material;
      this.undo = () => restoreMaterial(renderer);
    }
    if (renderer.getSharedMaterial(0) !== material) renderer.setSharedMaterial(material, 0);
    return isNew;
  }

  /**
   * A skeleton draws with instances of its custom material, which a native build keeps out of reach.
   * They take its values when they are made, and are made again whenever it is assigned.
   */
  private dressSkeleton(skeleton: Skeleton, material: Material, record: Float32Array): void {
    if (this.copy?.source !== material) {
      this.release();
      this.copy = { source: material, own: new Material(), record: new Float32Array(record.length) };
      this.copy.own.copy(material);
      // The values stay, but an instance no longer sets them back to those of the file.
      this.copy.own.resetUniforms(false);
    }
    const { own, record: last } = this.copy;
    if (skeleton.customMaterial !== own) {
      this.release();
      worn.set(own, { customMaterial: skeleton.customMaterial, enableBatch: skeleton.enableBatch });
      const { enableBatch } = skeleton;
      this.undo = () => {
        restoreSkeleton(skeleton);
        skeleton.enableBatch = enableBatch;
      };
      // A batch would give all its skeletons the values of the first.
      skeleton.enableBatch = false;
    } else if (record.every((number, i) => number === last[i])) {
      return;
    }
    last.set(record);
    setRecord(own, record);
    skeleton.customMaterial = own;
  }
}

const warned = new WeakSet<object>();

export class InPlaceBody implements Body {
  private readonly parts: Part[];
  private readonly definition: Definition;
  private readonly batched: boolean;
  private readonly whole: WholeFrame;
  private readonly record: Float32Array;

  /** If `batched`, simple sprites read their values from records. */
  constructor(node: Node, renderers: UIRenderer[], definition: Definition, batched: boolean) {
    // A skeleton takes only a custom material, which the editor would save.
    this.parts = renderers.filter((each) => !(EDITOR_NOT_IN_PREVIEW && isSkeleton(each))).map((each) => new Part(each));
    this.definition = definition;
    this.batched = batched;
    this.whole = new WholeFrame(node);
    this.record = new Float32Array(recordFloats(definition));
  }

  show(shown: Shown): void {
    const { active, material } = shown;
    const visible = this.parts.filter(({ renderer }) => renderer.isValid && renderer.enabledInHierarchy);
    const isLone = visible.length === 1;
    if (active.length === 0 || isLone) this.whole.letGo();
    const needsMeasuring = active.length > 0 && !(isLone && visible[0].simpleSprite);
    const whole = needsMeasuring ? this.measure(visible) : null;
    // Effects that read around a pixel can do so only within one sprite's frame.
    const eachAlone = !whole || active.some((effect) => effect.whole);
    this.warnOfLosses(shown, needsMeasuring);

    for (const part of visible) {
      const { renderer, simpleSprite } = part;
      const keepsBatch = this.batched && simpleSprite !== null;
      const hasOwn = hasOwnMaterial(renderer);
      if (active.length === 0 && (hasOwn || !keepsBatch)) {
        part.release();
        continue;
      }
      const picture = this.pictureOf(part, simpleSprite && eachAlone ? null : whole);
      if (keepsBatch) {
        const stage = Stage.current();
        const variant = variantFor(material, false, 0);
        stage.use(variant);
        part.showRecord(variant, stage.addRecord(picture, this.definition, shown));
      } else {
        writeRecord(this.record, 0, picture, this.definition, shown);
        part.showUniforms(material, this.record);
      }
    }
  }

  release(): void {
    for (const part of this.parts) part.release();
  }

  /** Its own frame, or its place in the actor's. */
  private pictureOf({ renderer, simpleSprite }: Part, whole: Picture | null): Picture {
    const frame = renderer instanceof Sprite ? renderer.spriteFrame : null;
    // The engine would move the frame into its atlas only after this, at the first draw.
    if (frame?.texture) dynamicAtlasManager.packToDynamicAtlas(renderer, frame);
    const own = simpleSprite && frame ? spritePicture(simpleSprite, frame) : null;
    const picture = whole ? Object.assign(new Picture(), whole) : (own ?? new Picture());
    if (whole && own) {
      picture.atlas = own.atlas;
      picture.stored = own.stored;
      picture.body = whole.stored;
      picture.flags |= own.flags;
    }
    if (renderer instanceof Sprite && frame?.texture) picture.flags |= STYLE * spriteStyle(renderer, frame.texture);
    if (isSkeleton(renderer)) picture.flags |= STYLE * (renderer.premultipliedAlpha ? PREMULTIPLIED : STRAIGHT_OUTPUT);
    return picture;
  }

  /** By the boxes of the parts, as their vertices cannot be had everywhere. */
  private measure(parts: Part[]): Picture | null {
    const whole = this.whole;
    whole.begin();
    for (const { renderer, simpleSprite } of parts) {
      const { width, height, anchorX, anchorY } = renderer.getComponent(UITransform) as UITransform;
      const m = renderer.node.worldMatrix;
      for (let corner = 0; corner < 4; corner++) {
        const x = ((corner & 1) - anchorX) * width;
        const y = ((corner >> 1) - anchorY) * height;
        whole.include(m.m00 * x + m.m04 * y + m.m12, m.m01 * x + m.m05 * y + m.m13, m.m02 * x + m.m06 * y + m.m14);
      }
      const frame = simpleSprite?.spriteFrame;
      const texels = !frame ? { width, height } : simpleSprite?.trim ? frame.rect : frame.originalSize;
      whole.weigh(texels.width * texels.height, width * height * whole.unitArea(renderer.node));
    }
    return whole.picture(false);
  }

  private warnOfLosses({ active }: Shown, hasParts: boolean): void {
    for (const effect of active) {
      if (!(effect.pieces || (effect.whole && hasParts)) || warned.has(effect) || EDITOR_NOT_IN_PREVIEW) continue;
      warned.add(effect);
      const loss = effect.pieces
        ? "has no pieces"
        : "shows on each sprite alone, and only in part on a skeleton, label or sliced sprite";
      warn(
        `actorfx: ${this.definition.material}: "${effect.name}" ${loss}. That takes Batched, and a build for the web or a mini game.`,
      );
    }
  }
}

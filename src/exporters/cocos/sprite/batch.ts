// All that leans on parts of the engine marked private. With Batched off, none of it runs.

import { gfx, macro, RenderData, UIVertexFormat } from "cc";
import type { IAssembler, Sprite } from "cc";

interface SpriteInternals {
  _assembler: IAssembler;
  _flushAssembler(): void;
  _updateColor(): void;
}

/** Position, UV and colour, which the engine fills in. */
const STOCK_FLOATS = 9;
/** A batch ends where a vertex buffer does, and the engine's own hold a few hundred sprites. */
const SPRITES_PER_BUFFER = 8192;

const formats: gfx.Attribute[][] = [];

/** Three channels each, as the web batcher writes opacity into every fourth one. */
function formatWith(attributes: number): gfx.Attribute[] {
  if (!formats[attributes]) {
    formats[attributes] = UIVertexFormat.vfmtPosUvColor.slice();
    for (let i = 0; i < attributes; i++) {
      formats[attributes].push(new gfx.Attribute(`a_fx${i}`, gfx.Format.RGB32F));
    }
  }
  return formats[attributes];
}

/** The engine's own assumes nine floats a vertex. */
function updateUVs(sprite: Sprite): void {
  const data = sprite.renderData;
  const frame = sprite.spriteFrame;
  if (!data || !frame) return;
  for (let corner = 0; corner < 4; corner++) {
    data.chunk.vb[corner * data.floatStride + 3] = frame.uv[2 * corner];
    data.chunk.vb[corner * data.floatStride + 4] = frame.uv[2 * corner + 1];
  }
}

/** Widens the vertices of one simple sprite, so that they carry its values. */
export class WideVertices {
  private readonly sprite: Sprite;
  private readonly internals: SpriteInternals;
  private readonly data: RenderData;
  private readonly floats: number;

  constructor(sprite: Sprite, floats: number) {
    this.sprite = sprite;
    this.floats = floats;
    this.internals = sprite as unknown as SpriteInternals;
    sprite.destroyRenderData();

    // The first sprite of a vertex size decides how large the buffers for that size are.
    const attributes = Math.ceil(floats / 3);
    const kilobytes = macro.BATCHER2D_MEM_INCREMENT;
    macro.BATCHER2D_MEM_INCREMENT = (SPRITES_PER_BUFFER * 16 * (STOCK_FLOATS + 3 * attributes)) / 1024;
    this.data = RenderData.add(formatWith(attributes));
    macro.BATCHER2D_MEM_INCREMENT = kilobytes;

    this.data.initRenderDrawInfo(sprite);
    this.data.dataLength = 4;
    this.data.resize(4, 6);
    this.data.chunk.setIndexBuffer([0, 1, 2, 1, 3, 2]);
    this.data.material = sprite.getRenderMaterial(0);
    (sprite as unknown as { _renderData: RenderData })._renderData = this.data;
    this.internals._assembler = Object.create(this.internals._assembler, {
      updateUVs: { value: updateUVs },
    }) as IAssembler;
    this.internals._updateColor();
    sprite.markForUpdateRenderData();
  }

  /** False once the engine has rebuilt the sprite's vertices, as on a change of type. */
  get attached(): boolean {
    return this.sprite.renderData === this.data;
  }

  write(packed: Float32Array): void {
    const vertices = this.data.chunk.vb;
    const stride = this.data.floatStride;
    for (let start = STOCK_FLOATS; start < vertices.length; start += stride) {
      for (let i = 0; i < this.floats; i++) vertices[start + i] = packed[i];
    }
  }

  /** The engine finds an assembler that is not its own, and builds stock vertices again. */
  release(): void {
    if (this.attached) this.internals._flushAssembler();
  }
}

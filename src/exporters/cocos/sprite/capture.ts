// Reads the triangles that a sprite, label or skeleton would draw, by standing in for the engine's
// batcher while the renderer fills its buffers.

import { gfx, Sprite } from "cc";
import type { IAssembler, Material, MeshBuffer, Node, RenderData, SpriteFrame, UI, UIRenderer } from "cc";
import { PREMULTIPLIED, spriteStyle } from "./record";
import type { Texture } from "./record";
import { blendOf } from "./sprite-material";

/** Position in the world, uv, straight colour, dark colour; then x and y in the actor's node. */
export const CAPTURED_FLOATS = 14;

/** Triangles of one renderer, texture and blend. Its indices count from its first vertex. */
export interface Run {
  renderer: UIRenderer;
  texture: Texture;
  blend: number;
  style: number;
  /** Positions in Capture.vertices and Capture.indices. */
  start: number;
  end: number;
  firstIndex: number;
  indexCount: number;
}

/** As the engine works it out on its way down to the node. */
export function opacityOf(node: Node): number {
  let opacity = 1;
  for (let at: Node | null = node; at; at = at.parent) {
    const color = (at._uiProps.uiComp as UIRenderer | null)?.color;
    opacity *= at._uiProps.localOpacity * (color ? color.a / 255 : 1);
  }
  return opacity;
}

/** What it holds is valid until `clear`. */
export class Capture {
  vertices = new Float32Array(4096);
  indices = new Uint16Array(4096);
  private floatCount = 0;
  private indexCount = 0;
  private batcher!: UI;
  private drawn: { buffer: MeshBuffer; first: number; count: number; texture: Texture; material: Material | null }[] =
    [];

  clear(): void {
    this.floatCount = this.indexCount = 0;
  }

  /** Appends the renderer's runs. `fill` is its own fillBuffers. */
  read(renderer: UIRenderer, fill: UIRenderer["fillBuffers"], batcher: UI, runs: Run[]): void {
    const opacity = opacityOf(renderer.node);
    if (opacity <= 0) return;
    this.batcher = batcher;
    this.drawn = [];
    fill.call(renderer, this as unknown as UI);
    // A skeleton's multiplied parts do not say how its texture is stored.
    const premultiplied = (renderer as { premultipliedAlpha?: boolean }).premultipliedAlpha;
    for (const { buffer, first, count, texture, material } of this.drawn) {
      const { blend, style } = blendOf(material);
      const run = {
        renderer,
        texture,
        blend,
        style,
        start: this.floatCount,
        end: 0,
        firstIndex: this.indexCount,
        indexCount: count,
      };
      if (premultiplied !== undefined) run.style = (style & ~PREMULTIPLIED) | (premultiplied ? PREMULTIPLIED : 0);
      if (renderer instanceof Sprite) run.style |= spriteStyle(renderer, texture);
      const [lowest, highest] = this.copyIndices(buffer.iData.subarray(first, first + count));
      this.copyVertices(buffer, lowest, highest, premultiplied === undefined ? opacity : null, premultiplied === true);
      run.end = this.floatCount;
      if (material?.passes[0].defines.USE_LOCAL) this.moveToWorld(run);
      runs.push(run);
      // The engine will not draw these.
      buffer.indexOffset = Math.min(buffer.indexOffset, first);
    }
  }

  /** Sprites and labels call this. */
  commitComp(
    renderer: UIRenderer,
    data: RenderData | null,
    frame: Texture | SpriteFrame | null,
    assembler: IAssembler,
  ): void {
    if (!data?.chunk || !data.isValid() || !frame) return;
    const buffer = data.chunk.meshBuffer;
    const first = buffer.indexOffset;
    (assembler as { fillBuffers(renderer: UIRenderer, batcher: UI): void }).fillBuffers(renderer, this.batcher);
    const texture = "texture" in frame ? frame.texture : frame;
    this.commitMiddleware(renderer, buffer, first, buffer.indexOffset - first, texture, renderer.getRenderMaterial(0));
  }

  /** Skeletons call this, before they write their indices. */
  commitMiddleware(
    _: UIRenderer,
    buffer: MeshBuffer,
    first: number,
    count: number,
    texture: Texture,
    material: Material | null,
  ): void {
    if (count > 0) this.drawn.push({ buffer, first, count, texture, material });
  }

  /** Returns the lowest and the highest. */
  private copyIndices(indices: Uint16Array): number[] {
    if (this.indexCount + indices.length > this.indices.length) {
      const larger = new Uint16Array(2 * (this.indexCount + indices.length));
      larger.set(this.indices);
      this.indices = larger;
    }
    let lowest = Infinity;
    let highest = 0;
    for (let i = 0; i < indices.length; i++) {
      lowest = Math.min(lowest, indices[i]);
      highest = Math.max(highest, indices[i]);
    }
    for (let i = 0; i < indices.length; i++) this.indices[this.indexCount++] = indices[i] - lowest;
    return [lowest, highest];
  }

  /** With no `opacity`, the vertices have theirs. Spine's colours are bytes, and may be two. */
  private copyVertices(
    buffer: MeshBuffer,
    lowest: number,
    highest: number,
    opacity: number | null,
    premultiplied: boolean,
  ): void {
    const needed = this.floatCount + (highest - lowest + 1) * CAPTURED_FLOATS;
    if (needed > this.vertices.length) {
      const larger = new Float32Array(2 * needed);
      larger.set(this.vertices);
      this.vertices = larger;
    }
    const { vData: floats, floatsPerVertex: stride, attributes } = buffer;
    const bytes = attributes[2].format === gfx.Format.RGBA8 ? new Uint8Array(floats.buffer, floats.byteOffset) : null;
    const into = this.vertices;
    for (let from = lowest * stride, to = this.floatCount; to < needed; from += stride, to += CAPTURED_FLOATS) {
      for (let i = 0; i < 5; i++) into[to + i] = floats[from + i];
      const color = 4 * (from + 5);
      const alpha = opacity ?? (bytes ? bytes[color + 3] / 255 : floats[from + 8]);
      const scale = (bytes ? 1 / 255 : 1) / (premultiplied && alpha > 0 ? alpha : 1);
      for (let i = 0; i < 3; i++) {
        into[to + 5 + i] = scale * (bytes ? bytes[color + i] : floats[from + 5 + i]);
        into[to + 9 + i] = bytes && stride > 6 ? scale * bytes[color + 4 + i] : 0;
      }
      into[to + 8] = alpha;
    }
    this.floatCount = needed;
  }

  private moveToWorld({ renderer, start, end }: Run): void {
    const m = renderer.node.worldMatrix;
    const vertices = this.vertices;
    for (let at = start; at < end; at += CAPTURED_FLOATS) {
      const x = vertices[at];
      const y = vertices[at + 1];
      vertices[at] = m.m00 * x + m.m04 * y + m.m12;
      vertices[at + 1] = m.m01 * x + m.m05 * y + m.m13;
      vertices[at + 2] = m.m02 * x + m.m06 * y + m.m14;
    }
  }
}

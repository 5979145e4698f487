import type { HostGeometry } from '../engines/host-batch.js';
import type { Vec2 } from '../value.js';

const stride = 6;

/** @internal From Phaser's 0xAARRGGBB. */
export function vertexColor(argb: number): number {
  return (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
}

/** @internal The vertices and indices of one batch, as HostBatch takes them. */
export class Geometry {
  vertexCount = 0;
  indexCount = 0;
  private words = new Uint32Array(256 * stride);
  private floats = new Float32Array(this.words.buffer);
  private indices = new Uint32Array(384);

  /** Makes room for that many more. */
  reserve(vertices: number, indices: number): void {
    if ((this.vertexCount + vertices) * stride > this.words.length) {
      const words = new Uint32Array(2 * (this.vertexCount + vertices) * stride);
      words.set(this.words);
      this.words = words;
      this.floats = new Float32Array(words.buffer);
    }
    if (this.indexCount + indices > this.indices.length) {
      const longer = new Uint32Array(2 * (this.indexCount + indices));
      longer.set(this.indices);
      this.indices = longer;
    }
  }

  /** In Phaser's terms: v runs up, and the colour is 0xAARRGGBB. */
  vertex(x: number, y: number, u: number, v: number, argb: number): void {
    const at = stride * this.vertexCount++;
    const { floats } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = 1 - v;
    this.words[at + 4] = vertexColor(argb);
  }

  /** For the last four vertices, which run clockwise. They meet along the same line as Phaser's. */
  splitQuad(): void {
    const first = this.vertexCount - 4;
    const { indices, indexCount: at } = this;
    indices[at] = first + 3;
    indices[at + 1] = indices[at + 4] = first;
    indices[at + 2] = indices[at + 3] = first + 2;
    indices[at + 5] = first + 1;
    this.indexCount += 6;
  }

  /** Untextured, as Phaser gives them: x and y for each point. */
  triangles(indices: readonly number[], points: ArrayLike<number>, argbs: readonly number[]): void {
    const count = indices.reduce((most, index) => Math.max(most, index + 1), 0);
    this.reserve(count, indices.length);
    for (const index of indices) {
      this.indices[this.indexCount++] = this.vertexCount + index;
    }
    for (let index = 0; index < count; index++) {
      this.vertex(points[2 * index] ?? 0, points[2 * index + 1] ?? 0, 0.5, 0.5, argbs[index] ?? 0);
    }
  }

  positionOf(vertex: number): Vec2 {
    return { x: this.floats[stride * vertex] ?? 0, y: this.floats[stride * vertex + 1] ?? 0 };
  }

  /** Valid until the next change. */
  view(): HostGeometry {
    return {
      vertices: this.words.subarray(0, stride * this.vertexCount),
      stride,
      indices: this.indices.subarray(0, this.indexCount),
      baseVertex: 0,
      baseIndex: 0,
    };
  }

  clear(): void {
    this.vertexCount = this.indexCount = 0;
  }
}

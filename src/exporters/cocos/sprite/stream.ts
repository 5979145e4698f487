import { MeshBuffer } from "cc";
import type { gfx } from "cc";

/** Indices have 16 bits. */
const VERTICES = 65532;
const INDICES = 3 * VERTICES;
const QUAD = [0, 1, 2, 1, 3, 2];

/** Vertices and indices that are written anew in every frame, into as many buffers as it takes. */
export class Stream {
  /** These are of the last `reserve`. */
  buffer!: MeshBuffer;
  floats!: Float32Array;
  words!: Uint32Array;
  firstVertex = 0;
  firstIndex = 0;

  readonly stride: number;
  private readonly device: gfx.Device;
  private readonly format: gfx.Attribute[];
  private readonly buffers: MeshBuffer[] = [];
  private used = 0;

  /** `stride` is the format's size in floats. */
  constructor(device: gfx.Device, format: gfx.Attribute[], stride: number) {
    this.device = device;
    this.format = format;
    this.stride = stride;
  }

  clear(): void {
    for (const buffer of this.buffers) {
      buffer.reset();
      buffer.vertexOffset = buffer.indexOffset = buffer.byteOffset = 0;
    }
    this.used = 0;
  }

  /** Makes room in one buffer. Returns the position of its first float. */
  reserve(vertices: number, indices: number): number {
    const fits =
      this.used > 0 && this.buffer.vertexOffset + vertices <= VERTICES && this.buffer.indexOffset + indices < INDICES;
    if (!fits) this.takeNextBuffer();
    const buffer = this.buffer;
    this.firstVertex = buffer.vertexOffset;
    this.firstIndex = buffer.indexOffset;
    buffer.vertexOffset += vertices;
    buffer.indexOffset += indices;
    return this.firstVertex * this.stride;
  }

  /** With their indices. Corners run in rows: two above, two below. */
  reserveQuads(count: number): number {
    const at = this.reserve(4 * count, 6 * count);
    const indices = this.buffer.iData;
    for (let i = 0; i < 6 * count; i++)
      indices[this.firstIndex + i] = this.firstVertex + 4 * Math.floor(i / 6) + QUAD[i % 6];
    return at;
  }

  /** Fills the last reserved indices with some that count from 0. */
  copyIndices(from: Uint16Array, first: number, count: number): void {
    const indices = this.buffer.iData;
    for (let i = 0; i < count; i++) indices[this.firstIndex + i] = this.firstVertex + from[first + i];
  }

  upload(): void {
    for (const buffer of this.buffers.slice(0, this.used)) {
      // WebGPU writes whole words.
      buffer.indexOffset += buffer.indexOffset % 2;
      buffer.byteOffset = 4 * this.stride * buffer.vertexOffset;
      buffer.setDirty();
      buffer.uploadBuffers();
    }
  }

  private takeNextBuffer(): void {
    if (this.used === this.buffers.length) {
      this.buffers.push(new MeshBuffer());
      this.buffers[this.used].initialize(this.device, this.format, VERTICES * this.stride, INDICES);
    }
    this.buffer = this.buffers[this.used++];
    this.floats = this.buffer.vData;
    this.words = new Uint32Array(this.floats.buffer);
  }
}

/** Three numbers from 0 to 1 and a whole one, as the bytes of a vertex's colour. */
export function colorWord(r: number, g: number, b: number, lastByte: number): number {
  return byte(r) | (byte(g) << 8) | (byte(b) << 16) | (lastByte << 24);
}

export function byte(share: number): number {
  return share < 1 ? (share * 255 + 0.5) | 0 : 255;
}

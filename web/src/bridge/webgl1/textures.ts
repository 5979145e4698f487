// The texture formats and sampler objects of WebGL2 that sprites use, on WebGL1.

import type { Size } from '../../value.js';

const rgba8 = 0x8058;
const r32ui = 0x8236;
const rgba32ui = 0x8d70;
const red = 0x1903;
const halfFloat = 0x8d61;

/** The bits of a 16-bit float, for a number from 0 to 1. */
function halfOf(share: number): number {
  const exponent = Math.max(Math.floor(Math.log2(share)), -14);
  return (exponent + 14) * 1024 + Math.round(share * 2 ** (10 - exponent));
}

function isPowerOfTwo(side: number): boolean {
  return (side & (side - 1)) === 0;
}

/** Its parameters, by their keys. */
export type Sampler = Map<number, number>;

interface OwnTexture extends Size {
  internal: number;
  sampler?: Sampler;
}

/** The library's own textures. The host's keep their parameters, and are read as those say. */
export class Textures {
  /** 1 / the size of the data texture that was last bound, and then of the offscreen atlas. */
  readonly texelSteps = new Float32Array(4);
  /** Whether 16-bit floats can be filtered. Bytes stand in for them otherwise. */
  hasHalves = false;
  private readonly own = new WeakMap<WebGLTexture, OwnTexture>();
  private bound: WebGLTexture | null = null;

  constructor(private readonly gl: WebGLRenderingContext) {}

  private get current(): OwnTexture | undefined {
    return this.bound === null ? undefined : this.own.get(this.bound);
  }

  bind(texture: WebGLTexture | null): void {
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    this.bound = texture;
    this.noteSteps();
  }

  /** For the texture that was just bound. */
  useSampler(sampler: Sampler | null): void {
    const { gl, current } = this;
    if (sampler !== null && current !== undefined && current.sampler !== sampler) {
      current.sampler = sampler;
      for (const [key, value] of sampler) {
        gl.texParameteri(gl.TEXTURE_2D, key, value);
      }
    }
  }

  /** Gives the bound texture its size, and no texels yet. */
  allocate(internal: number, layout: number, width: number, sourceHeight: number): void {
    const { gl } = this;
    const height = internal === rgba32ui ? 4 * sourceHeight : sourceHeight;
    if (this.bound !== null) {
      this.own.set(this.bound, { internal, width, height });
    }
    this.noteSteps();
    // Other sizes cannot repeat, so fx_texture wraps the coordinates itself.
    if (!isPowerOfTwo(width) || !isPowerOfTwo(height)) {
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    const format = layout === red ? gl.LUMINANCE : gl.RGBA;
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, format, this.typeOf(internal), null);
  }

  /** Into the bound texture. `source` may go on beyond the texels. */
  write(x: number, y: number, size: Size, layout: number, source: ArrayBufferView): void {
    const { gl } = this;
    const { width, height } = size;
    const format = layout === red ? gl.LUMINANCE : gl.RGBA;
    const type = this.typeOf(this.current?.internal ?? rgba8);
    if (source instanceof Uint32Array) {
      this.writeWords(4 * y, source, 4 * width * height);
      return;
    }
    let texels = source;
    if (source instanceof Float32Array) {
      const shares = source.subarray(0, width * height * (layout === red ? 1 : 4));
      texels = this.hasHalves
        ? new Uint16Array(shares.map(halfOf))
        : new Uint8Array(shares.map((share) => Math.round(255 * share)));
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, type, texels);
  }

  private typeOf(internal: number): number {
    const isBytes = !this.hasHalves || [rgba8, r32ui, rgba32ui].includes(internal);
    return isBytes ? this.gl.UNSIGNED_BYTE : halfFloat;
  }

  private noteSteps(): void {
    const { current } = this;
    if (current?.internal === rgba32ui || current?.internal === r32ui) {
      const at = current.internal === r32ui ? 2 : 0;
      this.texelSteps[at] = 1 / current.width;
      this.texelSteps[at + 1] = 1 / current.height;
    }
  }

  /** Each word is a texel of four bytes, so a row of the data texture takes four. */
  private writeWords(firstRow: number, { buffer, byteOffset }: Uint32Array, count: number): void {
    const { gl } = this;
    const side = this.current?.width ?? 1;
    // Whatever follows the words fills their last row, which saves a call.
    const rows = Math.ceil(count / side);
    let bytes = new Uint8Array(buffer, byteOffset);
    if (bytes.length < 4 * side * rows) {
      const longer = new Uint8Array(4 * side * rows);
      longer.set(bytes);
      bytes = longer;
    }
    const width = Math.min(count, side);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, firstRow, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }
}

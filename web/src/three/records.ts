// The data texture of one render, which glsl.ts reads. Every address is the number of a texel.
//
//   block    an active actor's seed and values; 0 for an idle one
//   shape    its bounds at rest, as min and size; then what takes the mesh to that rest pose: one
//            matrix, or one for each bone
//   place    the matrices from the mesh's space to the actor's, and back; 0 if they are one space
//   record   one texel for each mesh or instance that is drawn: block, shape, place and Cover
//   source   of pieces: a record, its share of the actor's area as from and to, and its tint
//   run      up to `piecesInRun` pieces: their source, their effect, the first and their count
//
// A matrix is its first three rows.

import { DataTexture, FloatType, RGBAFormat, type Matrix4 } from 'three';

/** @internal */
export const dataWidth = 512;
/** @internal */
export const piecesInRun = 64;
/** @internal How an actor's translucent fragments are drawn. */
export const Cover = { opaque: 0, ragged: 1, veiled: 2 } as const;

/** Renders take turns at these, as writing to one that the GPU still reads makes a driver wait. */
const texturesInTurn = 3;

/** @internal Writes 12 floats. */
export function writeRows({ elements }: Matrix4, out: Float32Array, at: number): void {
  for (let i = 0; i < 12; i++) {
    out[at + i] = elements[4 * (i & 3) + (i >> 2)] as number;
  }
}

/** @internal */
export class Records {
  /** Read it anew after `reserve`, which may replace it. */
  floats = new Float32Array(4 * dataWidth);
  private used = 0;
  private readonly textures: (DataTexture | undefined)[] = [];
  private turn = 0;

  get rows(): number {
    return Math.ceil(this.used / dataWidth);
  }

  begin(blocks: Float32Array): void {
    this.used = 0;
    this.append(blocks);
  }

  /** Returns the first of these texels, which hold anything. */
  reserve(texels: number): number {
    const first = this.used;
    this.used += texels;
    if (4 * this.used > this.floats.length) {
      const larger = new Float32Array(4 * dataWidth * 2 ** Math.ceil(Math.log2(this.rows)));
      larger.set(this.floats);
      this.floats = larger;
    }
    return first;
  }

  write(texel: number, x: number, y: number, z: number, w: number): number {
    const { floats } = this;
    floats[4 * texel] = x;
    floats[4 * texel + 1] = y;
    floats[4 * texel + 2] = z;
    floats[4 * texel + 3] = w;
    return texel;
  }

  add(x: number, y: number, z: number, w: number): number {
    return this.write(this.reserve(1), x, y, z, w);
  }

  append(floats: Float32Array): number {
    const first = this.reserve(floats.length / 4);
    this.floats.set(floats, 4 * first);
    return first;
  }

  addMatrix(matrix: Matrix4): number {
    const first = this.reserve(3);
    writeRows(matrix, this.floats, 4 * first);
    return first;
  }

  /** three.js uploads it at its first use. */
  finish(): DataTexture {
    const height = 2 ** Math.ceil(Math.log2(this.rows));
    this.turn = (this.turn + 1) % texturesInTurn;
    let texture = this.textures[this.turn];
    const has = texture?.image.height ?? 0;
    if (texture === undefined || has < height || has > 4 * height) {
      texture?.dispose();
      texture = new DataTexture(null, dataWidth, height, RGBAFormat, FloatType);
      this.textures[this.turn] = texture;
    }
    texture.image.data = this.floats.subarray(0, 4 * dataWidth * texture.image.height);
    texture.needsUpdate = true;
    return texture;
  }

  dispose(): void {
    for (const texture of this.textures.splice(0)) {
      texture?.dispose();
    }
  }
}

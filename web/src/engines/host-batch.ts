// The script end of web/bindings/runtime/host_batch.cpp.

import { optional, type Argument } from '../bridge/module.js';
import type { Device } from '../device.js';
import type { Material } from '../material.js';
import { call } from '../runtime.js';
import { pushFrame } from '../sprite-arguments.js';
import { SpriteRenderer, type SpriteFrame } from '../sprite-renderer.js';
import type { Size } from '../value.js';
import type { World } from '../world.js';
import type { Fx } from './fx.js';

/** @internal Takes (x, y) to (a x + c y + tx, b x + d y + ty). */
export interface Matrix2D {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/**
 * @internal
 * A vertex is x, y, u, v; then sRGB and straight alpha in four bytes; then anything. Its last word
 * has its page in the high half, and 1 in the low half if it is rounded to a pixel. v runs down.
 */
export interface HostGeometry {
  vertices: Uint32Array;
  /** Words a vertex: at least 6. */
  stride: number;
  indices: Uint16Array | Uint32Array;
  /** The engine's numbers for the first of each, if the arrays are cut from longer ones. */
  baseVertex: number;
  baseIndex: number;
}

/** @internal */
export interface HostView {
  /** From vertices to the space of a material's `in_world` values. */
  toWorld: Matrix2D;
  /** From that space on. */
  toClip: Matrix2D;
  /** The pixels that vertices are rounded to. */
  size: Size;
  /** Multiplies every vertex's: sRGB and straight alpha, from 0 to 1. */
  color: readonly [number, number, number, number];
  /** As in a SpritePass. */
  alphaCutoff?: number;
}

/** In the order of the C++ HostItem. */
const triangles = 0;
const sprite = 1;
const wholeActor = 2;
const quad = 3;

/** @internal The two halves of an actor's handle. */
export type Handle = Pick<Fx, 'slot' | 'generation'>;

/**
 * @internal
 * Draws a run of a 2D engine's own vertices, some of which are actors. Script only lists what is
 * where; the vertices go into WebAssembly in one copy. The engine's target, viewport, blending,
 * scissor and stencil are used as they are bound, and all other state is put back.
 */
export class HostBatch {
  /** Rises with each `draw`, which ends the numbers that `frame` gave. */
  pass = 0;
  readonly sprites: SpriteRenderer;
  private readonly frames: number[] = [];
  private frameCount = 0;
  private items = new Uint32Array(1024);
  private reals = new Float32Array(this.items.buffer);
  private length = 0;
  /** Where the last whole actor counts its parts. */
  private partCount = 0;
  private readonly fitting = new WeakMap<Material, boolean>();

  constructor(
    private readonly device: Device,
    private readonly world: World,
  ) {
    this.sprites = new SpriteRenderer(device);
  }

  /** Compiles the material's programs, with the engine's target bound. */
  prepare(material: Material): void {
    this.sprites.prepare(material, { hostClipping: true, hostBlending: true, encodedTints: true });
  }

  /** Whether its actors' frames need `HostPage.measureBody`. */
  fitsBody(material: Material): boolean {
    let fits = this.fitting.get(material);
    if (fits === undefined) {
      fits =
        !material.pointer.alive ||
        call('host_fits_body', [this.device.pointer.address, material.pointer.address]).flag();
      this.fitting.set(material, fits);
    }
    return fits;
  }

  /** Texels beyond a frame of this size that the actor may draw on now. */
  reach(fx: Fx, { width, height }: Size, texelsPerPixel: number): number {
    const owners = [this.device.pointer.address, this.world.pointer.address];
    return call('host_reach', [...owners, fx.actor, width, height, texelsPerPixel]).number();
  }

  /**
   * Gives a frame its number, which counts up from 0. A sprite's must have a `rect`. A page is a
   * frame with only a texture.
   */
  frame(frame: SpriteFrame): number {
    pushFrame(this.frames, frame);
    return this.frameCount++;
  }

  /** Four vertices, clockwise from the top left of the frame's stored texels. Their uv is not read. */
  sprite(actor: Handle, firstVertex: number, frame: number): void {
    const at = this.grow(5);
    const { items } = this;
    items[at] = sprite;
    items[at + 1] = actor.slot;
    items[at + 2] = actor.generation;
    items[at + 3] = frame;
    items[at + 4] = firstVertex;
  }

  /**
   * A sprite that needs no vertices. `corners` has x and y of four, anticlockwise from the top left,
   * and `color` is as in a vertex.
   */
  quad(actor: Handle, corners: Float32Array, color: number, frame: number): void {
    const at = this.grow(11);
    const { items, reals } = this;
    items[at] = quad;
    items[at + 1] = actor.slot;
    items[at + 2] = actor.generation;
    items[at + 3] = frame;
    reals[at + 4] = corners[0] as number;
    reals[at + 5] = corners[1] as number;
    reals[at + 6] = corners[6] as number;
    reals[at + 7] = corners[7] as number;
    reals[at + 8] = corners[2] as number;
    reals[at + 9] = corners[3] as number;
    items[at + 10] = color;
  }

  /** Plain triangles, as the engine would draw them. Page n is the frame `firstPage` + n. */
  triangles(
    firstVertex: number,
    vertices: number,
    firstIndex: number,
    indices: number,
    firstPage: number,
  ): void {
    const at = this.grow(6);
    const { items } = this;
    items[at] = triangles;
    items[at + 1] = firstVertex;
    items[at + 2] = vertices;
    items[at + 3] = firstIndex;
    items[at + 4] = indices;
    items[at + 5] = firstPage;
  }

  /**
   * Its parts must follow. `map` leads from texels of its frame to the vertices' space. `opacity`
   * is taken out of the parts' alpha, and applied after the effects.
   */
  wholeActor(fx: Fx, size: Size, map: Matrix2D, opacity: number): void {
    const at = this.grow(13);
    this.items.set([wholeActor, fx.slot, fx.generation, size.width, size.height], at);
    this.reals.set([map.a, map.b, map.c, map.d, map.tx, map.ty, opacity, 0], at + 5);
    this.partCount = at + 12;
  }

  /** `blend` is a position in `blends`: how it meets the parts before it. */
  spritePart(blend: number, firstVertex: number, frame: number): void {
    this.part([sprite, blend, firstVertex, frame]);
  }

  /** `run` is as for `triangles`, and is all on one page. */
  trianglesPart(blend: number, ...run: Parameters<HostBatch['triangles']>): void {
    this.part([triangles, blend, ...run]);
  }

  /** Draws all that was listed. What cannot be drawn is left out, and the first error thrown. */
  draw(geometry: HostGeometry, view: HostView): void {
    const { vertices, stride, indices } = geometry;
    const { toWorld, toClip, size, alphaCutoff } = view;
    const args: Argument[] = [this.sprites.pointer.address];
    args.push(toClip.a, toClip.b, toClip.c, toClip.d, toClip.tx, toClip.ty);
    args.push(size.width, size.height, ...optional(alphaCutoff));
    args.push(this.world.pointer.address, this.frameCount);
    for (const number of this.frames) {
      args.push(number);
    }
    args.push(vertices, stride, geometry.baseVertex, indices instanceof Uint32Array);
    args.push(new Uint16Array(indices.buffer, indices.byteOffset, indices.byteLength / 2));
    args.push(
      geometry.baseIndex,
      toWorld.a,
      toWorld.b,
      toWorld.c,
      toWorld.d,
      toWorld.tx,
      toWorld.ty,
    );
    args.push(...view.color, this.items.subarray(0, this.length));
    this.clear();
    this.device.call('host_draw', args);
  }

  /** Forgets all that was listed. */
  clear(): void {
    this.length = this.frames.length = this.frameCount = 0;
    this.pass++;
  }

  private part(numbers: readonly number[]): void {
    const at = this.grow(numbers.length);
    this.items.set(numbers, at);
    this.items[this.partCount] = (this.items[this.partCount] ?? 0) + 1;
  }

  /** Returns where the new numbers begin. */
  private grow(count: number): number {
    if (this.length + count > this.items.length) {
      const longer = new Uint32Array(2 * this.items.length);
      longer.set(this.items);
      this.items = longer;
      this.reals = new Float32Array(longer.buffer);
    }
    this.length += count;
    return this.length - count;
  }
}

import { DirectCall } from './bridge/direct-call.js';
import { optional, type Argument } from './bridge/module.js';
import { passArguments, type Device, type Pass, type Texture } from './device.js';
import { ActorfxError } from './error.js';
import type { Material } from './material.js';
import { call, checked, checkedIfGiven, Pointer, startDirectCall } from './runtime.js';
import {
  blends,
  choiceIndex,
  frameNumbers,
  noOptions,
  partNumbers,
  placementNumbers,
  pushFrame,
  pushPart,
  pushPlacement,
} from './sprite-arguments.js';
import { matrixArguments, type Color, type Mat4, type Size, type Vec2 } from './value.js';
import type { Actor, World } from './world.js';

/** Whole texels, from the top left. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where one picture lies in an image. The default is the whole image. */
export interface Frame {
  /** The stored texels. `width` and `height` are those of the upright picture, also if rotated. */
  rect?: Rect;
  /** Stored turned clockwise: upright (u, v) lies at (x + height - 1 - v, y + u). */
  rotated?: boolean;
  /** Transparent texels that were trimmed from the left. */
  trimX?: number;
  /** Transparent texels that were trimmed from the top. */
  trimY?: number;
  /** The size before trimming. Default: that of `rect`. */
  size?: Size;
  /** The point that a sprite's position places, as shares of `size`. Default: the centre. */
  pivot?: Vec2;
}

/** A picture to draw. With no texture it is a white rectangle of the frame's size. */
export interface SpriteFrame {
  texture?: Texture;
  frame?: Frame;
}

/** How a sprite meets what lies behind it. Added and normal sprites share a draw call. */
export type Blend = 'normal' | 'add' | 'multiply' | 'screen';

export interface Placement {
  /** Of the pivot. */
  position?: Vec2;
  /** Units a texel. */
  scale?: Vec2;
  /** Degrees about the pivot, clockwise on the screen. */
  rotation?: number;
  flipX?: boolean;
  flipY?: boolean;
  /** Replaces the frame's. */
  pivot?: Vec2;
  /** Multiplies the image before the effects. */
  tint?: Color;
  /** Multiplies the result after them. */
  opacity?: number;
  blend?: Blend;
  /** The third coordinate that the pass's matrix sees. It does not sort. */
  z?: number;
}

/** Takes (x, y) to `origin + right * x + down * y`. They are a matrix's a, b; c, d; tx, ty. */
export interface Affine {
  right?: Vec2;
  down?: Vec2;
  origin?: Vec2;
}

/**
 * One part of a whole actor: a sprite or, with `indices`, triangles. It lies in the actor's frame,
 * in texels from the top left with y down.
 */
export interface Part {
  frame: SpriteFrame;
  /** Its `z` is not used. Triangles have their pivot at (0, 0). */
  placement?: Placement;
  /** Applied after `placement`, as a bone is. */
  transform?: Affine;
  /**
   * x, y, u, v, r, g, b, a for each. u and v run from 0 to 1 over the untrimmed frame, y down. The
   * colour is in linear light, and multiplies the image.
   */
  vertices?: Float32Array;
  /** Three for each triangle. */
  indices?: Uint16Array;
}

/** Many sprites, with the members of Placement as arrays. `actors` gives their number. */
export interface Sprites {
  actors: Float64Array;
  frames: readonly SpriteFrame[];
  /** One position in `frames` for each sprite. Default: the first. */
  frameIndices?: Uint16Array;
  /** x, y */
  positions: Float32Array;
  /** x, y */
  scales?: Float32Array;
  rotations?: Float32Array;
  /** 1 flips x, 2 flips y, 3 both. */
  flips?: Uint8Array;
  /** r, g, b, a, in linear light. */
  tints?: Float32Array;
  opacities?: Float32Array;
  /** 0 is normal, 1 add, 2 multiply, 3 screen. */
  blends?: Uint8Array;
  zs?: Float32Array;
}

/**
 * Where a sprite shows, given the depth that the bound framebuffer already holds. `behind` is only
 * where something is nearer: for the silhouette of a hidden actor.
 */
export type DepthTest = 'always' | 'inFront' | 'behind';
const depthTests: readonly DepthTest[] = ['always', 'inFront', 'behind'];

export interface SpritePass extends Pass {
  /** From positions to clip space. Without it, positions are in pixels from the top left. */
  matrix?: Mat4;
  /** Positions have y up, as `matrix` must then too. Pictures stay upright. */
  yUp?: boolean;
  depthTest?: DepthTest;
  depthWrite?: boolean;
  /** Pixels whose alpha is at most this are discarded. With `depthWrite`, the default is 0. */
  alphaCutoff?: number;
  /** Keeps to the game's blending and colour mask. What is drawn is premultiplied. */
  hostBlending?: boolean;
  /** Tints are sRGB numbers that multiply the encoded texel, as in most 2D engines. */
  encodedTints?: boolean;
}

/** Of the last begin and end. The breaks say why batches ended early. */
export interface SpriteStats {
  /** A whole actor counts as one. */
  sprites: number;
  drawCalls: number;
  materialBreaks: number;
  textureBreaks: number;
  blendBreaks: number;
  /** Draws that flattened whole actors and made distance fields. They are not among `drawCalls`. */
  offscreenDraws: number;
}

function spritePassArguments(pass: SpritePass): Argument[] {
  const matrix = optional(pass.matrix && matrixArguments(pass.matrix));
  const depth = [choiceIndex('depthTest', depthTests, pass.depthTest), pass.depthWrite ?? false];
  const cutoff = optional(pass.alphaCutoff);
  const colors = [pass.hostBlending ?? false, pass.encodedTints ?? false];
  return [...passArguments(pass), pass.yUp ?? false, ...matrix, ...depth, ...cutoff, ...colors];
}

/** @internal */
export function frameArguments(frame: SpriteFrame): Argument[] {
  const numbers: number[] = [];
  pushFrame(numbers, frame);
  return numbers;
}

function frameListArguments(frames: readonly SpriteFrame[]): Argument[] {
  return [frames.length, ...frames.flatMap(frameArguments)];
}

/**
 * Draws actors as sprites, in the order given, with premultiplied blending. Consecutive sprites on
 * up to four textures are one draw call, if those with an active effect are of one material.
 */
export class SpriteRenderer {
  /** @internal */
  readonly pointer: Pointer;

  constructor(private readonly device: Device) {
    const address = device.call('sprites_create', [device.pointer.address]).number();
    this.pointer = new Pointer('SpriteRenderer', address);
    device.renderers.add(this);
  }

  /**
   * Compiles the material's programs for such a pass, so that no later frame waits for one. Call it
   * with the pass's framebuffer bound. `frames` of the kind that will be drawn give leaner
   * programs. Throws GLSL errors with their line.
   */
  prepare(material: Material, pass: SpritePass = {}, frames: readonly SpriteFrame[] = []): void {
    this.device.call('sprites_prepare', [
      this.pointer.address,
      material.pointer.address,
      ...spritePassArguments(pass),
      ...frameListArguments(frames),
    ]);
  }

  begin(pass: SpritePass): void {
    this.device.call('sprites_begin', [this.pointer.address, ...spritePassArguments(pass)]);
  }

  /** Queues a sprite with the values that its actor has now. Actor 0 draws plainly. */
  draw(world: World, actor: Actor, frame: SpriteFrame, placement: Placement = noOptions): void {
    const out = startDirectCall(3 + frameNumbers + placementNumbers);
    out.push(this.pointer.address);
    out.push(world.pointer.address);
    out.push(actor);
    pushFrame(out, frame);
    pushPlacement(out, placement);
    out.run('sprites_draw');
  }

  /**
   * Queues a whole actor: its parts look as if flattened, in order, into one sprite whose frame is
   * `size` texels. They may reach beyond it. Up to 4,096 parts, with 100,000 triangles in all. They
   * are read during the call only, so keep them and change them in place.
   */
  drawParts(
    world: World,
    actor: Actor,
    size: Size,
    parts: readonly Part[],
    placement: Placement = noOptions,
  ): void {
    let arrayBytes = 0;
    for (const { vertices, indices } of parts) {
      arrayBytes += DirectCall.bytesOf('vertices', vertices, Float32Array);
      arrayBytes += DirectCall.bytesOf('indices', indices, Uint16Array);
    }
    const out = startDirectCall(6 + placementNumbers + parts.length * partNumbers, arrayBytes);
    out.push(this.pointer.address);
    out.push(world.pointer.address);
    out.push(actor);
    out.push(size.width);
    out.push(size.height);
    pushPlacement(out, placement);
    out.push(parts.length);
    for (const part of parts) {
      pushPart(out, part);
    }
    out.run('sprites_draw_parts');
  }

  /** Queues a crowd in one call. The arrays are read during the call only. */
  drawMany(world: World, sprites: Sprites): void {
    const { actors, frames } = sprites;
    const count = actors.length;
    const indices = checkedIfGiven('frameIndices', sprites.frameIndices, Uint16Array, count);
    if (frames.length === 0 || indices.some((index) => index >= frames.length)) {
      throw new ActorfxError(
        `a sprite names a frame beyond the ${String(frames.length)} of \`frames\``,
        'Check `frameIndices`',
      );
    }
    const modes = checkedIfGiven('blends', sprites.blends, Uint8Array, count);
    if (modes.some((mode) => mode >= blends.length)) {
      throw new ActorfxError('`blends` holds a number above 3', `0 to 3 are ${blends.join(', ')}`);
    }
    this.device.call('sprites_draw_many', [
      this.pointer.address,
      world.pointer.address,
      ...frameListArguments(frames),
      checked('actors', actors, Float64Array, count),
      indices,
      checked('positions', sprites.positions, Float32Array, 2 * count),
      checkedIfGiven('scales', sprites.scales, Float32Array, 2 * count),
      checkedIfGiven('rotations', sprites.rotations, Float32Array, count),
      checkedIfGiven('flips', sprites.flips, Uint8Array, count),
      checkedIfGiven('tints', sprites.tints, Float32Array, 4 * count),
      checkedIfGiven('opacities', sprites.opacities, Float32Array, count),
      modes,
      checkedIfGiven('zs', sprites.zs, Float32Array, count),
    ]);
  }

  /**
   * Draws the queue into the bound framebuffer. A sprite that cannot be drawn (a despawned actor,
   * a frame outside its texture) is left out, and the first such error is thrown afterwards.
   */
  end(): void {
    this.device.call('sprites_end', [this.pointer.address]);
  }

  stats(): SpriteStats {
    const out = call('sprites_stats', [this.pointer.address]);
    return {
      sprites: out.number(),
      drawCalls: out.number(),
      materialBreaks: out.number(),
      textureBreaks: out.number(),
      blendBreaks: out.number(),
      offscreenDraws: out.number(),
    };
  }

  dispose(): void {
    if (this.device.renderers.delete(this)) {
      this.device.call('sprites_destroy', [this.pointer.take()]);
    }
  }
}

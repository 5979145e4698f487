import { optional, type Argument } from './bridge/module.js';
import { passArguments, type Device, type Pass, type Texture } from './device.js';
import { ActorfxError } from './error.js';
import type { Material } from './material.js';
import { call, checked, checkedIfGiven, Pointer } from './runtime.js';
import {
  colorArguments,
  matrixArguments,
  white,
  type Color,
  type Mat4,
  type Size,
  type Vec2,
} from './value.js';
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
}

export interface SpritePass extends Pass {
  /** From positions to clip space. Without it, positions are in pixels from the top left. */
  matrix?: Mat4;
  /** Positions have y up, as `matrix` must then too. Pictures stay upright. */
  yUp?: boolean;
}

/** Of the last begin and end. The breaks say why batches ended early. */
export interface SpriteStats {
  sprites: number;
  drawCalls: number;
  materialBreaks: number;
  textureBreaks: number;
}

function spritePassArguments(pass: SpritePass): Argument[] {
  const matrix = optional(pass.matrix && matrixArguments(pass.matrix));
  return [...passArguments(pass), pass.yUp ?? false, ...matrix];
}

/** @internal */
export function frameArguments({ texture = 0, frame = {} }: SpriteFrame): Argument[] {
  const { rect, rotated = false, trimX = 0, trimY = 0, size, pivot } = frame;
  const stored = rect ? [rect.x, rect.y, rect.width, rect.height] : [0, 0, 0, 0];
  const whole = size ? [size.width, size.height] : [0, 0];
  return [texture, ...stored, rotated, trimX, trimY, ...whole, pivot?.x ?? 0.5, pivot?.y ?? 0.5];
}

function frameListArguments(frames: readonly SpriteFrame[]): Argument[] {
  return [frames.length, ...frames.flatMap(frameArguments)];
}

function placementArguments(placement: Placement): Argument[] {
  const { position, scale, rotation = 0, flipX = false, flipY = false, pivot } = placement;
  const pose = [position?.x ?? 0, position?.y ?? 0, scale?.x ?? 1, scale?.y ?? 1, rotation];
  const look = [...colorArguments(placement.tint ?? white), placement.opacity ?? 1];
  return [...pose, flipX, flipY, ...look, ...optional(pivot && [pivot.x, pivot.y])];
}

/**
 * Draws actors as sprites, in the order given, with premultiplied blending and no depth test.
 * Consecutive sprites of one material, on up to four textures, are one draw call.
 */
export class SpriteRenderer {
  private readonly pointer: Pointer;

  constructor(private readonly device: Device) {
    const address = device.call('sprites_create', [device.pointer.address]).number();
    this.pointer = new Pointer('SpriteRenderer', address);
    device.renderers.add(this);
  }

  /**
   * Compiles every program that the material can need in such a pass, and makes the distance
   * fields of `frames`, so that no first use stutters. Throws GLSL errors with their line.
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
  draw(world: World, actor: Actor, frame: SpriteFrame, placement: Placement = {}): void {
    this.device.call('sprites_draw', [
      this.pointer.address,
      world.pointer.address,
      actor,
      ...frameArguments(frame),
      ...placementArguments(placement),
    ]);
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
    };
  }

  dispose(): void {
    if (this.device.renderers.delete(this)) {
      this.device.call('sprites_destroy', [this.pointer.take()]);
    }
  }
}

// What a renderer of your own needs besides `World.values` and `actorfx export glsl`.

import { imageArguments } from './bridge/module.js';
import { readImage, type Image, type ImageSource } from './image.js';
import type { Material } from './material.js';
import { call, checked } from './runtime.js';
import { frameArguments, type Frame } from './sprite-renderer.js';
import { matrixArguments, type Mat4, type Size, type Vec3 } from './value.js';

/** Texels beyond each side of a sprite's untrimmed frame. */
export interface SpriteMargin {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * How far an actor's quad must grow for the effects that are active in `values`, which come from
 * `World.values`. `texelsPerPixel` matters only to widths that are given in screen pixels.
 */
export function spriteMargin(
  material: Material,
  values: Float32Array,
  frame: Size,
  texelsPerPixel = 1,
): SpriteMargin {
  const numbers = checked('values', values, Float32Array, values.length);
  const out = call('margin_measure', [
    material.pointer.address,
    numbers,
    frame.width,
    frame.height,
    texelsPerPixel,
  ]);
  return { left: out.number(), top: out.number(), right: out.number(), bottom: out.number() };
}

/** A mesh's box at rest, in its object space. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/**
 * Turns those of an actor's `values` that its material lists under `in_world` into the actor's own
 * terms, in place. Call it once after `World.values`. `transform` leads to the world from texels of
 * a sprite's untrimmed frame, counted from its top left, or from a mesh's object space.
 */
export function localizeValues(
  material: Material,
  values: Float32Array,
  transform: Mat4,
  shape: Size | Bounds,
): void {
  const out = call('values_localize', [
    material.pointer.address,
    checked('values', values, Float32Array, values.length),
    ...matrixArguments(transform),
    ...('min' in shape
      ? [true, ...[shape.min, shape.max].flatMap(({ x, y, z }) => [x, y, z])]
      : [false, shape.width, shape.height]),
  ]);
  values.set(out.all(() => out.number()));
}

/**
 * The distances to a frame's edge that outline, glow, shadow and rim read. It is data, not colour:
 * upload the bytes as they are, with nearest filtering. Make it once for each material and frame.
 */
export function distanceImage(material: Material, image: ImageSource, frame: Frame = {}): Image {
  const out = call('distances_make', [
    material.pointer.address,
    ...imageArguments(readImage(image)),
    ...frameArguments({ frame }),
  ]);
  return { width: out.number(), height: out.number(), pixels: out.bytes() };
}

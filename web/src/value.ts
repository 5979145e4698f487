import type { Argument } from './bridge/module.js';
import { ActorfxError } from './error.js';
import { call } from './runtime.js';

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** Whole pixels. */
export interface Size {
  width: number;
  height: number;
}

/** Linear light with straight alpha. `r`, `g` and `b` may exceed 1. */
export interface Color {
  r: number;
  g: number;
  b: number;
  /** Default 1. */
  a?: number;
}

/** Sixteen numbers, column-major, as in GL and glTF. */
export type Mat4 = ArrayLike<number>;

/** The value of a parameter. A string is a colour in sRGB, as for `parseColor`. */
export type Value = number | Vec2 | Vec3 | Color | string;

/** Decodes sRGB written as "#f80", "#f80c", "#ff8000" or "#ff8000cc". */
export function parseColor(text: string): Required<Color> {
  const out = call('color_parse', [text]);
  return { r: out.number(), g: out.number(), b: out.number(), a: out.number() };
}

/** @internal */
export const white: Color = { r: 1, g: 1, b: 1 };

/** @internal */
export function colorArguments({ r, g, b, a = 1 }: Color): Argument[] {
  return [r, g, b, a];
}

/** @internal */
export function matrixArguments(matrix: Mat4): Argument[] {
  if (matrix.length !== 16) {
    throw new ActorfxError(`a matrix has 16 numbers, not ${String(matrix.length)}`, 'Pass a 4x4');
  }
  return Array.from(matrix);
}

/** @internal */
export function valueArguments(value: Value): Argument[] {
  if (typeof value === 'number') {
    return [1, value];
  }
  if (typeof value === 'string') {
    return [0, value];
  }
  if ('r' in value) {
    return [4, ...colorArguments(value)];
  }
  return 'z' in value ? [3, value.x, value.y, value.z] : [2, value.x, value.y];
}

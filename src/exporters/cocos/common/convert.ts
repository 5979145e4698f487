// Between the engine's values, the player's numbers and the shader's.

import { Color, Vec2, Vec3 } from "cc";
import type { Layout } from "./definition";

/** What a parameter of each type takes. A Color is sRGB; numbers are linear, and may exceed 1. */
export interface FxGiven {
  number: number;
  vec2: Readonly<Vec2> | Readonly<Vec3> | number[] | number;
  vec3: Readonly<Vec3> | number[] | number;
  color: Readonly<Color> | number[];
}

export interface FxShown {
  number: number;
  vec2: Vec2;
  vec3: Vec3;
  color: number[];
}

export type FxValue = FxGiven[keyof FxGiven];

function decode(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function encode(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}

/** One number fills a vector, and three make a colour. */
export function toNumbers(value: FxValue, count: number): number[] {
  if (typeof value === "number") return new Array<number>(count < 4 ? count : 1).fill(value);
  if (value instanceof Color) {
    return [decode(value.r / 255), decode(value.g / 255), decode(value.b / 255), value.a / 255];
  }
  const vector = (value ?? {}) as Vec3;
  const numbers = Array.isArray(value) ? value.slice() : [vector.x, vector.y];
  if (vector.z !== undefined) numbers.push(vector.z);
  return numbers.length === 3 && count === 4 ? numbers.concat(1) : numbers;
}

export function fromNumbers(numbers: number[]): FxShown[keyof FxShown] {
  const [x, y, z] = numbers;
  if (numbers.length === 1) return x;
  if (numbers.length === 2) return new Vec2(x, y);
  return numbers.length === 3 ? new Vec3(x, y, z) : numbers;
}

/** Lays an actor's values out as its shader reads them, from `into[start]` on. */
export function pack(values: Float32Array, seed: number, layout: Layout, into: Float32Array, start = 0): void {
  for (const { from, to, count, color } of layout.values) {
    for (let i = 0; i < count; i++) {
      into[start + to + i] = color && i < 3 ? encode(values[from + i]) : values[from + i];
    }
  }
  if (layout.seed !== undefined) {
    into[start + layout.seed] = (Math.imul(seed, 49471) & 0xffff) / 65536;
    into[start + layout.seed + 1] = (Math.imul(seed, 37345) & 0xffff) / 65536;
  }
}

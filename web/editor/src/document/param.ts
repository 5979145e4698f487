import type { ParamInfo } from '../engine/engine';
import { splitIntensity, withIntensity } from './color';
import { round, type Value } from './track';

const componentCounts: Partial<Record<ParamInfo['type'], number>> = {
  number: 1,
  vec2: 2,
  vec3: 3,
  color: 4,
};

/** 0 for a parameter that is not numeric. */
export function componentCount(param: ParamInfo): number {
  return componentCounts[param.type] ?? 0;
}

export function writtenColor(linear: number[]): string | number[] {
  const { hex, intensity } = splitIntensity(linear);
  return withIntensity(hex, round(intensity));
}

/** Numbers as a material would have them: in range, short, and a colour in sRGB if it fits. */
export function writtenValue(param: ParamInfo, numbers: number[]): Value {
  if (param.type === 'color') {
    return writtenColor(numbers);
  }
  const clamped = numbers.map((number) =>
    round(Math.min(Math.max(number, param.min), param.max), 3),
  );
  return param.type === 'number' ? (clamped[0] ?? 0) : clamped;
}

/** Maps a slider's travel, 0 to 1, to values and back. */
export interface Scale {
  valueAt(position: number): number;
  positionOf(value: number): number;
}

/**
 * A declared range is a limit, often far beyond the useful values. Where it dwarfs the default, the
 * scale is logarithmic away from 0, so that small values get most of the travel.
 */
export function scaleFor(min: number, max: number, typical: number): Scale {
  const isAngle = max === 180 || max === 360;
  const isWide = !isAngle && max - min > 8 * Math.max(Math.abs(typical), 0.5);
  const warp = (value: number) => (isWide ? Math.asinh(value * 2) : value);
  const unwarp = (value: number) => (isWide ? Math.sinh(value) / 2 : value);
  const [low, high] = [warp(min), warp(max)];
  return {
    positionOf: (value) =>
      high > low ? Math.min(Math.max((warp(value) - low) / (high - low), 0), 1) : 0,
    valueAt(position) {
      const [value, next] = [
        unwarp(low + position * (high - low)),
        unwarp(low + (position + 0.01) * (high - low)),
      ];
      // Just enough digits for a hundredth of the travel to be another value.
      const digits = Math.min(Math.max(Math.ceil(-Math.log10(next - value) - 1e-6), 0), 4);
      return Math.min(Math.max(round(value, digits), min), max);
    },
  };
}

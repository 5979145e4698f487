import type { KeyOutline } from '../engine/engine';
import { linearOf } from './color';
import { isTable, type Toml } from './toml';

/** A numeric parameter's value as written: a number, a vector, or a colour in either form. */
export type Value = number | string | number[];

/** A key as it is written. */
export interface Key {
  time: number;
  value: Value;
  /** Shapes the segment that arrives at this key. */
  ease: string;
}

export type EaseFunction = (name: string, t: number) => number;

/** The step, in seconds, to which the editor places keys. */
export const keyStep = 0.01;
/** The most seconds that can be typed into a control. */
export const longestClip = 3600;

export function round(number: number, digits = 4): number {
  return Number(number.toFixed(digits));
}

export function asValue(value: Toml | undefined): Value | undefined {
  if (Array.isArray(value)) {
    return value.every((item) => typeof item === 'number') ? value : undefined;
  }
  const isColor =
    typeof value === 'string' && /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value);
  return isColor || typeof value === 'number' ? value : undefined;
}

/** One number stands for every component of a vector. Four components are a colour. */
export function numbersOf(value: Value, count: number): number[] {
  if (typeof value === 'number') {
    return Array<number>(count).fill(value);
  }
  const numbers = count === 4 || typeof value === 'string' ? linearOf(value) : value;
  return Array.from({ length: count }, (_, index) => numbers[index] ?? 0);
}

/** Where a track has the value of each key. A rewritten track keeps their spelling. */
export function writtenValues(track: Toml | undefined): (Value | undefined)[] {
  if (!isTable(track)) {
    return [asValue(track)];
  }
  return Array.isArray(track.keys)
    ? track.keys.map((key) => (Array.isArray(key) ? asValue(key[1]) : undefined))
    : [asValue(track.from), asValue(track.to)];
}

/** Writes keys in the shortest form that holds them, unless the track was already a list of keys. */
export function writeTrack(keys: readonly Key[], previous?: Toml): Toml {
  const [first, second] = keys;
  if (first && !second && first.time === 0) {
    return first.value;
  }
  if (first && second && keys.length === 2 && !(isTable(previous) && previous.keys)) {
    return {
      from: first.value,
      to: second.value,
      duration: round(second.time - first.time, 6),
      delay: first.time > 0 ? first.time : undefined,
      ease: second.ease === 'linear' ? undefined : second.ease,
    };
  }
  return {
    keys: keys.map(({ time, value, ease }) =>
      ease === 'linear' ? [time, value] : [time, value, ease],
    ),
  };
}

export function sample(
  keys: readonly KeyOutline[],
  time: number,
  count: number,
  ease: EaseFunction,
): number[] {
  const from = keys.findLast((key) => key.time <= time);
  const to = keys.find((key) => key.time > time);
  if (!from || !to) {
    return numbersOf((from ?? to)?.numbers ?? 0, count);
  }
  const share = ease(to.ease, (time - from.time) / (to.time - from.time));
  const end = numbersOf(to.numbers, count);
  return numbersOf(from.numbers, count).map(
    (start, index) => start + ((end[index] ?? 0) - start) * share,
  );
}

export function keyIndexAt(keys: readonly Key[], time: number): number {
  return keys.findIndex((key) => Math.abs(key.time - time) < keyStep / 2);
}

export function changeKey(keys: readonly Key[], index: number, change: Partial<Key>): Key[] {
  return keys.map((key, at) => (at === index ? { ...key, ...change } : key));
}

/** Changes the key at `time`, or adds one there. */
export function putKey(keys: readonly Key[], time: number, value: Value): Key[] {
  const index = keyIndexAt(keys, time);
  return index >= 0
    ? changeKey(keys, index, { value })
    : [...keys, { time: round(time, 2), value, ease: 'linear' }].sort((a, b) => a.time - b.time);
}

/** A key stays between its neighbours, so its index and their eases keep their meaning. */
export function roomOfKey(keys: readonly Key[], index: number): { min: number; max: number } {
  const min = round((keys[index - 1]?.time ?? -keyStep) + keyStep);
  const max = round((keys[index + 1]?.time ?? longestClip + keyStep) - keyStep);
  const time = keys[index]?.time ?? 0;
  return min > max ? { min: time, max: time } : { min, max };
}

export function moveKey(keys: readonly Key[], index: number, time: number): Key[] {
  const { min, max } = roomOfKey(keys, index);
  return changeKey(keys, index, { time: round(Math.min(Math.max(time, min), max)) });
}

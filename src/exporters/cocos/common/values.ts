import { TICKS_PER_SECOND } from "./definition";
import type { Definition, Factor, Parameter, Track } from "./definition";
import { applyEase } from "./ease";

/** For players who are sensitive to flashes. Applies to the effects that declare `flashes`. */
export interface FlashLimit {
  /** The highest amount, from 0 to 1. */
  strength: number;
  /** The most flashes a second on one actor. */
  rate: number;
}

/** A frame at a key's time must reach that key, despite the rounding of a speed or a yoyo. */
const KEY_SLACK = 2.5e-7;

export function named<T extends { name: string }>(items: T[], name: string): T | undefined {
  for (const item of items) {
    if (item.name === name) return item;
  }
  return undefined;
}

function clamp(parameter: Parameter, component: number, value: number): number {
  // Only a colour has a fourth number, its alpha.
  return Math.min(Math.max(value, parameter.min), component === 3 ? 1 : parameter.max);
}

export function writeValue(into: Float32Array, parameter: Parameter, value: number[]): void {
  for (let i = 0; i < value.length; i++) into[parameter.offset + i] = clamp(parameter, i, value[i]);
}

/** Writes what a track shows at `time`, of a clip that is `length` ticks long. */
export function writeTrack(
  into: Float32Array,
  parameter: Parameter,
  track: Track,
  time: number,
  length: number,
): void {
  const keys = track.keys;
  let next = 0;
  while (next < keys.length && keys[next][0] <= time + KEY_SLACK * length) next++;
  if (next === 0 || next === keys.length) {
    writeValue(into, parameter, keys[Math.max(next - 1, 0)][2]);
    return;
  }
  const from = keys[next - 1];
  const to = keys[next];
  const t = applyEase(to[1], (time - from[0]) / (to[0] - from[0]));
  for (let i = 0; i < to[2].length; i++) {
    into[parameter.offset + i] = clamp(parameter, i, from[2][i] + (to[2][i] - from[2][i]) * t);
  }
}

/** An actor's running phases. Each goes on from where it was whenever its rate changes. */
export class Phases {
  private readonly definition: Definition;
  private readonly own: Float32Array;
  /** In periods, at the time `since`; in the places of the actor's values. */
  private readonly turns: Float64Array;
  private since = 0;
  /** Call `anchor` before changing it. */
  limit: FlashLimit | null = null;

  /** `own` holds the actor's own values, where per-actor rates are read. */
  constructor(definition: Definition, own: Float32Array) {
    this.definition = definition;
    this.own = own;
    this.turns = new Float64Array(own.length);
  }

  /** Call before a change of the actor's own values. */
  anchor(time: number): void {
    this.write(this.turns, time, false);
    this.since = time;
  }

  write(into: Float32Array | Float64Array, time: number, inUnits = true): void {
    const seconds = (time - this.since) / TICKS_PER_SECOND;
    for (const phase of this.definition.phases) {
      for (let i = 0; i < phase.count; i++) {
        const rate = (this.read(phase.rate, i) * this.read(phase.scale, i) * phase.factor) / phase.period;
        const fastest = this.limit && phase.flashes ? this.limit.rate / phase.flashes : Infinity;
        const turn = this.turns[phase.offset + i] + Math.min(Math.max(rate, -fastest), fastest) * seconds;
        into[phase.offset + i] = (turn - Math.floor(turn)) * (inUnits ? phase.period : 1);
      }
    }
  }

  private read(factor: Factor, component: number): number {
    if (typeof factor !== "string") return Math.fround(factor[component]);
    return this.own[(named(this.definition.parameters, factor) as Parameter).offset + component];
  }
}

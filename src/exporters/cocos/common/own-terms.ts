// Turns the values that a material lists under `in_world` into one actor's own terms.

import type { Mat4 } from "cc";
import type { WorldParameter } from "./definition";

export type Triple = [number, number, number];

/** An actor's axes and origin in the world, and its bounds along the first two. */
export interface OwnSpace {
  axes: [Triple, Triple, Triple];
  origin: Triple;
  min: number[];
  size: number[];
  /** Its own y runs up, where that of angles and of pairs of numbers runs down. */
  isMesh: boolean;
}

export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const scaled = (a: Triple, by: number): Triple => [a[0] * by, a[1] * by, a[2] * by];
export const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const length = (a: Triple): number => Math.sqrt(dot(a, a));
const unit = (a: Triple): Triple => scaled(a, 1 / (length(a) || 1));

/** `right` and `down` are one texel long, and `origin` is the frame's top left. */
export function spriteSpace(origin: Triple, right: Triple, down: Triple, size: number[]): OwnSpace {
  return { axes: [right, down, unit(cross(right, down))], origin, min: [0, 0], size, isMesh: false };
}

type Corner = { x: number; y: number };

export function meshSpace(m: Readonly<Mat4>, bounds: { minPosition?: Corner; maxPosition?: Corner }): OwnSpace {
  const { minPosition: min = { x: -0.5, y: -0.5 }, maxPosition: max = { x: 0.5, y: 0.5 } } = bounds;
  return {
    axes: [
      [m.m00, m.m01, m.m02],
      [m.m04, m.m05, m.m06],
      [m.m08, m.m09, m.m10],
    ],
    origin: [m.m12, m.m13, m.m14],
    min: [min.x, min.y],
    size: [max.x - min.x, max.y - min.y],
    isMesh: true,
  };
}

/** A step in the world as one along the actor's axes. All 0 if those are flat. */
function undoStep({ axes: [x, y, z] }: OwnSpace, step: Triple): Triple {
  const own = scaled([dot(cross(y, z), step), dot(cross(z, x), step), dot(cross(x, y), step)], 1 / dot(cross(x, y), z));
  return own.every(Number.isFinite) ? own : [0, 0, 0];
}

/** Shortens a step until it fits the range, as clamping each number would turn it. */
function fitStep(step: Triple, { min, max }: WorldParameter): Triple {
  let share = 1;
  for (const number of step) {
    const limit = number > 0 ? max : min;
    if (number * limit > 0) share = Math.min(share, limit / number);
  }
  return scaled(step, share);
}

function inOwnTerms(parameter: WorldParameter, space: OwnSpace, given: Triple): Triple {
  const flat = parameter.count < 3;
  const ownStep = (step: Triple): Triple => {
    const [x, y, z] = undoStep(space, step);
    return flat ? [x, space.isMesh ? -y : y, 0] : [x, y, z];
  };
  switch (parameter.kind) {
    case "angle": {
      const radians = (given[0] * Math.PI) / 180;
      const [x, y] = ownStep([Math.cos(radians), Math.sin(radians), 0]);
      const degrees = (Math.atan2(y, x) * 180) / Math.PI;
      return [degrees < parameter.min ? degrees + 360 : degrees, 0, 0];
    }
    case "direction":
      return fitStep(scaled(unit(ownStep(given)), length(given)), parameter);
    case "offset":
      return fitStep(ownStep(given), parameter);
    case "lean":
      return [given[0] * unit(space.axes[0])[0], 0, 0];
    case "point": {
      const { origin, min, size } = space;
      const at = undoStep(space, [given[0] - origin[0], given[1] - origin[1], flat ? 0 : given[2] - origin[2]]);
      const [across, along] = [0, 1].map((i) => (at[i] - min[i]) / Math.max(size[i], 1e-18));
      return flat ? [across, space.isMesh ? 1 - along : along, 0] : at;
    }
  }
}

/** A copy of an actor's values, in which none is the world's. */
export function localized(parameters: WorldParameter[], space: OwnSpace, values: Float32Array): Float32Array {
  const copy = values.slice();
  for (const parameter of parameters) {
    const { offset, count, min, max } = parameter;
    const given = [0, 1, 2].map((i) => (i < count ? values[offset + i] : 0)) as Triple;
    const own = inOwnTerms(parameter, space, given);
    for (let i = 0; i < count; i++) copy[offset + i] = Math.min(Math.max(own[i], min), max);
  }
  return copy;
}

// Frames, placements and parts in the order in which web/bindings/runtime/sprites.cpp reads them.

import type { DirectCall } from './bridge/direct-call.js';
import { ActorfxError } from './error.js';
import type { Frame, Part, Placement, SpriteFrame } from './sprite-renderer.js';

/** An array of arguments, or a DirectCall. */
interface Numbers {
  push(number: number): unknown;
}

/** The most numbers that each takes. */
export const frameNumbers = 12;
export const placementNumbers = 17;
export const partNumbers = frameNumbers + placementNumbers + 10;
/** x, y, u, v, r, g, b, a */
export const vertexFloats = 8;

export const blends = ['normal', 'add', 'multiply', 'screen'] as const;
export const noOptions: Frame & Placement = {};

/** The value of a C++ enum, whose first name is the default. */
export function choiceIndex(name: string, choices: readonly string[], choice?: string): number {
  const index = choice === undefined ? 0 : choices.indexOf(choice);
  if (index < 0) {
    throw new ActorfxError(
      `${name} cannot be "${String(choice)}"`,
      `Choose from: ${choices.join(', ')}`,
    );
  }
  return index;
}

export function pushFrame(out: Numbers, { texture = 0, frame = noOptions }: SpriteFrame): void {
  const { rect, size, pivot } = frame;
  out.push(texture);
  out.push(rect?.x ?? 0);
  out.push(rect?.y ?? 0);
  out.push(rect?.width ?? 0);
  out.push(rect?.height ?? 0);
  out.push(frame.rotated ? 1 : 0);
  out.push(frame.trimX ?? 0);
  out.push(frame.trimY ?? 0);
  out.push(size?.width ?? 0);
  out.push(size?.height ?? 0);
  out.push(pivot?.x ?? 0.5);
  out.push(pivot?.y ?? 0.5);
}

export function pushPlacement(out: Numbers, placement: Placement): void {
  const { position, scale, pivot, tint } = placement;
  out.push(position?.x ?? 0);
  out.push(position?.y ?? 0);
  out.push(scale?.x ?? 1);
  out.push(scale?.y ?? 1);
  out.push(placement.rotation ?? 0);
  out.push(placement.flipX ? 1 : 0);
  out.push(placement.flipY ? 1 : 0);
  out.push(tint ? tint.r : 1);
  out.push(tint ? tint.g : 1);
  out.push(tint ? tint.b : 1);
  out.push(tint?.a ?? 1);
  out.push(placement.opacity ?? 1);
  out.push(choiceIndex('blend', blends, placement.blend));
  out.push(placement.z ?? 0);
  out.push(pivot ? 1 : 0);
  if (pivot) {
    out.push(pivot.x);
    out.push(pivot.y);
  }
}

export function pushPart(out: DirectCall, part: Part): void {
  const { transform, vertices } = part;
  if (vertices !== undefined && vertices.length % vertexFloats !== 0) {
    throw new ActorfxError(
      `a part's vertices are ${String(vertices.length)} numbers`,
      'Give eight for each: x, y, u, v, r, g, b, a',
    );
  }
  pushFrame(out, part.frame);
  pushPlacement(out, part.placement ?? noOptions);
  out.push(transform?.right?.x ?? 1);
  out.push(transform?.right?.y ?? 0);
  out.push(transform?.down?.x ?? 0);
  out.push(transform?.down?.y ?? 1);
  out.push(transform?.origin?.x ?? 0);
  out.push(transform?.origin?.y ?? 0);
  out.pushArray(vertices, vertexFloats);
  out.pushArray(part.indices);
}

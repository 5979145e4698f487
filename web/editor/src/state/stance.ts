// The actors that the preview can make: one of many parts, and one that moves.

import type { Span } from '../document/playback';
import type { Part, Stance } from '../engine/engine';

/** Of knight-parts.png, back to front: the cell, its top left and its joint at rest, and its sway. */
const limbs: [Part['cell'], [number, number], [number, number], number][] = [
  [[4, 4, 110, 80], [10, 100], [96, 108], 7],
  [[124, 4, 88, 68], [22, 2], [96, 32], 8],
  [[178, 94, 40, 40], [100, 148], [112, 154], 12],
  [[228, 94, 40, 40], [64, 148], [86, 154], -12],
  [[222, 4, 84, 66], [66, 102], [99, 156], 0],
  [[316, 4, 56, 128], [126, 32], [146, 133], -14],
  [[4, 94, 94, 102], [50, 18], [99, 110], 3],
  [[108, 94, 60, 72], [38, 104], [72, 124], 8],
];
const knightSide = 192;

export function knightAt(seconds: number): Stance['figure'] {
  const parts = limbs.map(([cell, [left, top], [x, y], sway]) => ({
    cell,
    pivot: { x: (x - left) / cell[2], y: (y - top) / cell[3] },
    position: { x, y },
    rotation: sway * Math.sin(5 * seconds),
  }));
  return { width: knightSide, height: knightSide, parts };
}

/** Frames that a moving actor covers, which is as far back as `dash` leaves its afterimages. */
const stride = 1.3;
/** The share of a clip in which it does. */
const dashShare = 0.28;
const patrolSeconds = 2.4;

/** Under a clip that ends, it dashes to the right. Under an endless one, it runs to and fro. */
export function motionAt({ total }: Span, time: number): Stance {
  if (Number.isFinite(total)) {
    const left = 1 - Math.min(time / (total * dashShare), 1);
    return { roam: stride, shift: stride * (0.5 - left * left) };
  }
  const angle = (2 * Math.PI * time) / patrolSeconds;
  return { roam: stride, shift: (-stride / 2) * Math.cos(angle), flipped: Math.sin(angle) < 0 };
}

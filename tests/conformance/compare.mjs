import { stage } from './figures.mjs';

/** OpenGL ES lets a rasteriser move a vertex to the nearest sixteenth of a pixel. */
const subpixel = 1 / 16;

/** The largest change of a channel from a pixel to one of the eight around it. */
function stepAround(picture, at) {
  const steps = [-stage.width, 0, stage.width].flatMap((line) =>
    [-1, 0, 1].map((column) => Math.abs((picture[at + 4 * (line + column)] ?? picture[at]) - picture[at])),
  );
  return Math.max(...steps);
}

/**
 * The pixels that are off by more than `tolerance` levels of 255, beyond what a moved vertex explains,
 * in percent of those that `expected` covers.
 * Some may be: on a hard edge, rounding decides which side a pixel is on.
 */
export function strayPercent(actual, expected, tolerance) {
  const strays = new Set();
  for (let at = 0; at < expected.length; at++) {
    const excess = Math.abs(actual[at] - expected[at]) - tolerance;
    if (excess > 0 && excess > stepAround(expected, at) * subpixel) strays.add(at >> 2);
  }
  const covered = new Uint32Array(Uint8Array.from(expected).buffer).filter(Boolean).length;
  return Math.ceil((10_000 * strays.size) / covered) / 100;
}

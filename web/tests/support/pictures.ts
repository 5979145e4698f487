/** RGBA bytes, top row first. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export function pixelAt({ width, data }: Picture, x: number, y: number): number[] {
  const at = (y * width + x) * 4;
  return [...data.subarray(at, at + 4)];
}

export function crop(from: Picture, x: number, y: number, width: number, height: number): Picture {
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * from.width + x);
    data.set(from.data.subarray(start, start + 4 * width), 4 * width * row);
  }
  return { width, height, data };
}

/** Multiplied by alpha, since a faint pixel's colour hardly shows. */
export function shown({ width, height, data }: Picture): Picture {
  const times = (byte: number, i: number) => (i % 4 === 3 ? byte : (byte * data[i | 3]) / 255);
  return { width, height, data: data.map(times) };
}

function expectSameSize(a: Picture, b: Picture): void {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`${a.width}x${a.height} is not ${b.width}x${b.height}`);
  }
}

function largestStep(a: number[], b: number[]): number {
  return Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
}

/** Where neighbours are this far apart, the rounding of a coordinate decides a pixel's colour. */
const hardEdgeStep = 24;
/** OpenGL ES lets a rasteriser move a vertex to the nearest sixteenth of a pixel. */
const subpixel = 1 / 16;

function stepToNeighbours(picture: Picture, x: number, y: number): number {
  const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);
  const neighbours = [-1, 0, 1].flatMap((dy) =>
    [-1, 0, 1].map((dx) =>
      pixelAt(picture, clamp(x + dx, picture.width), clamp(y + dy, picture.height)),
    ),
  );
  return Math.max(...neighbours.map((other) => largestStep(pixelAt(picture, x, y), other)));
}

/**
 * Counts the pixels that differ by more than `tolerance` in some channel. On a hard edge, what a
 * moved vertex explains is not counted.
 */
export function countDifferences(
  actual: Picture,
  expected: Picture,
  tolerance: number,
): { smooth: number; onHardEdges: number } {
  expectSameSize(actual, expected);
  const counts = { smooth: 0, onHardEdges: 0 };
  let counted = -1;
  for (let at = 0; at < expected.data.length; at++) {
    const pixel = at >> 2;
    if (pixel !== counted && Math.abs(actual.data[at] - expected.data[at]) > tolerance) {
      counted = pixel;
      const [x, y] = [pixel % expected.width, Math.floor(pixel / expected.width)];
      const step = stepToNeighbours(expected, x, y);
      const difference = largestStep(pixelAt(actual, x, y), pixelAt(expected, x, y));
      if (step <= hardEdgeStep) {
        counts.smooth++;
      } else if (difference > tolerance + step * subpixel) {
        counts.onHardEdges++;
      }
    }
  }
  return counts;
}

/** How many pixels differ plainly, wherever they are. */
export function countChanged(a: Picture, b: Picture): number {
  expectSameSize(a, b);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += Number([0, 1, 2, 3].some((i) => Math.abs(a.data[at + i] - b.data[at + i]) > 8));
  }
  return count;
}

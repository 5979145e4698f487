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

function largestStep(a: number[], b: number[]): number {
  return Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
}

/** Where neighbours are this far apart, the rounding of a coordinate decides a pixel's colour. */
const hardEdgeStep = 24;

function isOnHardEdge(picture: Picture, x: number, y: number): boolean {
  const clamp = (value: number, size: number): number => Math.min(Math.max(value, 0), size - 1);
  return [-1, 0, 1].some((dy) =>
    [-1, 0, 1].some((dx) => {
      const other = pixelAt(picture, clamp(x + dx, picture.width), clamp(y + dy, picture.height));
      return largestStep(pixelAt(picture, x, y), other) > hardEdgeStep;
    }),
  );
}

/** Counts the pixels that differ by more than `tolerance` in some channel. */
export function countDifferences(
  actual: Picture,
  expected: Picture,
  tolerance: number,
): { smooth: number; onHardEdges: number } {
  if (actual.width !== expected.width || actual.height !== expected.height) {
    throw new Error(`${actual.width}x${actual.height} is not ${expected.width}x${expected.height}`);
  }
  const counts = { smooth: 0, onHardEdges: 0 };
  let counted = -1;
  for (let at = 0; at < expected.data.length; at++) {
    const pixel = at >> 2;
    if (pixel !== counted && Math.abs(actual.data[at] - expected.data[at]) > tolerance) {
      counted = pixel;
      const onEdge = isOnHardEdge(
        expected,
        pixel % expected.width,
        Math.floor(pixel / expected.width),
      );
      counts[onEdge ? 'onHardEdges' : 'smooth']++;
    }
  }
  return counts;
}

/** How many pixels differ plainly, wherever they are. */
export function countChanged(a: Picture, b: Picture): number {
  const { smooth, onHardEdges } = countDifferences(a, b, 8);
  return smooth + onHardEdges;
}

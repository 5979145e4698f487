import type { Matrix } from 'pixi.js';

import type { Grid } from './actor.js';
import { scaleOf } from './canvas.js';
import type { Chain } from './chain.js';

/** What one of an element's triangles says of it, in the space of the vertices. */
interface Sample {
  area: number;
  /** Texels a unit; 0 for a plain colour. */
  density: number;
  x: number;
  y: number;
}

function sampleOf(chain: Chain, at: number): Sample | undefined {
  const { attributeBuffer, indexBuffer } = chain.first.batcher;
  const { pixelWidth, pixelHeight } = chain.elements[at]?.texture.source ?? {};
  const texels = (pixelWidth ?? 1) * (pixelHeight ?? 1);
  const read = (index: number, word: number): number =>
    attributeBuffer.float32View[(indexBuffer[index] ?? 0) * chain.stride + word] ?? 0;
  const areaOf = (index: number, x: number): number =>
    Math.abs(
      (read(index + 1, x) - read(index, x)) * (read(index + 2, x + 1) - read(index, x + 1)) -
        (read(index + 2, x) - read(index, x)) * (read(index + 1, x + 1) - read(index, x + 1)),
    );
  const [first = 0, end = 0] = chain.indexStarts.slice(at, at + 2);
  for (let index = first; index < end; index += 3) {
    const area = areaOf(index, 0);
    if (area > 1e-6) {
      const density = texels > 1 ? Math.sqrt((areaOf(index, 2) * texels) / area) : 0;
      return { area: area * (end - first), density, x: read(index, 0), y: read(index, 1) };
    }
  }
  return undefined;
}

/**
 * @internal
 * The grid for a whole actor of these elements: that of its largest part, so that a container with
 * one sprite looks like the sprite. Pixel art keeps its finest texels; smooth art is at least as
 * fine as the screen. `place` leads from the object's own space to that of the vertices.
 */
export function gridOfParts(
  chain: Chain,
  from: number,
  to: number,
  place: Matrix,
  pixelsAUnit: number,
): Grid {
  let largest: Sample = { area: 0, density: 0, x: 0, y: 0 };
  let finest = 0;
  let isPixelArt = true;
  for (let at = from; at < to; at++) {
    const sample = sampleOf(chain, at);
    if (sample !== undefined) {
      largest = sample.area > largest.area ? sample : largest;
      finest = Math.max(finest, sample.density);
      isPixelArt &&=
        sample.density > 0 && chain.elements[at]?.texture.source.magFilter === 'nearest';
    }
  }
  const scale = scaleOf(place);
  const density = isPixelArt ? finest * scale : Math.max(largest.density * scale, pixelsAUnit);
  if (!(scale > 1e-6 && density > 0)) {
    return { density: 1, x: 0, y: 0 };
  }
  const { x, y } = place.applyInverse(largest);
  // The vertices are floats, so a density of 2 may have come out as 1.99999.
  return { density: Number(density.toPrecision(4)), x, y };
}

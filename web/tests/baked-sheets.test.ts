import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';

import { actorfx, readPng, temporaryFolder } from './support/native';
import { pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

// Three frames of 8x8, with the pivot at the feet. Frame i has a block of its own colour, which is
// 4 + 2i wide and 6 high and stands in the lower left, so the last one touches the next frame.
const colours = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const durations = [100, 20, 300];
const folder = temporaryFolder();
const art = new PNG({ width: 24, height: 8 });
colours.forEach((colour, i) => {
  for (let y = 2; y < 8; y++) {
    for (let x = 0; x < 4 + 2 * i; x++) {
      art.data.set([...colour, 255], (y * 24 + 8 * i + x) * 4);
    }
  }
});
writeFileSync(join(folder, 'hero.png'), PNG.sync.write(art));
writeFileSync(
  join(folder, 'hero.json'),
  JSON.stringify({
    frames: durations.map((duration, i) => ({
      filename: `hero ${i}.aseprite`,
      frame: { x: 8 * i, y: 0, w: 8, h: 8 },
      pivot: { x: 0.25, y: 1 },
      duration,
    })),
    meta: {
      image: 'hero.png',
      frameTags: [
        { name: 'walk', from: 0, to: 2, direction: 'forward' },
        { name: 'sway', from: 0, to: 2, direction: 'pingpong_reverse' },
      ],
    },
  }),
);

const { page, files } = await siteForTests('web/tests/pages/baked');
const side = 80;

/** Where the picture is not the white background: left, top, right and bottom from the pivot. */
function extent(picture: Picture): number[] {
  const xs: number[] = [];
  const ys: number[] = [];
  for (let at = 0; at < side * side; at++) {
    if (Math.min(...picture.data.subarray(at * 4, at * 4 + 3)) < 128) {
      xs.push((at % side) - side / 2);
      ys.push(Math.floor(at / side) - side / 2);
    }
  }
  return xs.length === 0
    ? []
    : [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

const frameOf = (picture: Picture): number =>
  colours.findIndex((colour) => String(pixelAt(picture, side / 2, side / 2 - 3)) === `${String(colour)},255`);

describe.each([
  ['phaser', 'whole'],
  ['phaser', 'trimmed'],
  ['pixi', 'whole'],
  ['pixi', 'trimmed'],
] as const)('a sheet for %s, %s', (engine, cells) => {
  const out = `${engine}-${cells}`;
  const options = ['--clip', 'die:0.4', 'select', '--frames', '4', '--for', engine];
  const trim = cells === 'trimmed' ? ['--trim'] : [];
  actorfx('bake', join(folder, 'hero.json'), '-o', join(folder, out), ...options, ...trim);
  for (const file of ['hero.png', 'hero.json']) {
    files.set(`${out}/${file}`, readFileSync(join(folder, out, file)));
  }

  async function play(tag: string, times: number[], scale = 1): Promise<Picture[]> {
    const urls = await page.evaluate(
      ([name, run]) => bakedSheets[name](run),
      [engine, { folder: out, tag, side, scale, times }] as const,
    );
    return urls.map((url) => readPng(Buffer.from(url.split(',')[1], 'base64')));
  }

  test('plays its own tags with their timing, on their pivot', async () => {
    const walk = await play('walk', [95, 105, 115, 125, 415, 425]);
    expect(walk.map(frameOf)).toEqual([0, 1, 1, 2, 2, 0]);
    expect([walk[0], walk[1], walk[3]].map(extent)).toEqual([
      [-2, -6, 2, 0],
      [-2, -6, 4, 0],
      [-2, -6, 6, 0],
    ]);
    expect((await play('sway', [290, 310, 330, 430, 450])).map(frameOf)).toEqual([2, 1, 0, 1, 2]);
  });

  test('plays a clip to its end', async () => {
    const [whole, burning, gone, later] = await play('die', [50, 250, 350, 900]);
    expect(extent(whole)).toEqual([-2, -6, 2, 0]);
    expect(burning.data).not.toEqual(whole.data);
    expect([extent(gone), extent(later)]).toEqual([[], []]);
  });

  test('shows no neighbour and no dark fringe when it is enlarged', async () => {
    for (const [i, picture] of (await play('walk', [50, 110, 200], 4.7)).entries()) {
      // A pure colour over white keeps its own channel full, and the other two equal.
      const pixels = Array.from({ length: side * side }, (_, at) =>
        pixelAt(picture, at % side, Math.floor(at / side)),
      );
      const wrong = pixels.filter(
        (pixel) => pixel[i] < 254 || Math.abs(pixel[(i + 1) % 3] - pixel[(i + 2) % 3]) > 1,
      );
      expect(wrong).toEqual([]);
      expect(pixels.some((pixel) => pixel[(i + 1) % 3] > 0 && pixel[(i + 1) % 3] < 255)).toBe(true);
    }
  });
});

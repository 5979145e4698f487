import type { SpriteRenderer, World } from 'actorfx';
import { expect, test } from 'vitest';

import { readPng } from './support/native';
import { countChanged, pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

declare const example: {
  step(seconds: number): void;
  canvas: HTMLCanvasElement;
  sprites: SpriteRenderer;
  world: World;
  knights: { actor: number }[];
};

const { page } = await siteForTests('web/examples/spine');
await page.evaluate(async () => {
  const nextFrame = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = () => 0;
  await new Promise(nextFrame);
});

/** Each knight's surroundings, this long after the start of his clip. */
async function knightsAfter(seconds: number): Promise<Picture[]> {
  const url = await page.evaluate((time) => {
    const { world, knights } = example;
    world.reset(knights[3].actor);
    world.play(knights[2].actor, 'land');
    world.play(knights[3].actor, 'burn');
    example.step(time);
    return example.canvas.toDataURL();
  }, seconds);
  const all = readPng(Buffer.from(url.split(',')[1], 'base64'));
  return [0, 1, 2, 3].map((index) => {
    const [width, height] = [230, 300];
    const data = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++) {
      const start = 4 * (y * all.width + 15 + 235 * index);
      data.set(all.data.subarray(start, start + 4 * width), 4 * width * y);
    }
    return { width, height, data };
  });
}

const sky = [0x23, 0x2a, 0x3d, 255];
const isNear = (a: number[], b: number[]): boolean => a.every((v, i) => Math.abs(v - b[i]) <= 2);

function pointsWhere(picture: Picture, holds: (x: number, y: number) => boolean): number[][] {
  return Array.from({ length: picture.width * picture.height }, (_, i) => [
    i % picture.width,
    Math.floor(i / picture.width),
  ]).filter(([x, y]) => holds(x, y));
}

/** The first row in which anything is drawn, and the last. */
function rowsOf(picture: Picture): [number, number] {
  const points = pointsWhere(picture, (x, y) => !isNear(pixelAt(picture, x, y), sky));
  return [points[0][1], points[points.length - 1][1]];
}

test('the skeleton moves, and four of it are one draw', async () => {
  const [before] = await knightsAfter(0);
  const [after] = await knightsAfter(0.4);
  expect(countChanged(before, after)).toBeGreaterThan(1000);
  expect(await page.evaluate(() => example.sprites.stats())).toMatchObject({
    sprites: 4,
    drawCalls: 1,
  });
});

test('it has one outline, which lies on no part', async () => {
  const [plain, outlined] = await knightsAfter(0);
  const isLine = (x: number, y: number): boolean =>
    isNear(pixelAt(outlined, x, y), [255, 226, 122, 255]);
  const isSky = (x: number, y: number): boolean => isNear(pixelAt(plain, x, y), sky);
  expect(pointsWhere(plain, (x, y) => isSky(x, y) && isLine(x, y)).length).toBeGreaterThan(1500);
  // The frame's top left is at (19, 54). Here the helmet, the body and the shield overlap.
  const isChest = (x: number, y: number): boolean => x > 90 && x < 140 && y > 150 && y < 200;
  const differs = (x: number, y: number): boolean =>
    !isNear(pixelAt(outlined, x, y), pixelAt(plain, x, y));
  expect(pointsWhere(plain, (x, y) => isChest(x, y) && differs(x, y))).toEqual([]);
});

test('it has one squash, about its feet', async () => {
  const [plain, , squashed] = await knightsAfter(0);
  const feet = 54 + 0.96 * 192;
  rowsOf(plain).forEach((row, end) => {
    expect(Math.abs(rowsOf(squashed)[end] - (feet + (row - feet) / 2))).toBeLessThan(2);
  });
});

test('it has one front, which takes the feet while the plume is whole', async () => {
  const [plain, , , burning] = await knightsAfter(0.9);
  const drawn = (picture: Picture, top: number, bottom: number): number[][] =>
    pointsWhere(
      picture,
      (x, y) => x > 99 && x < 150 && y >= top && y < bottom && !isNear(pixelAt(picture, x, y), sky),
    );
  expect(drawn(plain, 220, 300).length).toBeGreaterThan(300);
  expect(drawn(burning, 220, 300)).toEqual([]);
  const plume = drawn(plain, 0, 80);
  expect(plume.length).toBeGreaterThan(200);
  const changed = plume.filter(([x, y]) => !isNear(pixelAt(burning, x, y), pixelAt(plain, x, y)));
  expect(changed).toEqual([]);
});

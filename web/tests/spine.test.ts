import type { SpriteRenderer, World } from 'actorfx';
import { expect, test } from 'vitest';

import { readPng } from './support/native';
import { countChanged, countDifferences, crop, pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

declare const example: {
  step(seconds: number): void;
  canvas: HTMLCanvasElement;
  sprites: SpriteRenderer;
  world: World;
  knights: { actor: number }[];
};

const { page } = await siteForTests('web/examples/spine');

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
  return [0, 1, 2, 3].map((index) => crop(all, 15 + 235 * index, 0, 230, 300));
}

const none = { smooth: 0, onHardEdges: 0 };
const sky = [0x23, 0x2a, 0x3d, 255];
const isNear = (a: number[], b: number[]): boolean => a.every((v, i) => Math.abs(v - b[i]) <= 2);

function pointsWhere(picture: Picture, holds: (x: number, y: number) => boolean): number[][] {
  return Array.from({ length: picture.width * picture.height }, (_, i) => [
    i % picture.width,
    Math.floor(i / picture.width),
  ]).filter(([x, y]) => holds(x, y));
}

const drawnPoints = (picture: Picture): number[][] =>
  pointsWhere(picture, (x, y) => !isNear(pixelAt(picture, x, y), sky));

/** The first row in which anything is drawn, and the last. */
function rowsOf(picture: Picture): [number, number] {
  const points = drawnPoints(picture);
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
  const chest = (knight: Picture): Picture => crop(knight, 90, 150, 50, 50);
  expect(countDifferences(chest(outlined), chest(plain), 2)).toEqual(none);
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
  const feet = (knight: Picture): Picture => crop(knight, 100, 220, 50, 80);
  expect(drawnPoints(feet(plain)).length).toBeGreaterThan(300);
  expect(drawnPoints(feet(burning))).toEqual([]);
  const plume = (knight: Picture): Picture => crop(knight, 40, 0, 110, 80);
  expect(drawnPoints(plume(plain)).length).toBeGreaterThan(200);
  expect(countDifferences(plume(burning), plume(plain), 2)).toEqual(none);
});

import type { Application, WebGLRenderer } from 'pixi.js';
import { expect, test } from 'vitest';

import { loseAndRestore } from './support/in-page';
import { readPng } from './support/native';
import { countChanged, pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

declare const app: Application<WebGLRenderer>;

const { page } = await siteForTests('web/examples/pixi');
await page.evaluate(() => app.ticker.stop());

/** Runs the game for this many frames of 50 ms. */
async function play(frames: number): Promise<Picture> {
  const url = await page.evaluate((count) => {
    for (let frame = 0; frame < count; frame++) {
      app.ticker.update(app.ticker.lastTime + 50);
    }
    app.render();
    return app.canvas.toDataURL();
  }, frames);
  return readPng(Buffer.from(url.split(',')[1], 'base64'));
}

const hitFirstSlime = (): Promise<void> => page.click('canvas', { position: { x: 125, y: 200 } });
const ground = [0x39, 0x44, 0x5e, 255];
const sky = [0x23, 0x2a, 0x3d, 255];

test('one slime flashes and burns, between layers that PixiJS draws', async () => {
  const idle = await play(1);
  expect(pixelAt(idle, 10, 300)).toEqual(ground);
  expect(pixelAt(idle, 125, 302)).toEqual([0xff, 0x6b, 0x7a, 255]);
  expect(pixelAt(idle, 335, 240)).not.toEqual(sky);

  await hitFirstSlime();
  const hit = await play(0);
  expect(pixelAt(hit, 125, 240)).toEqual([255, 255, 255, 255]);
  expect(pixelAt(hit, 335, 240)).toEqual(pixelAt(idle, 335, 240));

  await hitFirstSlime();
  await hitFirstSlime();
  const burnt = await play(34);
  expect(pixelAt(burnt, 125, 240)).toEqual(sky);
  expect(pixelAt(burnt, 335, 240)).toEqual(pixelAt(idle, 335, 240));
  expect(countChanged(await play(40), idle)).toBe(0);
});

test('both libraries come back from a lost context', async () => {
  const before = await play(1);
  await page.evaluate(`(${String(loseAndRestore)})(app.renderer.gl, () => {})`);
  const after = await play(1);
  for (const [x, y] of [
    [10, 300],
    [125, 302],
    [335, 240],
  ]) {
    expect(pixelAt(after, x, y)).toEqual(pixelAt(before, x, y));
  }
});

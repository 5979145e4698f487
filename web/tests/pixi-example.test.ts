import type { Application } from 'pixi.js';
import { expect, test } from 'vitest';

import { readPng } from './support/native';
import { pixelAt, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

declare const app: Application;

const { page } = await siteForTests('web/examples/pixi');
await page.evaluate(() => {
  app.ticker.remove(app.render, app);
});

/** Runs the game for this many frames of 100 ms, and draws the last. */
async function play(frames: number): Promise<Picture> {
  const url = await page.evaluate((count) => {
    for (let frame = 0; frame < count; frame++) {
      app.ticker.update(app.ticker.lastTime + 100);
    }
    app.render();
    return app.canvas.toDataURL();
  }, frames);
  return readPng(Buffer.from(url.split(',')[1], 'base64'));
}

test('in the example, three clicks burn the slime away and leave the mage', async () => {
  const isGreen = (picture: Picture): boolean => pixelAt(picture, 250, 220)[1] > 150;
  const idle = await play(1);
  expect(isGreen(idle)).toBe(true);
  await page.click('canvas', { position: { x: 250, y: 240 }, clickCount: 3 });
  const burnt = await play(25);
  expect(isGreen(burnt)).toBe(false);
  expect(pixelAt(burnt, 530, 290)).toEqual(pixelAt(idle, 530, 290));
});

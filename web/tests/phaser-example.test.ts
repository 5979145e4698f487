import type * as Phaser from 'phaser';
import { expect, test } from 'vitest';

import { readPng } from './support/native';
import { pixelAt } from './support/pictures';
import { siteForTests } from './support/site';

declare const game: Phaser.Game;

const { page } = await siteForTests('web/examples/phaser');

test('a slime of the example burns away after two clicks, and goes back to its pool', async () => {
  const { urls, at, isPooled } = await page.evaluate(async () => {
    const [scene] = game.scene.scenes;
    // Only frames that are looked at are drawn.
    const wait = async (seconds: number): Promise<string> => {
      for (let left = seconds; left > 0; left -= 0.1) {
        game.scene.update(0, 100);
        await Promise.resolve();
      }
      game.step(0, 0);
      return game.canvas.toDataURL();
    };
    const urls = [await wait(1.5)];
    const slime = scene.children.list.find(({ type, active }) => type === 'Sprite' && active);
    const { x, y } = (slime as Phaser.GameObjects.Sprite).getCenter();
    scene.time.removeAllEvents();
    slime?.emit('pointerdown');
    slime?.emit('pointerdown');
    urls.push(await wait(1.8));
    await wait(1);
    return { urls, at: [x, y].map(Math.round), isPooled: slime?.active === false };
  });
  const [alive, burnt] = urls.map((url) =>
    pixelAt(readPng(Buffer.from(url.split(',')[1], 'base64')), at[0], at[1] + 20),
  );
  // The slime is green, and the floor violet.
  expect(alive[1]).toBeGreaterThan(alive[2]);
  expect(burnt[1]).toBeLessThan(burnt[2]);
  expect(isPooled).toBe(true);
});

// actorfx/pixi, on Sprites of a PixiJS application in Chromium.
/* global inPixi */

import { launchBrowser, openSite } from '../../../web/tests/support/browser';
import { figuresOf, stage } from '../figures.mjs';

/** Runs in the page. */
async function drawRows({ stage, rows }) {
  const { BufferImageSource, Rectangle, Sprite, Texture } = inPixi.pixi;
  const game = await inPixi.Game.start({ width: stage.width, height: stage.height, background: 0, backgroundAlpha: 0 });

  const textureOf = ({ image, filter, frame: { rect, rotated, trimX, trimY, size } }) =>
    new Texture({
      source: new BufferImageSource({ resource: Uint8Array.from(image.pixels), width: image.width, height: image.height, scaleMode: filter }),
      frame: rotated ? new Rectangle(rect.x, rect.y, rect.height, rect.width) : new Rectangle(rect.x, rect.y, rect.width, rect.height),
      trim: new Rectangle(trimX, trimY, rect.width, rect.height),
      orig: new Rectangle(0, 0, size.width, size.height),
      rotate: rotated ? 2 : 0,
    });

  return rows.map((row) => {
    const material = inPixi.parseMaterial(row.material, row.name, { text: () => row.source });
    return row.figures.map((figure) => {
      if (figure.target === 'mesh' || figure.name === 'tinted') return null;
      const look = { texture: textureOf(figure), anchor: 0.5, scale: figure.scale, angle: figure.rotation, alpha: figure.opacity };
      const sprites = stage.actors.map(({ x, y }) => new Sprite({ ...look, x, y }));
      game.show(...sprites).position.set(0, 0);
      stage.actors.forEach(({ seed, amount }, i) => game.effects.attach(sprites[i], material, { seed }).set(`${row.name}.amount`, amount));
      game.effects.advance(stage.seconds);
      return game.render().data;
    });
  });
}

export async function pixi(rows) {
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openSite(browser, 'web/tests/pages/pixi');
    const pictures = await page.evaluate(drawRows, { stage, rows: rows.map((row) => ({ ...row, figures: figuresOf(row) })) });
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return pictures;
  } finally {
    await browser.close();
  }
}

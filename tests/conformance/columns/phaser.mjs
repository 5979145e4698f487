// actorfx/phaser, on the Images of a game with Phaser's default context, which is WebGL1.
/* global inPhaser */

import { launchBrowser, openSite } from '../../../web/tests/support/browser';
import { figuresOf, stage } from '../figures.mjs';

/** Runs in the page. */
async function drawRows({ stage, rows }) {
  const { Game, Phaser, parseMaterial } = inPhaser;
  const game = await Game.start({ width: stage.width, height: stage.height, transparent: true, antialiasGL: false });
  const { textures } = game.scene;

  // Phaser cannot draw a frame that is stored turned, so that is turned back, with its neighbours.
  const addTexture = ({ name, image, frame, filter }) => {
    const { width, height } = image;
    const source = (at) => (frame.rotated ? (at % width) * width + width - 1 - Math.floor(at / width) : at);
    const pixels = Uint8ClampedArray.from(image.pixels, (_, i) => image.pixels[4 * source(i >> 2) + (i & 3)]);
    const { rect } = frame;
    const [x, y] = frame.rotated ? [rect.y, width - rect.x - rect.height] : [rect.x, rect.y];
    const texture = textures.createCanvas(name, width, height);
    texture.putData(new ImageData(pixels, width, height), 0, 0).refresh();
    texture.setFilter(Phaser.Textures.FilterMode[filter.toUpperCase()]);
    texture.add('frame', 0, x, y, rect.width, rect.height).setTrim(frame.size.width, frame.size.height, frame.trimX, frame.trimY, rect.width, rect.height);
  };

  return rows.map((row) => {
    const material = parseMaterial(row.material, row.name, { text: () => row.source });
    const scene = game.clear();
    const images = stage.actors.map(({ x, y, seed, amount }) => {
      const image = scene.add.image(x, y);
      game.effects.attach(image, material, { seed }).set(`${row.name}.amount`, amount);
      return image;
    });
    game.effects.advance(stage.seconds);
    return row.figures.map((figure) => {
      if (figure.target === 'mesh' || figure.name === 'tinted') return '';
      if (!textures.exists(figure.name)) addTexture(figure);
      for (const image of images) {
        image.setTexture(figure.name, 'frame').setScale(figure.scale).setAngle(figure.rotation).setAlpha(figure.opacity);
      }
      return game.step().data.toBase64();
    });
  });
}

export async function phaser(rows) {
  const browser = await launchBrowser();
  try {
    const { page, errors } = await openSite(browser, 'web/tests/pages/phaser');
    // A mesh's vertices are many, and not needed.
    const light = (figure) => (figure.target === 'mesh' ? { target: 'mesh' } : figure);
    const given = JSON.stringify({ stage, rows: rows.map((row) => ({ ...row, figures: figuresOf(row).map(light) })) });
    const pictures = await page.evaluate(`(${drawRows})(${given})`);
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return pictures.map((row) => row.map((picture) => Buffer.from(picture, 'base64')));
  } finally {
    await browser.close();
  }
}

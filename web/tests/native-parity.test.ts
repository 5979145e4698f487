// Clips on WebGL2, and their ES 1.00 export on WebGL1, against the command line. Each effect alone is
// in tests/conformance.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

import { root } from './support/browser';
import { actorfx, readPng, temporaryFolder } from './support/native';
import { countChanged, countDifferences, type Picture } from './support/pictures';
import { siteForTests } from './support/site';

const { page, files } = await siteForTests('web/tests/pages/runtime');
const folder = temporaryFolder();

const sprite = 'demo/art/knight.png';
const shot = { sprite, side: 256, background: [48, 64, 96, 255], time: 0.17, seed: 4 };

// Between them they have noise, a distance field and moved corners.
const cases = ['die', 'select', 'crit'].map((name) => ({
  name,
  text: `use = ["${name}"]`,
  clip: name,
}));

function renderNatively(name: string, ...options: string[]): Picture {
  const output = join(folder, `${name}.png`);
  const canvas = ['--size', `${shot.side}x${shot.side}`, '--background', '#304060'];
  const moment = ['--time', String(shot.time), '--seed', String(shot.seed)];
  actorfx('render', join(root, sprite), '-o', output, ...canvas, ...moment, ...options);
  return readPng(output);
}

/** Lines thinner than a pixel, such as a fading ring, show where rasterisers round otherwise. */
function hasHairlines(name: string): boolean {
  return (
    name.startsWith('preset-') &&
    /effect = "(bubble|crack|impact|lightning|slice|twist)"/.test(
      readFileSync(join(root, 'presets', `${name.slice('preset-'.length)}.fx.toml`), 'utf8'),
    )
  );
}

const plain = renderNatively('plain');

test.each(cases)('$name is within 2 of the native render', async ({ name, text, clip }) => {
  const material = join(folder, `${name}.fx.toml`);
  writeFileSync(material, text);
  const native = renderNatively(name, '--material', material, '--play', clip);
  expect(countChanged(native, plain)).toBeGreaterThan(100);

  actorfx('export', 'glsl', material, '-o', join(folder, name), '--dialect', 'es100');
  for (const file of readdirSync(join(folder, name))) {
    files.set(`${name}/${file}`, readFileSync(join(folder, name, file)));
  }
  const drawn = await page.evaluate(
    ({ name, text, clip, sprite, side, background, time, seed }) =>
      harness.onStage(side, side, async (stage) => {
        const { world, sprites, device } = stage;
        const material = harness.fx.parseMaterial(text);
        const image = await harness.fx.loadImage(sprite);
        const actor = world.spawn(material, { seed });
        world.play(actor, clip);
        world.advance(time);
        const frame = { texture: device.createTexture(image) };
        const draw = (): void =>
          sprites.draw(world, actor, frame, { position: { x: side / 2, y: side / 2 } });
        const values = new Float32Array(64);
        world.values(actor, values);
        return {
          webgl2: stage.render(draw, {}, background),
          webgl1: await harness.drawOnWebGl1({
            stem: `${name}/${name}`,
            material,
            values,
            image,
            side,
            background,
          }),
        };
      }),
    { name, text, clip, ...shot },
  );
  for (const [api, picture] of Object.entries(drawn)) {
    const { smooth, onHardEdges } = countDifferences(picture, native, 2);
    expect.soft(smooth, api).toBeLessThanOrEqual(hasHairlines(name) ? 32 : 0);
    expect.soft(onHardEdges, api).toBeLessThan(shot.side ** 2 / 200);
  }
});

// What actorfx/pixi draws, held to what PixiJS draws alone.

import type { Container, Sprite } from 'pixi.js';
import { describe, expect, test } from 'vitest';

import { lifeTests } from './pixi-life';
import { siteForTests } from './support/site';

const { page } = await siteForTests('web/tests/pages/pixi');
const warnings: string[] = [];
page.on(
  'console',
  (message) => message.text().startsWith('actorfx') && warnings.push(message.text()),
);

type Kind = keyof typeof inPixi.kinds;
type Setting = keyof typeof inPixi.settings;
const [kinds, settings] = await page.evaluate(
  () => [Object.keys(inPixi.kinds) as Kind[], Object.keys(inPixi.settings) as Setting[]] as const,
);

/** Numbers of pixels: that the object covers, and that differ from PixiJS's own in each state. */
function compare(kind: Kind, setting: Setting, tolerance: number, resolution = 1) {
  return page.evaluate(
    async ([kind, setting, tolerance, resolution]) => {
      const { pictures, countOff, countChanged, game, Game } = inPixi;
      const on = resolution === 1 ? game : await Game.start({ resolution, antialias: true });
      const { plain, idle, active, faded, rested, without } = pictures(kind, setting, on);
      if (on !== game) {
        on.app.destroy();
      }
      return {
        covered: countChanged(plain, without),
        idle: countOff(idle, plain) + countOff(rested, plain),
        active: countOff(active, plain, tolerance),
        faded: countOff(faded, without, 1),
      };
    },
    [kind, setting, tolerance, resolution] as const,
  );
}

describe("an attached object has PixiJS's pixels, and an effect reaches all of it and nothing else", () => {
  // The moving vertices of these are flattened first, which filters them twice.
  const resampled: Kind[] = ['a batched mesh', 'Spine'];

  test.each(kinds)('%s', async (kind) => {
    const { covered, idle, active, faded } = await compare(kind, 'plainly', 1);
    expect(covered).toBeGreaterThan(300);
    expect({ idle, faded }).toEqual({ idle: 0, faded: 0 });
    expect(active).toBeLessThanOrEqual(resampled.includes(kind) ? covered / 8 : 0);
  });

  test.each(settings)('a Sprite %s', async (setting) => {
    const { covered, ...off } = await compare('Sprite', setting, 1);
    expect(covered).toBeGreaterThan(300);
    // The least of anything and a clear texel is black, in PixiJS too.
    expect(off).toEqual({ idle: 0, active: 0, faded: setting.endsWith('min') ? off.faded : 0 });
  });

  test.each<[Kind, Setting]>([
    ['Container', 'added'],
    ['Container', 'under a stencil mask'],
    ['Container', 'in a cache'],
    ['Container', 'with a filter'],
    ['a large mesh', "under a parent's tint and alpha"],
    ['a large mesh', 'under a sprite mask'],
    ['a large mesh', "under a parent's filter"],
  ])('%s %s', async (kind, setting) => {
    expect(await compare(kind, setting, 2)).toMatchObject({ idle: 0, active: 0, faded: 0 });
  });

  test('at a resolution of 2, with antialiasing', async () => {
    const { covered, ...off } = await compare('Sprite', "under a parent's transform", 1, 2);
    expect(covered).toBeGreaterThan(4000);
    expect(off).toEqual({ idle: 0, active: 0, faded: 0 });
  });
});

test('what cannot have its effects is drawn without them, and named once', async () => {
  expect(await compare('a large mesh', 'multiplied', 0)).toMatchObject({ idle: 0, active: 0 });
  expect(warnings.splice(0)).toEqual([expect.stringMatching(/test: .* blend mode is "multiply"/)]);
});

test.each(['plainly', "under a parent's filter", 'in a cache', 'with a filter'] as const)(
  'an outline shows beyond the bounds, which stay as they were: %s',
  async (setting) => {
    const result = await page.evaluate((name) => {
      const { pixi, game, settings, pixelAt, outlined } = inPixi;
      const box = new pixi.Sprite({ texture: pixi.Texture.WHITE, anchor: 0.5 });
      box.texture = game.app.renderer.generateTexture(
        new pixi.Graphics().rect(0, 0, 40, 40).fill('#fff'),
      );
      const parent = game.show(box);
      settings[name](box, parent);
      const before = pixelAt(game.render(), 64 + 26, 64);
      game.effects.attach(box, outlined);
      const after = pixelAt(game.render(), 64 + 26, 64);
      return { before, after, widths: [box.width, parent.width, parent.getBounds().width] };
    }, setting);
    expect(result.before).toEqual([0x33, 0x44, 0x55, 255]);
    expect(result.after[0]).toBeGreaterThan(0.6 * 255);
    expect(result.widths).toEqual([40, 40, 40]);
  },
);

test('a container has one outline, and an attached child is another actor', async () => {
  const pixels = await page.evaluate(() => {
    const { pixi, game, pixelAt, outlined, material } = inPixi;
    const box = (x: number, y: number): Container =>
      new pixi.Graphics().rect(x, y, 20, 20).fill('#00f');
    const label = box(-10, -50);
    const whole = new pixi.Container({ children: [box(-20, -10), box(0, -10), label] });
    game.show(whole);
    game.effects.attach(whole, outlined);
    game.effects.attach(label, material);
    const picture = game.render();
    return [
      [-24, 0],
      [24, 0],
      [-2, 0],
      [2, 0],
      [14, -40],
    ].map(([x, y]) => pixelAt(picture, 64 + x, 64 + y).slice(0, 3));
  });
  const [red, blue, background] = [
    [255, 0, 0],
    [0, 0, 255],
    [0x33, 0x44, 0x55],
  ];
  expect(pixels).toEqual([red, red, blue, blue, background]);
});

test("`in_world` is in the stage's terms, under a turned render group too", async () => {
  const [left, right] = await page.evaluate(() => {
    const { pixi, game, pixelAt, parseMaterial } = inPixi;
    const box = new pixi.Graphics().rect(-30, -30, 60, 60).fill('#fff');
    Object.assign(game.show(box), { isRenderGroup: true, angle: 180 });
    const text = 'in_world = ["wipe.angle"]\neffects.wipe = { amount = 0.5, angle = 0 }';
    game.effects.attach(box, parseMaterial(text));
    const turned = game.render();
    Object.assign(box.parent ?? {}, { angle: 0 });
    const upright = game.render();
    return [40, 88].map((x) => [pixelAt(turned, x, 64), pixelAt(upright, x, 64)]);
  });
  expect(left[0]).toEqual(left[1]);
  expect(right[0]).toEqual(right[1]);
  expect(left[0]).not.toEqual(right[0]);
});

test.each(['Sprite', 'Graphics'])(
  '1,000 sprites in different states, with a %s for a bar after each, take at most 3 draws',
  async (barKind) => {
    const { draws, off } = await page.evaluate((kind) => {
      const { pixi, game, material, slime, countOff } = inPixi;
      const sprites: Sprite[] = [];
      const parent = game.show();
      for (let i = 0; i < 1000; i++) {
        const place = { x: (i % 32) * 4 - 64, y: (i >> 5) * 4 - 64 };
        sprites.push(parent.addChild(new pixi.Sprite({ texture: slime, scale: 1 / 16, ...place })));
        parent.addChild(
          kind === 'Sprite'
            ? new pixi.Sprite({ texture: pixi.Texture.WHITE, width: 3, tint: '#e46', ...place })
            : new pixi.Graphics(place).rect(0, 0, 3, 1).fill('#222').rect(0, 0, 2, 1).fill('#e46'),
        );
      }
      const plain = game.render();
      const all = sprites.map((sprite) => game.effects.attach(sprite, material));
      const some = all.filter((_, i) => i > 50 && i < 950 && i % 3 !== 0);
      some.forEach((fx) => fx.set('same.amount', 1));
      const off = countOff(game.render(), plain, 1);
      some.forEach((fx, i) => fx.set(i % 2 === 0 ? 'flash.amount' : 'fade.amount', i / 1000));
      game.render();
      return { draws: game.draws, off };
    }, barKind);
    expect(off).toBe(0);
    expect(draws).toBeLessThanOrEqual(3);
  },
);

test('a plain object that repeats its texture is left to PixiJS, between two actors', async () => {
  const off = await page.evaluate(() => {
    const { pixi, game, kinds, material, water, countOff } = inPixi;
    const matrix = new pixi.Matrix().scale(0.1, 0.1);
    const tiles = new pixi.Graphics().rect(-60, -60, 120, 40);
    const actors = [kinds.Sprite(), kinds.Sprite()];
    const texture = new pixi.Texture({
      source: new pixi.ImageSource({ resource: water.source.resource }),
    });
    game.show(actors[0], tiles.fill({ texture, matrix, textureSpace: 'global' }), actors[1]);
    const plain = game.render();
    actors.forEach((actor) => game.effects.attach(actor, material).set('same.amount', 1));
    return countOff(game.render(), plain, 1);
  });
  expect(off).toBe(0);
});

test('it follows an animation, a new text and a texture that is drawn again', async () => {
  const results = await page.evaluate(() => {
    const { pixi, game, kinds, material, countOff, countChanged } = inPixi;
    const context = new OffscreenCanvas(16, 16).getContext('2d');
    const painted = new pixi.Sprite({ texture: pixi.Texture.from(context?.canvas ?? ''), x: -60 });
    const [mage, text] = [kinds.AnimatedSprite(), kinds.Text()];
    game.show(mage, text, painted);
    const all = [mage, text, painted].map((object) => game.effects.attach(object, material));
    const render = (amount: number) => {
      all.forEach((fx) => fx.set('same.amount', amount));
      return game.render();
    };
    const changes = [
      () => mage.gotoAndStop(0),
      () => (text.text = 'Missed'),
      () => (context?.fillRect(0, 0, 16, 16), painted.texture.source.update()),
    ];
    return changes.map((change) => {
      const before = render(1);
      change();
      const after = render(1);
      return { changed: countChanged(after, before) > 20, off: countOff(after, render(0), 1) };
    });
  });
  expect(results).toEqual(Array(3).fill({ changed: true, off: 0 }));
});

test('a lost context needs nothing from the game', async () => {
  const { changed, off } = await page.evaluate(async () => {
    const { game, kinds, outlined, countOff, countChanged, loseAndRestore } = inPixi;
    const objects = [kinds.Sprite(), Object.assign(kinds.Container(), { y: 30 })];
    game.show(...objects);
    const plain = game.render();
    objects.forEach((object) => game.effects.attach(object, outlined));
    const before = game.render();
    await loseAndRestore(game.app.renderer.gl, () => game.app.render());
    return { changed: countChanged(before, plain), off: countOff(game.render(), before) };
  });
  expect(changed).toBeGreaterThan(500);
  expect(off).toBe(0);
});

lifeTests(page);

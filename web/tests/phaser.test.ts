import type * as Phaser from 'phaser';
import { beforeEach, expect, test } from 'vitest';

import type { kinds, settings } from './pages/phaser/scenes';
import { siteForTests } from './support/site';

const { page, errors } = await siteForTests('web/tests/pages/phaser');
const warnings: string[] = [];
page.on('console', (message) => {
  if (message.text().startsWith('actorfx:')) warnings.push(message.text());
});
beforeEach(() => void warnings.splice(0));

const names = await page.evaluate(() => ({
  kinds: Object.keys(inPhaser.kinds) as (keyof typeof kinds)[],
  settings: Object.keys(inPhaser.settings) as (keyof typeof settings)[],
}));
const cases = names.kinds.flatMap((kind) =>
  names.settings
    .filter((setting) => setting === 'alone' || kind === 'image' || kind === 'container')
    .map((setting) => [kind, setting] as const),
);
const background = [0x33, 0x44, 0x55, 255];
const red = [255, 0, 0, 255];
const blue = [0, 0, 255, 255];

test('the game has the default context, which is WebGL1', async () => {
  expect(await page.evaluate(() => inPhaser.game.gl.constructor.name)).toBe(
    'WebGLRenderingContext',
  );
});

test.for(cases)("%s, %s: it has Phaser's own pixels", async ([kind, setting]) => {
  const seen = await page.evaluate(
    ([kind, setting]) => {
      const { pictures, distance, countChanged, countDifferences } = inPhaser;
      const { plain, idle, active, faded, detached, without } = pictures(kind, setting);
      return {
        covered: countChanged(plain, without),
        idle: distance(idle, plain),
        detached: distance(detached, plain),
        active: countDifferences(active, plain, 3),
        faded: countChanged(faded, without),
      };
    },
    [kind, setting] as const,
  );
  expect(seen.covered).toBeGreaterThan(100);
  expect(seen).toMatchObject({ idle: 0, detached: 0, faded: 0 });
  // An active Container fades and blends as one picture, where Phaser takes each child alone.
  if (kind !== 'container' || !/parent|added|multiplied|screened|erasing/.test(setting)) {
    expect(seen.active).toEqual({ smooth: 0, onHardEdges: 0 });
  }
  expect(warnings).toEqual([]);
});

test.for(['Image', 'Rectangle'])(
  '1,000 sprites in different states, with %s bars between them, take at most 3 draws',
  async (bars) => {
    const seen = await page.evaluate((bars) => {
      const { game, material, pixelAt } = inPhaser;
      const scene = game.clear();
      for (let i = 0; i < 1000; i++) {
        const [x, y] = [4 * (i % 32), 4 * Math.floor(i / 32)];
        const sprite = scene.add.sprite(x + 2, y + 1, 'red').setDisplaySize(4, 2);
        const fx = game.effects.attach(sprite, material);
        if (i % 3 > 0) fx.set(i % 3 === 1 ? 'flash.amount' : 'fade.amount', 1);
        if (bars === 'Image') {
          scene.add
            .image(x + 2, y + 3, '__WHITE')
            .setDisplaySize(4, 2)
            .setTint(0x00ff00);
        } else {
          scene.add.rectangle(x + 2, y + 3, 4, 2, 0x00ff00);
        }
      }
      const picture = game.step();
      const cells = Array.from({ length: 1000 }, (_, i) =>
        [1, 3].map((dy) => pixelAt(picture, 4 * (i % 32) + 1, 4 * Math.floor(i / 32) + dy)),
      );
      return { draws: game.draws, cells };
    }, bars);
    const looks = [red, blue, background];
    expect(seen.cells).toEqual(seen.cells.map((_, i) => [looks[i % 3], [0, 255, 0, 255]]));
    // Phaser itself takes a draw for each Rectangle before the first effect and after the last.
    expect(seen.draws).toBeLessThanOrEqual(bars === 'Image' ? 3 : 6);
  },
);

test('destroying an object, its Container or its scene cancels its plays and frees its actor', async () => {
  const seen = await page.evaluate(async () => {
    const { game, material, createEffects, pixelAt } = inPhaser;
    const scene = game.clear().scene.add('other', {}, true) as Phaser.Scene;
    const effects = await createEffects(scene);
    const images = [20, 50, 80].map((x) => scene.add.image(x, 20, 'red'));
    const container = scene.add.container(0, 0, [images[1]]);
    const all = [...images, container].map((object) => effects.attach(object, material));
    const plays = all.map((fx) => fx.play('second'));
    const { x, texture, frame } = images[0];
    scene.make.image({ x, y: 60, key: texture.key, frame: frame.name });
    const before = game.step();
    images[0].destroy();
    container.destroy();
    const alive = all.map((fx) => effects.world.alive(fx.actor));
    const after = game.step();
    scene.scene.restart();
    game.step();
    const again = await createEffects(scene);
    game.scene.scene.remove('other');
    return {
      before: [pixelAt(before, 20, 20), pixelAt(before, 20, 60)],
      after: [20, 50, 80].map((x) => pixelAt(after, x, 20)),
      alive,
      outcomes: await Promise.all(plays),
      attached: all.map((fx) => fx.attached),
      isNew: again !== effects,
    };
  });
  expect(seen).toEqual({
    before: [blue, red],
    after: [background, background, blue],
    alive: [false, false, true, false],
    outcomes: Array(4).fill('cancelled'),
    attached: Array(4).fill(false),
    isNew: true,
  });
});

test("time follows the scene's pause and its clock", async () => {
  const amounts = await page.evaluate(() => {
    const { game, material } = inPhaser;
    const scene = game.clear();
    const fx = game.effects.attach(scene.add.image(0, 0, 'red'), material);
    void fx.play('second');
    const changes = [
      () => undefined,
      () => scene.sys.pause(),
      () => (scene.sys.resume().scene.time.timeScale = 3),
      () => (scene.time.paused = true),
      () => Object.assign(scene.time, { paused: false, timeScale: 1 }),
    ];
    return changes.map((change) => (change(), game.step(0.1), Number(fx.get('flash.amount'))));
  });
  expect(amounts).toEqual(
    [0.9, 0.9, 0.6, 0.6, 0.5].map((amount): unknown => expect.closeTo(amount, 4)),
  );
});

test('a Sprite keeps its animation, and comes back out of its Group', async () => {
  const seen = await page.evaluate(() => {
    const { game, material, pixelAt } = inPhaser;
    const scene = game.clear();
    const frames = [{ key: 'red' }, { key: '__WHITE' }];
    scene.anims.create({ key: 'blink', frames, frameRate: 10, repeat: -1 });
    const pool = scene.add.group({ defaultKey: 'red', maxSize: 1 });
    const sprite = (pool.get(64, 64) as Phaser.GameObjects.Sprite).play('blink');
    const fx = game.effects.attach(sprite, material);
    fx.set('same.amount', 1);
    const pictures = [game.step(0.01), game.step(0.1), game.step(0.1)];
    fx.set('fade.amount', 1);
    pool.killAndHide(sprite);
    const again = (pool.get(64, 64) as typeof sprite).setActive(true).setVisible(true);
    pictures.push(game.step());
    game.effects.of(again)?.reset();
    return [...pictures, game.step()].map((picture) => pixelAt(picture, 64, 64));
  });
  expect(seen).toEqual([red, [255, 255, 255, 255], red, background, red]);
});

const outline = '[effects.outline]\namount = 1\nwidth = 3\nlimit = 1\ncolor = "#00f"';

test("a Container has one outline, and a texture's follows its new pixels", async () => {
  const rows = await page.evaluate((text) => {
    const { game, parse, pixelAt } = inPhaser;
    const scene = game.clear();
    const parts = [scene.add.image(-8, 0, 'red'), scene.add.rectangle(8, 0, 16, 16, 0xff0000)];
    game.effects.attach(scene.add.container(64, 20, parts), parse(text));
    const texture = scene.textures.createCanvas('bar', 32, 16) as Phaser.Textures.CanvasTexture;
    game.effects.attach(scene.add.image(64, 60, 'bar'), parse(text));
    texture.context.fillStyle = '#f00';
    const pictures = [16, 32].map((width) => {
      texture.context.fillRect(0, 0, width, 16);
      texture.refresh();
      return game.step();
    });
    const row = (picture: number, y: number) =>
      [43, 46, 63, 65, 81].map((x) => pixelAt(pictures[picture], x, y));
    return [row(0, 20), row(0, 60), row(1, 60)];
  }, outline);
  const wide = [background, blue, red, red, blue];
  expect(rows).toEqual([wide, [background, blue, red, blue, background], wide]);
});

test("a Container's attached children are actors of their own, under its alpha", async () => {
  const pixels = await page.evaluate(() => {
    const { game, material, pixelAt } = inPhaser;
    const scene = game.clear();
    const [part, idle, inner] = [20, 50, 80].map((x) => scene.add.image(x, 20, 'red'));
    const nested = scene.add.container(0, 0, [inner]);
    const container = scene.add.container(0, 40, [part, idle, nested]).setAlpha(0.6);
    game.effects.attach(container, material).set('fade.amount', 1);
    game.effects.attach(idle, material);
    game.effects.attach(nested, material).set('flash.amount', 1);
    game.step();
    const picture = game.step();
    return [20, 50, 80].map((x) => pixelAt(picture, x, 60));
  });
  const over = (color: number[]) =>
    color.map((byte, i): unknown => expect.closeTo(0.6 * byte + 0.4 * background[i], -0.5));
  expect(pixels).toEqual([background, over(red), over(blue)]);
});

test('smooth pixel art stays sharp, beside a bystander that filters the same texture', async () => {
  const pixels = await page.evaluate(() => {
    const { game, material, pixelAt } = inPhaser;
    const scene = game.clear();
    const texture = scene.textures.createCanvas('pair', 2, 1) as Phaser.Textures.CanvasTexture;
    texture.setPixel(0, 0, 255, 0, 0).setPixel(1, 0, 0, 0, 255).refresh().setSmoothPixelArt(true);
    const image = scene.add.image(64, 20, 'pair').setScale(32);
    game.effects.attach(image, material).set('same.amount', 1);
    scene.add.nineslice(64, 80, 'pair', undefined, 64, 32, 0, 0, 0, 0);
    const picture = game.step();
    return [60, 68].map((x) => pixelAt(picture, x, 20));
  });
  expect(pixels).toEqual([red, blue]);
});

test("a point under `in_world` is the world's, whatever the camera and the flip", async () => {
  const pixels = await page.evaluate(() => {
    const { game, parse, pixelAt } = inPhaser;
    const scene = game.clear();
    scene.cameras.main.setZoom(2).centerOn(500, 300);
    const material = parse(`in_world = ["dissolve.center"]
      effects.dissolve = { amount = 0.3, shape = "radial", noise_weight = 0, edge_width = 0 }`);
    const image = scene.add.image(500, 300, 'red').setScale(2).setFlipX(true);
    game.effects.attach(image, material).set('dissolve.center', { x: 510, y: 290 });
    const picture = game.step();
    return [pixelAt(picture, 84, 44), pixelAt(picture, 44, 44), pixelAt(picture, 84, 84)];
  });
  expect(pixels).toEqual([background, red, red]);
});

test('WebGL1 and WebGL2 draw the same whole actor with a glow and pieces, also after a lost context', async () => {
  const seen = await page.evaluate(async () => {
    const { Game, game, kinds, parse, loseAndRestore, distance, countChanged } = inPhaser;
    const canvas = document.createElement('canvas');
    const context = canvas.getContext('webgl2', { stencil: true, alpha: false }) as never;
    const other = await Game.start({ type: inPhaser.Phaser.WEBGL, canvas, context });
    const material = parse('use = ["incinerate"]\neffects.glow.amount = 1');
    const [first, second] = [game, other].map((each) => {
      const container = kinds.container(each.clear());
      const plain = each.step();
      const fx = each.effects.attach(container, material, { seed: 5 });
      void fx.play('incinerate');
      fx.seek('incinerate', 0.7);
      fx.paused = true;
      return { plain, burning: each.step() };
    });
    other.destroy();
    await loseAndRestore(game.gl, () => game.step());
    return {
      changed: countChanged(first.burning, first.plain),
      apart: countChanged(first.burning, second.burning),
      restored: distance(game.step(), first.burning),
    };
  });
  expect(seen.changed).toBeGreaterThan(1000);
  expect(seen).toMatchObject({ apart: 0, restored: 0 });
  // Phaser deletes the framebuffers of its lost context, which WebGL remarks on.
  expect(
    errors.splice(0).filter((text) => !text.includes('delete: object does not belong')),
  ).toEqual([]);
});

test('a hot reload keeps the play and takes the new colour', async () => {
  const seen = await page.evaluate(() => {
    const { game, parse, materialText, pixelAt } = inPhaser;
    const from = parse(materialText);
    const fx = game.effects.attach(game.clear().add.image(64, 64, 'red'), from);
    void fx.play('second');
    const before = game.step();
    game.effects.replaceMaterial(from, parse(materialText.replace('#00f', '#0f0')));
    return [before, game.step()].map((picture) => pixelAt(picture, 64, 64));
  });
  expect(seen).toEqual([blue, [0, 255, 0, 255]]);
});

test('what cannot be shown is named once, and the rest is drawn', async () => {
  const pixels = await page.evaluate(() => {
    const { game, material, pixelAt, Phaser } = inPhaser;
    const scene = game.clear();
    const filled = scene.add.image(20, 20, 'red').setTintMode(Phaser.TintModes.FILL);
    const child = scene.add.image(50, 20, 'red');
    const container = scene.add.container(0, 0, [
      child,
      scene.add.tileSprite(80, 20, 16, 16, 'red'),
    ]);
    for (const object of [filled, container])
      game.effects.attach(object, material).set('flash.amount', 1);
    game.step();
    const picture = game.step();
    return [20, 50, 80].map((x) => pixelAt(picture, x, 20));
  });
  expect(pixels).toEqual([blue, blue, red]);
  expect(warnings).toEqual(
    [/tint mode/, /TileSprite/].map((name): unknown => expect.stringMatching(name)),
  );
});

test.for([
  {
    hidden: ['OES_element_index_uint'],
    beside: background,
    said: [/lacks OES_element_index_uint/],
  },
  { hidden: ['EXT_shader_texture_lod', 'OES_texture_half_float_linear'], beside: blue, said: [] },
])('a GPU without $hidden', async ({ hidden, beside, said }) => {
  const pixels = await page.evaluate(
    async ([hidden, text]) => {
      const { Game, parse, pixelAt } = inPhaser;
      const game = await Game.start();
      const getExtension = game.gl.getExtension.bind(game.gl) as (name: string) => null;
      game.gl.getExtension = (name: string) => (hidden.includes(name) ? null : getExtension(name));
      // Noise that is read as 0 would dissolve all of it.
      const material = parse(`${text}\n[effects.dissolve]\namount = 0.001\nedge_width = 0`);
      game.effects.attach(game.scene.add.image(64, 64, 'red'), material);
      game.step();
      const picture = game.step();
      game.destroy();
      return [64, 73].map((x) => pixelAt(picture, x, 64));
    },
    [hidden, outline] as const,
  );
  expect(pixels).toEqual([red, beside]);
  expect(warnings).toEqual(said.map((name): unknown => expect.stringMatching(name)));
});

test('mistakes are named, and do not stop the game', async () => {
  const seen = await page.evaluate(async () => {
    const { Game, game, material, parse, createEffects, pixelAt, Phaser } = inPhaser;
    const failure = async (work: () => unknown) =>
      Promise.resolve()
        .then(work)
        .then(String, (error: Error) => error.message);
    const scene = game.clear();
    const onCanvas = await Game.boot({ type: Phaser.CANVAS });
    const gone = scene.add.image(0, 0, 'red');
    gone.destroy();
    const broken = parse(
      'effects.bad = { source = "bad.glsl", amount = 1 }',
      'void on_color(inout Pixel p) {\n  p.rgb = nothing;\n}',
    );
    const messages = [
      await failure(() => createEffects(onCanvas.scene)),
      await failure(() => createEffects(scene.game as never)),
      await failure(() => game.effects.attach(scene.add.graphics() as never, material)),
      await failure(() => game.effects.attach(gone, material)),
      await failure(() => game.effects.prepare(broken)),
    ];
    onCanvas.destroy();
    game.effects.attach(scene.add.image(20, 20, 'red'), broken);
    game.effects.attach(scene.add.image(NaN, 20, 'red'), material).set('flash.amount', 1);
    game.effects.attach(scene.add.image(64, 64, 'red'), material).set('flash.amount', 1);
    game.step();
    return { messages, pixel: pixelAt(game.step(), 64, 64) };
  });
  const named = [
    /Canvas renderer.*Phaser\.WEBGL/s,
    /not a running Phaser scene/,
    /Graphics.*Container/s,
    /destroyed/,
    /bad\.glsl:5.*nothing/s,
  ];
  expect(seen.messages).toEqual(named.map((text): unknown => expect.stringMatching(text)));
  expect(seen.pixel).toEqual(blue);
  expect(errors.splice(0)).toEqual([expect.stringMatching(/bad\.glsl:5/)]);
});

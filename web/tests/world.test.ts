import { expect, test } from 'vitest';

import { siteForTests } from './support/site';

const { page, errors, files } = await siteForTests('web/tests/pages/runtime');

test('a clip moves one actor, and its end is an event', async () => {
  const seen = await page.evaluate(() => {
    const { fx } = harness;
    const world = new fx.World();
    const material = fx.parseMaterial('use = ["die"]');
    const a = world.spawn(material, { user: 2 ** 40 + 1 });
    const b = world.spawn(material);
    world.play(a, 'die', { delay: 0.5, speed: 2 });
    world.advance(0.75);
    const amounts = [a, b].map((actor) => world.get(actor, 'dissolve.amount'));
    world.advance(0.75);
    return { a, amounts, events: world.events(), playing: world.playing(a, 'die') };
  });
  expect(seen.amounts).toEqual([0.25, 0]);
  expect(seen.events).toEqual([
    { kind: 'ended', actor: seen.a, user: 2 ** 40 + 1, clip: 'die', count: 1 },
  ]);
  expect(seen.playing).toBe(false);
});

test('a clip runs backwards past its markers, fades out, and an actor is reset', async () => {
  const seen = await page.evaluate(() => {
    const { fx } = harness;
    const world = new fx.World();
    const material = fx.parseMaterial(`use = ["die", "select"]
      clips.ice = { markers = [[0.75, "crack"]], tint.amount = { from = 0, to = 1, duration = 1 } }`);
    const actor = world.spawn(material, { user: 5 });
    const amounts = () =>
      ['tint', 'select', 'dissolve'].map((name) => world.get(actor, `${name}.amount`));
    world.play(actor, 'ice', { reverse: true });
    world.play(actor, 'select');
    world.play(actor, 'die');
    world.stop(actor, 'select', { fade: 1 });
    world.advance(0.25);
    const events = world.events();
    const first = amounts();
    world.stop(actor, { fade: 0.5 });
    world.advance(0.25);
    const second = amounts();
    world.reset(actor);
    return { actor, events, amounts: [first, second, amounts()] };
  });
  expect(seen.events).toEqual([
    { kind: 'marker', marker: 'crack', actor: seen.actor, user: 5, clip: 'ice', count: 1 },
  ]);
  expect(seen.amounts).toEqual([
    [0.75, 0.75, 0.125],
    [0.25, 0.375, 0.125],
    [0, 0, 0],
  ]);
});

test('the clocks of the world, a group and an actor multiply', async () => {
  const amounts = await page.evaluate(() => {
    const { fx } = harness;
    const world = new fx.World();
    const material = fx.parseMaterial('use = ["die"]');
    const group = { id: 7 };
    const actors = Float64Array.of(
      ...world.spawnMany(material, 3),
      ...world.spawnMany(material, 2, { group }),
    );
    world.playMany(actors, 'die');
    world.setTimeScale(0.5);
    world.setPaused(actors[1], true);
    world.hitStop(actors[2], 1);
    world.setTimeScale(group, 0.5);
    world.setTimeScale(actors[4], 3);
    world.advance(2);
    return [...actors].map((actor) => world.get(actor, 'dissolve.amount'));
  });
  expect(amounts).toEqual([0.5, 0, 0.25, 0.25, 0.75]);
});

test('values go in and come out in each shape', async () => {
  const seen = await page.evaluate(() => {
    const { fx } = harness;
    const world = new fx.World();
    const text = 'use = ["hit"]\nper_actor = ["flash.color", "flow.offset"]\n[effects.flow]';
    const [a, b] = world.spawnMany(fx.parseMaterial(text), 2);
    world.setMany(Float64Array.of(a, b), 'flow.offset', Float32Array.of(0, 0, 0.25, 0.5));
    world.set(a, 'flash.color', { r: 0.5, g: 0.25, b: 2 });
    world.setFlashLimit({ strength: 0.5 });
    world.play(b, 'hit', { set: { 'flash.color': '#f00' } });
    const values = new Float32Array(64);
    const count = world.values(b, values);
    const short = Float32Array.of(-1);
    return {
      tooShort: [world.values(b, short), short[0]],
      offset: world.get(b, 'flow.offset'),
      colors: [a, b].map((actor) => world.get(actor, 'flash.color')),
      amounts: [...values.subarray(0, 2)].sort(),
      count,
    };
  });
  expect(seen.offset).toEqual({ x: 0.25, y: 0.5 });
  expect(seen.colors).toEqual([
    { r: 0.5, g: 0.25, b: 2, a: 1 },
    { r: 1, g: 0, b: 0, a: 1 },
  ]);
  expect(seen.amounts).toEqual([0, 0.5]);
  expect(seen.tooShort).toEqual([seen.count, -1]);
  expect(seen.count).toBe(2 + 4 + 2 + 2); // Amounts, colour, offset and the seed's shift.
});

test('a saved world comes back, and survives a reloaded material', async () => {
  const amounts = await page.evaluate(() => {
    const { fx } = harness;
    const material = fx.parseMaterial('use = ["die"]');
    const first = new fx.World();
    const actor = first.spawn(material);
    first.play(actor, 'die');
    first.seek(actor, 'die', 0.5);
    const second = new fx.World();
    second.restore(first.save(), [material]);
    first.stop(actor);
    second.replaceMaterial(material, fx.parseMaterial('use = ["hit", "die"]'));
    second.advance(0.5);
    second.play(actor, 'hit');
    return [
      first.get(actor, 'dissolve.amount'),
      second.get(actor, 'dissolve.amount'),
      second.get(actor, 'flash.amount'),
    ];
  });
  expect(amounts).toEqual([0, 0.5, 1]);
});

test('a mistake throws its place, cause and cure, and changes nothing', async () => {
  const seen = await page.evaluate(async () => {
    const { fx, failure } = harness;
    const world = new fx.World();
    const material = fx.parseMaterial('use = ["hit"]');
    const [actor, gone] = world.spawnMany(material, 2);
    world.despawn(gone);
    world.spawn(material);
    const disposed = new fx.World();
    disposed.dispose();
    return {
      key: await failure(() =>
        fx.parseMaterial('\uFEFF[effects.flash]\r\ncolour = "#fff"', '史莱姆.fx.toml'),
      ),
      clip: await failure(() => world.play(actor, 'hti')),
      refused: [
        await failure(() => world.play(gone, 'hit')),
        await failure(() => world.play(NaN, 'hit')),
        await failure(() => world.set(actor, 'flash.amount', NaN)),
        await failure(() => world.advance(Infinity)),
        await failure(() => world.spawnMany(material, 1e9)),
        await failure(() => world.playMany(Float32Array.of(actor) as never, 'hit')),
        await failure(() => world.restore(Uint8Array.of(1, 2, 3))),
        await failure(() => disposed.advance(1)),
      ],
      after: [world.actorCount(), world.alive(gone), world.get(actor, 'flash.amount')],
      warnings: fx.parseMaterial('[effects.flash]\namount = 3').warnings.map(({ line }) => line),
    };
  });
  expect(seen.key).toMatch(/^史莱姆\.fx\.toml:2: .*"colour".*color/);
  expect(seen.clip).toMatch(/"hti".*hit/);
  expect(seen.refused).not.toContain('');
  expect(seen.after).toEqual([2, false, 0]);
  expect(seen.warnings).toEqual([2]);
});

test('loadMaterial fetches the files that a material names', async () => {
  const noise = (name: string): string => `[effects.dissolve]\nnoise = "${name}"`;
  files.set(
    'fx/水 #1.fx.toml',
    `${noise('../demo/art/water.png')}\n[effects.mine]\nsource = "../examples/custom-effect/sparkle.glsl"`,
  );
  files.set('fx/missing.fx.toml', noise('gone #1.png'));
  files.set('fx/damaged.fx.toml', noise('damaged.fx.toml'));
  const seen = await page.evaluate(async () => {
    const { fx, failure } = harness;
    const material = await fx.loadMaterial(`fx/${encodeURIComponent('水 #1')}.fx.toml`);
    const world = new fx.World();
    return {
      name: material.name,
      amount: world.get(world.spawn(material), 'mine.amount'),
      missing: await failure(() => fx.loadMaterial('fx/missing.fx.toml')),
      damaged: await failure(() => fx.loadMaterial('fx/damaged.fx.toml')),
    };
  });
  expect(seen).toMatchObject({ name: '水 #1.fx.toml', amount: 0 });
  expect(seen.missing).toMatch(/gone #1\.png.*404/);
  expect(seen.damaged).toMatch(/damaged\.fx\.toml.*not an image/);
  expect(errors.splice(0)).toEqual([expect.stringContaining('404')]);
});

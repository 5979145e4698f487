import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

import type { Output, Preview } from '../editor/src/engine';
import { root } from './support/browser';
import { showing } from './support/materials';
import { actorfx, readPng, temporaryFolder } from './support/native';
import {
  countChanged,
  countDifferences,
  crop,
  pixelAt,
  shown,
  type Picture,
} from './support/pictures';
import { siteForTests } from './support/site';

const { page, files } = await siteForTests('web/tests/pages/engine');
const folder = temporaryFolder();
const art = (name: string): string => join(root, 'demo/art', name);

/** Compiles the text in the editor, and saves it for the command line. */
async function useMaterial(text: string): Promise<string> {
  await page.evaluate(async (text) => {
    editor.value(await editor.engine.compile(text, 'hero.fx.toml', new Map()));
  }, text);
  writeFileSync(join(folder, 'hero.fx.toml'), text);
  return join(folder, 'hero.fx.toml');
}

function useSprite(...names: string[]): Promise<unknown> {
  return page.evaluate(async (names) => {
    const dropped = await editor.drop(...names.map((name) => `demo/art/${name}`));
    return editor.value(await editor.engine.loadSprite(names[0], dropped));
  }, names);
}

function draw(preview: Preview): Promise<Picture & { actors: number; drawCalls: number }> {
  return page.evaluate(
    (preview) => ({ ...editor.value(editor.engine.draw(preview)), ...editor.read() }),
    preview,
  );
}

/** The part left or right of the middle. */
function half(picture: Picture, side: 0 | 1): Picture {
  const width = picture.width / 2;
  return crop(picture, side * width, 0, width, picture.height);
}

test('it lists the library, and gives eases and noise', async () => {
  const seen = await page.evaluate(() => {
    const { engine, value } = editor;
    const { data } = value(
      engine.noise({ kind: 'voronoi', size: 32, cells: 3, octaves: 2, seed: 5 }),
    );
    return {
      effects: engine.effects,
      presets: engine.presets,
      eased: engine.ease('in_cubic', 0.5),
      noise: [...data],
    };
  });
  expect(seen.effects).toHaveLength(readdirSync(join(root, 'effects')).length);
  expect(seen.effects.find(({ name }) => name === 'dissolve')?.params).toContainEqual(
    expect.objectContaining({ name: 'mode', default: { choice: 'soft' }, meshChoice: 'cutout' }),
  );
  const source = readFileSync(join(root, 'presets/hit.fx.toml'), 'utf8');
  expect(seen.presets).toContainEqual({
    name: 'hit',
    help: source.split('\n')[0].slice(2),
    family: 'hits',
    source,
  });
  expect(seen.eased).toBe(0.125);
  const noise = join(folder, 'noise.png');
  actorfx(...'noise --kind voronoi --size 32 --cells 3 --octaves 2 --seed 5 -o'.split(' '), noise);
  expect(seen.noise).toEqual([...readPng(noise).data]);
});

test('it describes a material, and where each part comes from', async () => {
  const text = `use = ["hit", "die"]
    [effects.dissolve]
    noise = "art/Water.PNG"
    [clips.die]
    yoyo = true
    dissolve.amount = { keys = [[0, 0], [0.5, 1, "out_quad"]] }`;
  const info = await page.evaluate(
    async (text) =>
      editor.value(
        await editor.engine.compile(text, 'a.fx.toml', await editor.drop('demo/art/water.png')),
      ),
    text,
  );
  expect(info.files).toEqual([{ path: 'art/Water.PNG', key: 'water.png' }]);
  expect(info.views).toEqual(expect.arrayContaining(['uv', 'alpha', 'noise', 'edge']));
  expect(info.instances.find(({ name }) => name === 'dissolve')).toMatchObject({
    presets: ['die'],
    perActor: ['amount'],
    settings: { noise: { path: 'art/Water.PNG' }, edge_width: { numbers: [0.1] } },
  });
  const clip = (wanted: string) => info.clips.find(({ name }) => name === wanted);
  expect(clip('hit')).toMatchObject({ preset: 'hit', length: 0.2, loops: 1 });
  expect(clip('die')).not.toHaveProperty('preset');
  expect(clip('die')?.tracks[0].keys[1]).toEqual({ time: 0.5, value: [1], ease: 'out_quad' });
});

test('every effect compiles with its sliders at their left ends', async () => {
  const failures = await page.evaluate(async () => {
    const { engine } = editor;
    const outcomes = engine.effects.map(({ name, params }) => {
      const lines = params.flatMap((p) => (p.type === 'number' ? [`${p.name} = ${p.min}`] : []));
      return engine.compile([`[effects.${name}]`, ...lines].join('\n'), 'a.fx.toml', new Map());
    });
    return (await Promise.all(outcomes)).flatMap((outcome) => (outcome.ok ? [] : [outcome.error]));
  });
  expect(failures).toEqual([]);
});

test('a bad file is reported at its line, and the last good picture stays', async () => {
  await useSprite('knight.png');
  await useMaterial('use = ["die"]');
  const preview: Preview = { mode: 'sprite', clip: 'die', time: 1 };
  const before = await draw(preview);
  const flash = readFileSync(join(root, 'effects/flash.glsl'), 'utf8').trimEnd();
  files.set('mine.glsl', flash.replace(/\}$/, 'p = nonsense;\n}'));
  files.set('cut.png', readFileSync(art('slime.png')).subarray(0, 40));
  files.set('cut.glb', readFileSync(art('toadstool.glb')).subarray(0, 400));
  const errors = await page.evaluate(async () => {
    const { engine } = editor;
    const dropped = await editor.drop('mine.glsl', 'cut.png', 'cut.glb', 'demo/art/mage-idle.json');
    const outcomes = await Promise.all([
      engine.compile('\n[effects.flsh]', 'a.fx.toml', dropped),
      engine.compile('[effects.mine]\nsource = "mine.glsl"', 'a.fx.toml', dropped),
      engine.loadSprite('cut.png', dropped),
      engine.loadSprite('mage-idle.json', dropped),
      engine.loadModel('cut.glb', dropped),
    ]);
    return outcomes.map((outcome) =>
      outcome.ok ? 'accepted' : `${outcome.error.file}:${outcome.error.line}`,
    );
  });
  expect(errors).toEqual([
    'a.fx.toml:2',
    `mine.glsl:${flash.split('\n').length}`,
    'cut.png:0',
    'mage-idle.json:0',
    'cut.glb:0',
  ]);
  expect(countChanged(await draw(preview), before)).toBe(0);
});

test.each(['sprite', 'stage'] as const)(
  'the %s preview changes the actor and not the bystander',
  async (mode) => {
    await useSprite('knight.png');
    await useMaterial('use = ["die"]');
    const still = { mode, orbit: { yaw: 0, pitch: 10 } };
    const idle = await draw({ ...still, time: 0 });
    const dying = await draw({ ...still, clip: 'die', time: 1 });
    expect(countChanged(half(dying, 0), half(idle, 0))).toBeGreaterThan(2000);
    // On the stage, the actor's shadow and bloom reach a little way across.
    expect(countChanged(half(dying, 1), half(idle, 1))).toBeLessThanOrEqual(
      mode === 'stage' ? 1000 : 0,
    );
    await page.evaluate(() =>
      editor.loseAndRestore(() => editor.value(editor.engine.draw({ mode: 'stage', time: 0 }))),
    );
    expect(countChanged(await draw({ ...still, clip: 'die', time: 1 }), dying)).toBe(0);
  },
);

test('a crowd is one draw, and a pixel can be read out', async () => {
  await useSprite('mage.png');
  await useMaterial('use = ["hit"]');
  const crowd = await draw({ mode: 'crowd', clip: 'hit', time: 0.1, background: '#ff000080' });
  expect(crowd).toMatchObject({ actors: 1000, drawCalls: 1 });
  expect(await page.evaluate(() => editor.engine.pixel(0, 0))).toEqual([255, 0, 0, 128]);
  const thumbnails = await page.evaluate(() =>
    editor
      .value(editor.engine.thumbnails('use = ["die"]', { clip: 'die' }, 48, 4))
      .map(({ data }) => data.reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte : 0), 0)),
  );
  expect(thumbnails).toEqual([...new Set(thumbnails)].sort((a, b) => b - a));
});

test('a plist gives the frames of its own keys, in order', async () => {
  const frame = (name: string, x: number): string =>
    `<key>${name}</key><dict><key>frame</key><string>{{${x},0},{16,32}}</string><key>offset</key><string>{0,0}</string>
     <key>rotated</key><false/><key>sourceSize</key><string>{16,32}</string></dict>`;
  files.set(
    'MAGE.PLIST',
    `\uFEFF<?xml version="1.0"?><plist><dict><key>frames</key><dict>${frame('右 &amp; "b"', 16)}${frame('1', 0)}</dict>
     <key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>mage.png</string></dict></dict></plist>`,
  );
  const seen = await page.evaluate(async () => {
    const { engine, value } = editor;
    const { frames } = value(
      await engine.loadSprite('MAGE.PLIST', await editor.drop('MAGE.PLIST', 'demo/art/mage.png')),
    );
    const [image] = value(await engine.sheet({ name: 'frame', frame: frames[0].name })).files;
    return { names: frames.map(({ name }) => name), png: image.bytes };
  });
  expect(seen.names).toEqual(['右 & "b"', '1']);
  expect(pixelAt(readPng(seen.png), 1, 20)).toEqual(pixelAt(readPng(art('mage.png')), 17, 20));
});

test('animated images, XML and numbered files are read as on the command line', async () => {
  const sample = (name: string): string => `tests/fixtures/formats/${name}`;
  const still = readFileSync(art('mage.png'));
  for (const name of ['a.png', 'walk1.png', 'walk2.png']) {
    files.set(name, still);
    writeFileSync(join(folder, name), still);
  }
  const samples = ['blink.gif', 'blink.webp', 'blink.png', 'sparrow.xml', 'binary.plist'];
  for (const name of samples) {
    writeFileSync(join(folder, name), readFileSync(join(root, sample(name))));
  }
  await useMaterial('');
  const seen = await page.evaluate(
    async (paths) => {
      const { engine, value } = editor;
      const dropped = await editor.drop(...paths, 'a.png', 'walk1.png', 'walk2.png');
      const sheets = [];
      for (const { path } of value(await engine.sortInputs(dropped))) {
        value(await engine.loadSprite(path, dropped));
        sheets.push({ path, output: value(await engine.sheet({ name: 'read', fps: 10 })) });
      }
      return sheets;
    },
    samples.map(sample),
  );
  expect(seen.map(({ path }) => path)).toEqual([...samples.sort(), 'walk%d.png']);
  for (const { path, output } of seen) {
    expect(compareSheet(output, join(folder, path), '--fps', '10'), path).toBe(0);
  }
});

/** Returns the share of its pixels that are more than 2 from the command line's, edges aside. */
function compareSheet({ files: [image, json] }: Output, ...options: string[]): number {
  actorfx('render', ...options, '-o', join(folder, image.path));
  expect(Buffer.from(json.bytes).toString()).toBe(readFileSync(join(folder, json.path), 'utf8'));
  const native = shown(readPng(join(folder, image.path)));
  const { smooth } = countDifferences(shown(readPng(image.bytes)), native, 2);
  return smooth / (native.width * native.height);
}

test("a sheet of an atlas is the command line's", async () => {
  await useSprite('mage-idle.json', 'mage-idle.png');
  const material = await useMaterial('use = ["burn"]\npixel_art = true');
  const sheet = await page.evaluate(async () =>
    editor.value(
      await editor.engine.sheet({
        name: 'mage',
        clip: 'burn',
        animation: 'idle',
        fps: 5,
        scale: 2,
      }),
    ),
  );
  const share = compareSheet(
    sheet,
    art('mage-idle.json'),
    '--material',
    material,
    ...'--play burn --animation idle --fps 5 --scale 2'.split(' '),
  );
  expect(share).toBe(0);
});

const meshEffects = await page.evaluate(() =>
  editor.engine.effects.filter(({ targets }) => targets.includes('mesh')).map(({ name }) => name),
);

test.each(meshEffects)("a sheet of a model under %s is the command line's", async (effect) => {
  const material = await useMaterial(showing(effect));
  const sheet = await page.evaluate(async () => {
    const { engine, value } = editor;
    value(await engine.loadModel('toadstool.glb', await editor.drop('demo/art/toadstool.glb')));
    const pace = { animation: 'walk', fps: 8, duration: 0.25, scale: 0.25 };
    return value(await engine.sheet({ name: 'toadstool', target: 'mesh', clip: 'show', ...pace }));
  });
  const share = compareSheet(
    sheet,
    art('toadstool.glb'),
    '--material',
    material,
    ...'--play show --animation walk --fps 8 --duration 0.25 --scale 0.25'.split(' '),
  );
  // Where two parts of like colour meet, the edge is too faint to be known as one.
  expect(share).toBeLessThan(0.001);
});

test('an export passes its warnings on', async () => {
  await useMaterial('[effects.motes]');
  const { warnings } = await page.evaluate(async () =>
    editor.value(await editor.engine.exportCocos('mesh')),
  );
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('pieces')]);
});

test("the Cocos export is the command line's", async () => {
  const material = await useMaterial('use = ["hit", "die"]');
  const { files: exported } = await page.evaluate(async () =>
    editor.value(await editor.engine.exportCocos('sprite')),
  );
  const native = join(folder, 'cocos');
  actorfx('export', 'cocos', material, '-o', native);
  expect(exported.map(({ path }) => path)).toContain('hero.effect');
  for (const { path, bytes } of exported) {
    const content = (file: Buffer): Buffer =>
      path.endsWith('.png') ? Buffer.from(readPng(file).data) : file;
    expect(
      content(Buffer.from(bytes)).equals(content(readFileSync(join(native, path)))),
      path,
    ).toBe(true);
  }
});

import { readFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { launchBrowser, openSite } from '../../tests/support/browser';
import type { Preview } from '../src/engine';
import { png } from './editor-page';

const browser = await launchBrowser();
const site = await openSite(browser, 'web/editor/tests/state-page');
const { page } = site;
afterAll(async () => {
  await browser.close();
  expect(site.errors).toEqual([]);
});

const image = (red: number, width = 80, height = 80) => [
  ...png(width, height, () => [red, 0, 0, 255]),
];
const effect = (body = 'p.alpha *= 1.0 - amount;', head = '') =>
  `/* actorfx\nformat = 1\n${head}*/\nvoid on_color(inout Pixel p) {\n  ${body}\n}\n`;
const atlas = (name: string) =>
  JSON.stringify({
    frames: [{ filename: 'a', frame: { x: 0, y: 0, w: 70, h: 70 } }],
    meta: { image: name },
  });

type Contents = Parameters<typeof ed.open>[0];
const open = (files: Contents, options = {}, tab = page) =>
  tab.evaluate(([files, options]) => ed.open(files, options), [files, options] as const);
const write = (text: string, tab = page) => tab.evaluate((text) => ed.write(text), text);
const press = (label: string) => page.evaluate((label) => ed.press(label), label);
const said = (tab = page) => tab.evaluate(() => ed.said());
const project = (tab = page) =>
  tab.evaluate(() => {
    const { files, ...rest } = ed.project();
    return {
      ...rest,
      files: Object.fromEntries(
        [...files].map(([path, bytes]) => [path, bytes.length < 5000 ? [...bytes] : []]),
      ),
    };
  });
const saved = async (withActor = false): Promise<Contents> =>
  Object.fromEntries(
    await page.evaluate(
      (withActor) =>
        [...ed.savedFiles(ed.getState(), withActor)].map(([path, bytes]) => [path, [...bytes]]),
      withActor,
    ),
  );
const roles = () => page.evaluate(() => Object.fromEntries(ed.rolesOf(ed.getState())));
const problem = () => page.evaluate(() => ed.problemOf(ed.getState())?.message);

async function ready(tab: Page): Promise<Page> {
  await tab.waitForSelector('body[data-ready]', { state: 'attached' });
  return tab;
}
const reload = async (tab = page) => (await tab.reload()) && ready(tab);

beforeEach(() => page.evaluate(() => ed.reset()));

describe('no work is lost', () => {
  test('a material with an error keeps its files and controls, saved or reloaded', async () => {
    const text = '[effects.dissolve]\nnoise = "n.png"\n[effects.mine]\nsource = "mine.glsl"\n';
    await open({ 'a.fx.toml': text, 'n.png': image(1), 'mine.glsl': effect() });
    await write(`${text}[oops`);
    await reload();
    expect(Object.keys(await saved())).toEqual(['a.fx.toml', 'n.png', 'mine.glsl']);
    expect(await roles()).toMatchObject({
      'n.png': 'In the material',
      'mine.glsl': 'In the material',
    });
    expect(await page.evaluate(() => ed.getState().info?.instances.length)).toBe(2);
    expect(await problem()).toMatch(/^a\.fx\.toml:5: /);
    await write(text.replace('"n.png"', '"n.png'));
    expect(Object.keys(await saved())).toContain('n.png');
  });

  test('an image in a table is a texture, not the sprite', async () => {
    const text = 'effects.dissolve.noise = { path = "packed.png", channel = "g" }';
    await open({ 'a.fx.toml': text, 'packed.png': image(1) });
    expect((await project()).sprite).toBe('knight.png');
    expect(await saved()).toMatchObject({ 'packed.png': image(1) });
  });

  test('a material opens as another project, also one that waited for its image', async () => {
    await write('# mine');
    await open({ 'b.fx.toml': 'effects.dissolve.noise = "art/late.png"' });
    expect(await said()).toMatch(/Drop art\/late\.png in/);
    await write('# mine, and more');
    await open({ 'late.png': image(2) });
    expect(await project()).toMatchObject({
      name: 'b',
      sprite: 'knight.png',
      files: { 'art/late.png': image(2) },
    });
    await press('Go back');
    expect((await project()).text).toBe('# mine, and more');
    await page.evaluate(() => ed.undoStep());
    expect((await project()).text).toBe('# mine');
  });

  test('a pasted image replaces none, and an opened one says that it does', async () => {
    await open({ 'image.png': image(1) }, { keepsBoth: true });
    await open({ 'image.png': image(2) }, { keepsBoth: true });
    expect(await project()).toMatchObject({
      sprite: 'image-2.png',
      files: { 'image.png': image(1), 'image-2.png': image(2) },
    });
    await open({ 'IMAGE.png': image(3) });
    expect(await said()).toMatch(/Replaced image\.png/);
    await press('Undo');
    expect((await project()).files['image.png']).toEqual(image(1));
  });

  test('files keep their folders, and one file does not stand for two', async () => {
    const text = '[effects.dissolve]\nnoise = "fire/noise.png"\nnoise2 = "ice/noise.png"\n';
    const wanted = { 'fire/noise.png': image(1), 'ice/noise.png': image(2) };
    await open({
      'fx/a.fx.toml': text,
      'fx/fire/noise.png': image(1),
      'fx/ice/noise.png': image(2),
    });
    expect(await saved()).toMatchObject(wanted);
    await page.evaluate(() => ed.reset());
    await open({ 'a.fx.toml': text, 'noise.png': image(1) });
    expect(await said()).toMatch(/Drop ice\/noise\.png in/);
    await open({ 'noise.png': image(2) });
    expect(await saved()).toMatchObject(wanted);
  });

  test("a model's texture and buffer are in use", async () => {
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri: 'Textures/skin.png' }],
      accessors: ['VEC3', 'VEC2'].map((type) => ({
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type,
      })),
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: 'm.bin', byteLength: 36 }],
    };
    const corners = [...new Uint8Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer)];
    await open({ 'm.gltf': JSON.stringify(gltf), 'm.bin': corners, 'skin.png': image(1) });
    expect(await roles()).toMatchObject({
      'm.gltf': 'Model',
      'skin.png': 'In the model',
      'knight.png': 'Sprite',
    });
  });

  test('a zip with the sprite opens as it was', async () => {
    await open({ 'art/strip.png': image(1, 240) });
    await press('Cut it');
    const files = await saved(true);
    await page.evaluate(() => ed.reset());
    const zip = zipSync(
      Object.fromEntries(
        Object.entries(files).map(([path, bytes]) => [path, Uint8Array.from(bytes as number[])]),
      ),
    );
    expect(Object.keys(unzipSync(zip))).toContain('art/strip.png');
    await open({ 'hero.zip': [...zip] });
    expect(await project()).toMatchObject({
      sprite: 'art/strip.png',
      grid: { width: 80, height: 80 },
    });
  });

  test('what is removed is named, and undo turns to the clip and the code that it changes', async () => {
    await write('use = ["hit", "die"]');
    const seen = await page.evaluate(() => {
      const clip = () => ed.clipOf(ed.getState())?.name;
      ed.deleteEffect('flash');
      const removed = ed.said();
      ed.playClip('hit');
      ed.nameClip('hit', 'ouch');
      const names = [clip(), (ed.undoStep(), clip()), (ed.redoStep(), clip())];
      ed.addCustomEffect();
      ed.commit({
        ...ed.project(),
        files: new Map(ed.project().files).set('custom.glsl', new Uint8Array()),
      });
      ed.showCode(undefined);
      ed.undoStep();
      return { removed, names, tab: ed.getState().codeFile, later: ed.said() };
    });
    expect(seen).toEqual({
      removed: 'Removed Flash. Its tracks went with it, from hit.',
      names: ['ouch', 'hit', 'ouch'],
      tab: 'custom.glsl',
      later: '',
    });
  });
});

describe('in a browser with more than one tab', async () => {
  const context = await browser.newContext();
  await context.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    const contentType = path.endsWith('.js') ? 'text/javascript' : 'text/html';
    return route.fulfill({ contentType, body: Buffer.from(site.files.get(path) ?? '') });
  });
  const first = await context.newPage();

  test("the first release's stored work opens whole, and once", async () => {
    const stored = JSON.parse(
      readFileSync(new URL('fixtures/stored-1.0.json', import.meta.url), 'utf8'),
    );
    const files = Object.fromEntries(
      Object.entries<string>(stored.files).map(([path, text]) => [
        path,
        [...Buffer.from(text, 'base64')],
      ]),
    );
    await first.goto('http://localhost/blank');
    await first.evaluate(
      async ([items, files]) => {
        Object.assign(localStorage, items);
        const request = indexedDB.open('actorfx-editor-1');
        request.onupgradeneeded = () => {
          const entries = Object.entries(files).map(
            ([path, bytes]) => [path, Uint8Array.from(bytes)] as const,
          );
          request.result.createObjectStore('files').put(new Map(entries), 'files');
        };
        await new Promise((resolve) => (request.onsuccess = resolve));
      },
      [stored.localStorage, files] as const,
    );
    await first.goto('http://localhost/index.html');
    await reload(await ready(first));
    const wanted = JSON.parse(stored.localStorage['actorfx-editor-1']);
    expect(await project(first)).toMatchObject({ ...wanted.project, files });
    expect(
      await first.evaluate(() => {
        const { settings, spriteInfo } = ed.getState();
        const problem = ed.problemOf(ed.getState());
        return {
          settings,
          frames: spriteInfo?.frames.length,
          problem,
          count: ed.listRecords().length,
        };
      }),
    ).toMatchObject({ settings: wanted.settings, frames: 3, problem: undefined, count: 1 });
  });

  test('each keeps its own text and files', async () => {
    const second = await context.newPage();
    await second.goto('http://localhost/index.html');
    await open({ 'b.png': image(9) }, {}, await ready(second));
    expect(await said(second)).toMatch(/works on a copy/);
    await write('# first', first);
    const [a, b] = [await project(await reload(first)), await project(await reload(second))];
    expect([a.text, a.sprite, 'b.png' in a.files]).toEqual(['# first', 'walk strip.png', false]);
    expect([b.text.split('\n')[0], b.sprite]).toEqual(['# Kept by the first release.', 'b.png']);
    await context.close();
  });
});

describe('it shows what was asked', () => {
  test('a descriptor is not cut against an older image of that name, unless told to', async () => {
    await open({ 'a.json': atlas('slime.png') });
    expect(await said()).toMatch(/Drop slime\.png in/);
    await open({ 'slime.png': image(1) });
    expect(await project()).toMatchObject({ sprite: 'a.json', files: { 'slime.png': image(1) } });
    await open({ 'ime.png': image(2) });
    expect((await project()).sprite).toBe('ime.png');
    await open({ 'b.json': atlas('knight.png') });
    await press('Use the one that is here');
    expect((await project()).sprite).toBe('b.json');
    expect(await said()).toMatch(/It uses knight\.png, opened earlier/);
  });

  test.each([
    ['walk%d.png', { 'walk0.png': image(1), 'walk1.png': image(2) }],
    [
      'a.xml',
      {
        'a.xml': `<TextureAtlas imagePath="p.png">${['a0', 'a1'].map((name) => `<SubTexture name="${name}" x="0" y="0" width="70" height="70"/>`).join('')}</TextureAtlas>`,
        'p.png': image(1),
        'package.json': '{"name": "game"}',
      },
    ],
    [
      'a.atlas.txt',
      {
        'a.atlas.txt':
          'p.png\nsize:80,80\nhead\nbounds:0,0,70,70\n\nq.png\nsize:80,80\nfoot\nbounds:0,0,70,70\n',
        'p.png': image(1),
        'q.png': image(2),
      },
    ],
  ])(
    '%s opens as a sprite of two frames, and is saved with all that it reads',
    async (sprite, files) => {
      await open(files);
      expect((await project()).sprite).toBe(sprite);
      expect(await page.evaluate(() => ed.getState().spriteInfo?.frames.length)).toBe(2);
      const wanted = Object.keys(files).filter((name) => name !== 'package.json');
      expect(Object.keys(await saved(true))).toEqual([
        'hero.fx.toml',
        ...wanted,
        'actorfx-editor.json',
      ]);
    },
  );

  test('a sprite that cannot be shown is not baked, and its message goes with its cause', async () => {
    await page.evaluate(async () => {
      ed.commit({ ...ed.project(), grid: { width: 999, height: 999 } });
      await ed.exportSheet({ name: 'a' });
    });
    expect(await said()).toMatch(/^Nothing was exported/);
    await page.evaluate(() => (ed.undoStep(), ed.rest()));
    expect([await said(), await problem()]).toEqual(['', undefined]);
  });

  test('every file that is not put to use is named', async () => {
    await open({
      'a.png': image(1),
      'b.png': image(2),
      'a.fx.toml': '',
      'b.fx.toml': '',
      'c.psd': '',
    });
    expect(await said()).toMatch(
      /b\.png: under Files.*b\.fx\.toml: not opened.*c\.psd: not a kind/,
    );
  });

  test("a JPEG's pixels are taken as stored, whatever its EXIF says", async () => {
    const jpeg = await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(90, 70);
      canvas.getContext('2d');
      return [
        ...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer()),
      ];
    });
    const quarterTurn = Buffer.from(
      'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
      'hex',
    );
    await open({ 'photo.jpg': [0xff, 0xd8, ...quarterTurn, ...jpeg.slice(2)] });
    expect(await page.evaluate(() => ed.getState().spriteInfo?.frames[0])).toMatchObject({
      width: 90,
      height: 70,
    });
  });

  test.each([
    ['', /^mine\.glsl:6: .*has no reach/],
    ['reach = 4\n', /^mine\.glsl:7: a mesh has no fx_distance/],
  ])('fx_distance is blamed on its line, with "%s"', async (reach, wanted) => {
    const head = `targets = ["sprite", "mesh"]\n${reach}`;
    await open({ 'mine.glsl': effect('p.alpha = fx_distance(p.uv).x;', head) });
    await press('Open it anyway');
    expect(await problem()).toMatch(wanted);
  });

  test.each([
    ['use = ["burn"]', 'burn.edge_color', 'edge_ramp'],
    ['effects.dissolve = {}', 'dissolve.edge_color', undefined],
    ['effects.dissolve = {}', 'dissolve.direction', ''],
    ['use = ["strike"]', 'strike.point', ''],
    [
      'use = ["burn"]\neffects.glow.color = { follow = "burn.edge_color" }',
      'burn.edge_color',
      undefined,
    ],
    ['effects.flow = {}', 'flow.amount', 'velocity'],
    ['clips.a.flow.offset = [1, 0]', 'flow.amount', undefined],
    // The knight is 192 texels square.
    ['effects.outline = { width = 4, limit = 0.02 }', 'outline.width', 'limit'],
    ['effects.outline = { width = 3, limit = 0.02 }', 'outline.width', undefined],
  ])('with %s, %s is overruled by %s', async (text, name, decider) => {
    await write(text);
    const [instance, param] = name.split('.');
    expect(
      await page.evaluate((ref) => ed.ignoredFor(ed.getState(), ref), { instance, param }),
    ).toBe(decider);
  });

  test("a user's effect says when it is ignored, and a wrong name there is an error", async () => {
    const declared = (name: string) =>
      effect(
        undefined,
        `[params]\non = { type = "toggle" }\nk = { type = "number", ignored_when = ['!${name}'] }\n`,
      );
    await open({ 'mine.glsl': declared('on') });
    expect(
      await page.evaluate(() => ed.ignoredFor(ed.getState(), { instance: 'mine', param: 'k' })),
    ).toBe('on');
    await open({ 'mine.glsl': declared('no') });
    expect(await said()).toMatch(/mine\.glsl:5: .*unknown name/);
  });

  test("a sprite's own animation runs on while a short clip loops", async () => {
    await write('use = ["hit"]');
    const preview = await page.evaluate(() => {
      ed.replay();
      Array.from({ length: 20 }, () => ed.tick(0.1));
      return ed.previewOf(ed.getState());
    });
    expect(preview.time).toBeLessThan(0.75);
    expect(preview.poseTime).toBeCloseTo(2, 6);
  });

  test('a click aims the clip in the preview, and leaves the material alone', async () => {
    await write('use = ["strike"]');
    const text = await page.evaluate(
      () => (ed.replay({ x: 0.25, y: 0.75 }), ed.previewText(ed.getState())),
    );
    expect(text).toBe('use = ["strike"]\n\n[effects.strike]\ncenter = [0.25, 0.75]\n');
    expect((await project()).text).toBe('use = ["strike"]');
  });
});

describe('the preview', () => {
  /** The pixel at a share of the actor's frame, and where that frame is. */
  const look = (preview: Partial<Preview>, x = 0.5, y = 0.5) =>
    page.evaluate(
      ([preview, x, y]) => {
        const drawn = ed.engine.draw({
          ...ed.previewOf(ed.getState()),
          bystander: false,
          ...preview,
        });
        const [from, to] = drawn.ok ? drawn.value.corners : [];
        return {
          from,
          to,
          pixel: ed.engine.pixel(from.x + (to.x - from.x) * x, from.y + (to.y - from.y) * y),
        };
      },
      [preview, x, y] as const,
    );

  test('blends, moves, flips and pans', async () => {
    await write('');
    await open({ 'red.png': image(100) });
    const on = { background: '#80ff00', zoom: 1 };
    expect((await look({ ...on, blend: 'add' })).pixel).toEqual([228, 255, 0, 255]);
    expect((await look({ ...on, blend: 'multiply' })).pixel).toEqual([50, 0, 0, 255]);
    // The canvas is 300 by 150.
    expect(await look({ zoom: 1, shift: 1, flipped: true })).toEqual({
      from: { x: 270, y: 35 },
      to: { x: 190, y: 115 },
      pixel: [100, 0, 0, 255],
    });
    const stage = { mode: 'stage', shape: 'cube' } as const;
    const [still, panned] = [await look(stage), await look({ ...stage, pan: { x: 90, y: 10 } })];
    expect(panned.from.x - still.from.x).toBeCloseTo(90, 2);
    expect(panned.from.y - still.from.y).toBeCloseTo(10, 2);
    expect(panned.pixel[2]).toBeGreaterThan(panned.pixel[0] + 50);
  });

  test('shows an actor of many parts as one', async () => {
    await write('effects.flash = { amount = 1, color = "#00ff00" }');
    await page.evaluate(() => ed.configure({ inParts: true }));
    const [helmet, shield, beside] = [
      await look({}, 0.5, 0.3),
      await look({}, 0.35, 0.7),
      await look({}, 0.95, 0.9),
    ];
    expect([helmet.pixel, shield.pixel, beside.pixel[3]]).toEqual([
      [0, 255, 0, 255],
      [0, 255, 0, 255],
      0,
    ]);
  });
});

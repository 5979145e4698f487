import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, afterEach, expect, test } from 'vitest';
import { launchBrowser, root } from '../../tests/support/browser';
import { actorfx, readPng, temporaryFolder } from '../../tests/support/native';
import { countChanged, countDifferences, pixelAt, shown } from '../../tests/support/pictures';
import { EditorPage, type FileContents, png } from './editor-page';

const browser = await launchBrowser();
afterAll(() => browser.close());

const folder = temporaryFolder();
const at = (name: string) => join(folder, name);

function write(files: FileContents): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  }
}

const side = 96;
const disc = png(side, side, (x, y) => [
  2 * x,
  2 * y,
  160,
  Math.hypot(x - 47.5, y - 47.5) < 44 ? 255 : 0,
]);
const waves = png(64, 64, (x, y) => {
  const grey = Math.round(
    127.5 + 63 * (Math.sin((x * Math.PI) / 16) + Math.cos((y * Math.PI) / 32)),
  );
  return [grey, grey, grey, 255];
});
const material = `# My own notes.
[effects.dissolve]
edge_width = 0.1  # thin

[clips.die]
dissolve.amount = { from = 0, to = 1, duration = 2 }
`;

let editor: EditorPage;
afterEach(async () => {
  await editor.page.close();
  expect(editor.faults).toEqual([]);
});

const poll = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000 });
const code = () => poll(() => editor.code());
const message = () => poll(() => editor.messages.innerText());
const press = async (...keys: string[]) => {
  for (const key of keys) {
    await editor.page.keyboard.press(key);
  }
};

/** The disc alone, at actual size on black, with the material above and its code showing. */
async function openDisc(): Promise<void> {
  editor = await EditorPage.open(browser);
  await press('c', 'b');
  await editor.drop({ 'disc.png': disc, 'slime.fx.toml': material });
  await code().toBe(material);
  await editor.button('Pause').click();
  await editor.button('Background').click();
  await editor.page.getByText('Black', { exact: true }).click();
  await press('Escape');
  await editor.page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('0', 'Home');
}

test('it opens playing beside a bystander, and has a stage, a crowd and a gallery', async () => {
  editor = await EditorPage.open(browser, { reducedMotion: 'no-preference' });
  const { page } = editor;
  const statistics = () => poll(() => page.getByLabel('Statistics').innerText());
  await statistics().toMatch(/^2 actors\s+1 draw\s.*ms a frame$/s);
  await poll(async () =>
    Number(await editor.slider('Playhead').getAttribute('aria-valuenow')),
  ).toBeGreaterThan(0);

  await press(' ', 'Home');
  const whole = await editor.screen(600, 300);
  await editor.drag(editor.slider('Playhead'), editor.slider('Playhead'), 0.3);
  const burning = await editor.screen(600, 300);
  const changedColumns = [...Array(600).keys()].filter(
    (x) => String(pixelAt(whole, x, 150)) !== String(pixelAt(burning, x, 150)),
  );
  expect(changedColumns.length).toBeGreaterThan(50);
  expect(Math.max(...changedColumns), 'the bystander, on the right').toBeLessThan(300);

  await page.getByRole('searchbox').fill('ice creeps');
  await page.getByRole('row', { name: 'Freeze' }).click();
  await page.getByRole('radio', { name: 'freeze' }).waitFor({ state: 'attached' });
  await editor.picture.focus();
  await press('End', '3');
  await statistics().toMatch(/^1,000 actors\s+1 draw\s/);
  await press('2');
  await statistics().toMatch(/^2 actors/);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual(['']);
});

test('what is saved after a drop, a slider, a scrub and an undo renders to the pixels on the screen', async () => {
  await openDisc();
  const { page } = editor;
  await editor.drop({ 'waves.png': waves }, page.locator('[data-slot="dissolve.noise"]'));
  await code().toContain('noise = "waves.png"');

  const row = page.getByRole('group', { name: 'dissolve.edge_width' }).first();
  await editor.drag(row.locator('.thumb'), row.locator('.track'), 0.3);
  await code().toContain('edge_width = 0.3  # thin');
  await editor.drag(editor.slider('Playhead'), editor.slider('Playhead'), 0.45);
  const time = (await editor.slider('Playhead').getAttribute('aria-valuenow')) ?? '';
  expect(Number(time)).toBeCloseTo(1, 1);

  await editor.drag(row.locator('.thumb'), row.locator('.track'), 0.8);
  await code().toContain('edge_width = 0.8  # thin');
  const undone = await editor.screen(side, side);
  await press('Control+z');
  const saved = await editor.download(() => press('Control+s'));
  expect(Object.keys(saved)).toEqual(['slime.fx.toml', 'waves.png']);
  expect(Buffer.from(saved['slime.fx.toml']).toString()).toBe(
    material.replace('0.1  # thin', '0.3  # thin\nnoise = "waves.png"'),
  );
  await editor.button('Dismiss').click();

  write({ ...saved, 'disc.png': disc });
  const render = ['render', at('disc.png'), '--material', at('slime.fx.toml'), '--play', 'die'];
  actorfx(...render, '--time', time, '--background', '#000', '-o', at('still.png'));
  const native = readPng(at('still.png'));
  expect(countDifferences(await editor.screen(side, side), native, 2)).toEqual({
    smooth: 0,
    onHardEdges: 0,
  });
  expect(countChanged(undone, native), 'the step that was undone').toBeGreaterThan(1000);

  await editor.choose('Export', 'Sprite sheet');
  await editor.field('Frame rate value').fill('4');
  const sheet = await editor.download(() => editor.button('Download').click());
  actorfx(...render, '--fps', '4', '-o', at('slime-die.png'));
  expect(Buffer.from(sheet['slime-die.json']).toString()).toBe(
    readFileSync(at('slime-die.json'), 'utf8'),
  );
  expect(
    countDifferences(readPng(sheet['slime-die.png']), readPng(at('slime-die.png')), 2).smooth,
  ).toBe(0);

  await editor.choose('Export', 'Bake for an engine');
  await editor.button('Engine').click();
  await page.getByRole('option', { name: 'Phaser' }).click();
  await editor.field('Seconds of die').fill('0,5');
  await editor.field('Frame rate value').fill('4');
  await editor.button('Direction of die').click();
  await page.getByRole('option', { name: 'Both ways' }).click();
  await editor.field('Seed').fill('4000000000');
  const baked = await editor.download(() => editor.button('Download').click());
  const options = [
    '--clip',
    'die:0.5',
    'die:0.5:reverse',
    '--seed',
    '4000000000',
    '--fps',
    '4',
    '--for',
    'phaser',
    '-o',
    at('baked'),
  ];
  actorfx('bake', at('disc.png'), '--material', at('slime.fx.toml'), ...options);
  expect(Buffer.from(baked['disc.json']).toString()).toBe(
    readFileSync(at('baked/disc.json'), 'utf8'),
  );
  expect(
    countDifferences(readPng(baked['disc.png']), readPng(at('baked/disc.png')), 2).smooth,
  ).toBe(0);

  const cocos = await editor.download(() => editor.choose('Export', 'Cocos Creator, for sprites'));
  actorfx('export', 'cocos', at('slime.fx.toml'), '-o', at('cocos'));
  const exported = readdirSync(at('cocos'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(at('cocos'), join(entry.path, entry.name)));
  expect(Object.keys(cocos).sort()).toEqual(exported.sort());
  for (const name of exported) {
    const content = (bytes: Uint8Array) =>
      name.endsWith('.png') ? readPng(bytes) : Buffer.from(bytes).toString();
    expect(content(cocos[name]), name).toEqual(content(readFileSync(at(`cocos/${name}`))));
  }
});

test('a model is baked with the chosen animations and scale, as by the command line', async () => {
  editor = await EditorPage.open(browser);
  const { page } = editor;
  const model = join(root, 'demo/art/toadstool.glb');
  write({ 'a.fx.toml': material });
  await editor.drop({ 'a.fx.toml': material, 'toadstool.glb': readFileSync(model) });
  await page.getByRole('button', { name: 'Model' }).first().waitFor();
  await editor.button('Pause').click();
  await editor.choose('Export', 'Bake for an engine');
  await page.getByRole('switch', { name: 'Animation wave' }).press('Space');
  await page.getByRole('switch', { name: 'One scale for all models' }).press('Space');
  await editor.field('Pixels per unit').fill('20');
  await editor.button('Direction of die').click();
  await page.getByRole('option', { name: 'Backwards' }).click();
  await editor.field('Frame rate value').fill('2');
  const baked = await editor.download(() => editor.button('Download').click());
  const options =
    '--clip die:reverse --fps 2 --pixels-per-unit 20 --animation idle --model-animations wave';
  actorfx('bake', model, '--material', at('a.fx.toml'), '-o', at('model'), ...options.split(' '));
  expect(Buffer.from(baked['toadstool.json']).toString()).toBe(
    readFileSync(at('model/toadstool.json'), 'utf8'),
  );
  const [ours, native] = [baked['toadstool.png'], at('model/toadstool.png')].map((sheet) =>
    shown(readPng(sheet)),
  );
  expect(countDifferences(ours, native, 2).smooth).toBe(0);

  // The bake's programs are gone now. A WebGL warning from the next picture would be a fault.
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await editor.picture.press('End');
  await editor.screen(side, side);
});

test('bad files and bad text lose nothing, and the work survives a reload', async () => {
  await openDisc();
  const { page } = editor;
  const before = await editor.screen(side, side);
  const badDrops: [FileContents, RegExp][] = [
    [{ 'disc.png': disc.subarray(0, 40) }, /disc\.png was not opened/],
    [{ 'notes.txt': 'hello' }, /notes\.txt: the editor does not read/],
    [
      { 'half.zip': zipSync({ 'a.png': disc }).subarray(0, 99) },
      /half\.zip: it is not a whole zip/,
    ],
    [{ 'atlas.json': '{"frames": [' }, /atlas\.json was not opened/],
    [{ 'good.png': waves, 'model.glb': 'glTF' }, /These files were not opened\s+model\.glb/],
    [{ 'typo.fx.toml': '[effects.dissolve]\nedge_widht = 1' }, /typo\.fx\.toml:2: .*edge_width/],
  ];
  for (const [files, expected] of badDrops) {
    await editor.drop(files);
    await message().toMatch(expected);
    await editor.button('Dismiss').click();
  }
  expect(await editor.code()).toBe(material);

  await editor.field('slime.fx.toml').click();
  await press('Control+End');
  await page.keyboard.type('[oops');
  await poll(() => page.getByRole('alert').innerText()).toMatch(
    /last good picture.*slime\.fx\.toml:7:/s,
  );
  expect(await page.locator('.cm-lintRange-error').allTextContents()).toEqual(['[oops']);
  await page.addStyleTag({ content: '.banner { display: none }' });
  expect(countChanged(await editor.screen(side, side), before)).toBe(0);

  await page.reload();
  await code().toBe(`${material}[oops`);
  await editor.field('slime.fx.toml').click();
  await press('Control+End', 'Shift+Home', 'Delete');
  await page.getByText('No problems').waitFor();
  await editor.picture.focus();
  await press('0');
  expect(countChanged(await editor.screen(side, side), before)).toBe(0);
});

test('a file waits for the one that it names, and a pop-up leaves the picture as it is', async () => {
  await openDisc();
  const frames = [{ filename: 'top', frame: { x: 0, y: 0, w: side, h: side / 2 } }];
  const green = png(side, side, (_, y) => (y < side / 2 ? [0, 200, 0, 255] : [200, 0, 0, 255]));
  await editor.drop({ 'atlas.json': JSON.stringify({ frames, meta: { image: 'art/Page.png' } }) });
  await message().toMatch(/Drop art\/Page\.png in, to open atlas\.json/);
  await editor.drop({ 'page.png': green });
  await message().toBe('');
  // The whole image would be red below its middle.
  const belowTheMiddle = () => poll(async () => pixelAt(await editor.screen(2, 20), 0, 19));
  await belowTheMiddle().toEqual([0, 200, 0, 255]);

  await editor.page.getByRole('button', { name: /^dissolve\.noise:/ }).click();
  await editor.page.getByText('Voronoi').click();
  await code().toContain('kind = "voronoi"');
  await belowTheMiddle().toEqual([0, 200, 0, 255]);
  await editor.drop({ 'waves.png': waves }, editor.page.getByRole('dialog'));
  await code().toContain('noise = "waves.png"');
});

test('a material of many clips shows the chosen one, and its effects first', async () => {
  await openDisc();
  const { page } = editor;
  await editor.drop({ 'many.fx.toml': 'use = ["crit", "freeze", "poison", "teleport", "die"]' });
  await editor.button('Pause').click();
  await poll(() => editor.button('Clip').innerText()).toBe('die');
  const cards = () => poll(() => page.locator('.card-title[aria-expanded=true]').allInnerTexts());
  await cards().toEqual(['Dissolve']);
  expect(await page.locator('.card-title').first().innerText()).toBe('Dissolve');

  await editor.drop({ 'strip.png': png(48, 16, () => [255, 0, 0, 255]) });
  await editor.button('Cut it').click();
  await editor.button('Turn it on').click();
  await code().toContain('pixel_art = true');
  await poll(() => editor.button('Animation').innerText()).toBe('all');
});

test('names stay text, and an effect file gets controls and errors at their line', async () => {
  await openDisc();
  const { page } = editor;
  const markup = '<img src=x class=injected>';
  const effect = `/* actorfx\nformat = 1\nhelp = "${markup}"\n[params]\nlevel = { type = "number", help = "${markup}" }\n*/\nvoid on_color(inout Pixel p) {\n  fx_paint(p, vec3(level, 1.0, 0.0), amount);\n}\n`;
  await editor.drop({
    [`${markup}.PNG`]: disc,
    [`${markup}.fx.toml`]: `\uFEFF[effects.mine]\r\nsource = "mine.glsl"\r\n[clips."${markup} 火"]\r\nloops = "forever"\r\nmine.amount = 1\r\n`,
    'mine.glsl': effect,
  });
  await editor.field('mine.level value').fill('1');
  await press('Enter');
  await poll(async () => pixelAt(await editor.screen(side, side), 48, 48)).toEqual([
    255, 255, 0, 255,
  ]);
  await editor.picture.hover();
  await poll(() => page.getByLabel('Pixel', { exact: true }).innerText()).toMatch(
    /R 255\s+G 255\s+B 0\s+A 255/,
  );

  await page.getByRole('tab', { name: 'mine.glsl' }).click();
  await editor.field('mine.glsl').fill(effect.replace('vec3(level', 'vec3(levle'));
  await poll(() => page.getByRole('alert').innerText()).toMatch(/mine\.glsl:8: .*levle/);
  await editor.drop({ [`${markup}.txt`]: '' });
  await message().toContain(`${markup}.txt`);
  await editor.button('Hide the code').click();
  await page.getByRole('tab', { name: 'Files' }).click();
  for (const text of [`${markup}.PNG`, `${markup} 火`, markup]) {
    expect(await page.getByText(text, { exact: true }).count(), text).toBeGreaterThan(0);
  }
  expect(await page.locator('.injected').count()).toBe(0);
});

test('the timeline and the controls work by pointer, and by keyboard alone', async () => {
  await openDisc();
  const { page } = editor;
  const lane = page.getByRole('group', { name: 'Track dissolve.amount' }).locator('.lane');
  await editor.drag(editor.slider('Key 1 of dissolve.amount'), lane, 0.25);
  await code().toMatch(/from = 0, to = 1, duration = 1\.4\d, delay = 0\.5\d/);
  await press('Control+z');
  await lane.dblclick();
  await code().toMatch(/keys = \[\[0, 0\], \[1\.12, 0\.56\], \[2, 1\]\]/);
  await press('Control+z');

  const tabTo = async (name: RegExp, key = 'Tab') => {
    const focusedName = () =>
      page.evaluate(() => {
        const focused = document.activeElement;
        const named = focused?.matches('[type=range]') ? focused.closest('[aria-label]') : focused;
        return named?.ariaLabel ?? named?.textContent ?? '';
      });
    for (let presses = 0; !name.test(await focusedName()); ++presses) {
      expect(presses, `${key} should reach ${String(name)}`).toBeLessThan(60);
      await press(key);
    }
  };
  await editor.slider('Playhead').focus();
  await tabTo(/^Key 2 of/);
  await press('Shift+ArrowLeft', 'ArrowLeft');
  await code().toContain('duration = 1.89 }');
  await press('Enter');
  await tabTo(/^Ease$/);
  await press('Enter', 'ArrowRight', 'Enter');
  await code().toContain('duration = 1.89, ease = "step" }');

  await tabTo(/^Add effect$/);
  await press('Enter');
  await page.keyboard.type('flas');
  await press('Enter');
  await code().toContain('flash.amount = { from = 0, to = 1, duration = 1.89 }');
  await tabTo(/^dissolve.edge_width$/);
  await press('ArrowRight', 'ArrowRight');
  await code().toContain('edge_width = 0.12  # thin');
  await tabTo(/^Reset dissolve.edge_width$/);
  await press(' ');
  await code().not.toContain('edge_width');
  await press('Control+z', 'Control+z', 'Control+Shift+z');
  await code().toContain('edge_width = 0.12  # thin');
});

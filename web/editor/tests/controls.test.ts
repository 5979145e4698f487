import type { Locator } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '../../tests/support/browser';
import { EditorPage } from './editor-page';

// What takes a real pointer, keyboard or layout. One page, at the smallest size, serves them all.

const browser = await launchBrowser();
const editor = await EditorPage.open(browser, { viewport: { width: 1024, height: 600 } });
const { page } = editor;
afterAll(async () => {
  await browser.close();
  expect(editor.faults).toEqual([]);
});

const poll = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000 });
const code = () => poll(() => editor.code());
const message = () => poll(() => editor.messages.innerText());
const press = (key: string) => page.keyboard.press(key);

async function type(field: string, text: string, end = 'Enter'): Promise<void> {
  await editor.field(field).fill(text);
  await (end && press(end));
}

async function expectInside(inner: Locator, outer: Locator, leastWidth = 20): Promise<void> {
  const [a, b] = [await inner.boundingBox(), await outer.boundingBox()];
  expect(a.width).toBeGreaterThanOrEqual(leastWidth);
  expect(a.x + a.width).toBeLessThanOrEqual(b.x + b.width);
  expect(a.y + a.height).toBeLessThanOrEqual(b.y + b.height);
}

test('the timeline fits, and a control without influence leads to the one that has', async () => {
  const timeline = page.getByRole('region', { name: 'Timeline' });
  await editor.slider('Key 2 of flash.color').focus();
  await expectInside(editor.button('Remove this key'), timeline);
  await expectInside(editor.button('Ease'), timeline, 80);
  await expectInside(editor.button('Clip'), timeline, 80);
  await expectInside(editor.button('Save'), page.locator('body'));

  await editor.button('No influence now: see Edge ramp').click();
  await poll(() => page.evaluate(() => document.activeElement?.ariaLabel)).toMatch(/edge_ramp/);
});

test('zooming keeps to the actor, and zooming out of a crowd goes out', async () => {
  const zoom = async () => parseFloat(await page.locator('.zoom .link').innerText());
  await editor.picture.focus();
  await press('3');
  await poll(zoom).toBeLessThan(12);
  const fitted = await zoom();
  await press('-');
  await poll(zoom).toBeLessThan(fitted);
  await press('1');
  await poll(zoom).toBeGreaterThan(12);
  const box = await editor.picture.boundingBox();
  for (let step = 0; step < 6; ++step) {
    await press('+');
  }
  await poll(zoom).toBeGreaterThanOrEqual(400);
  await editor.picture.hover({ position: { x: box.width * 0.28, y: box.height / 2 } });
  await poll(() => page.getByLabel('Pixel', { exact: true }).innerText()).toMatch(/A 255/);
  await press('f');
});

test('a second preset joins an unchanged one, and a click plays it from there', async () => {
  await page.getByRole('searchbox').fill('blow side');
  await page.getByRole('row', { name: 'Strike' }).hover();
  await editor.button('Add Strike to the material').click();
  await page.getByRole('searchbox').fill('');
  await editor.button('Pause').click();
  await editor.picture.focus();
  await press('b');
  const sparksAfterClick = async (dy: number) => {
    const { width, height } = await editor.picture.boundingBox();
    await editor.picture.click({ position: { x: width / 2, y: height / 2 + dy } });
    await editor.button('Pause').click();
    await press('Home');
    await press('.');
    await press('.');
    const { data, width: side } = await editor.screen(200, 200);
    const rows = [...Array(side * side).keys()]
      .filter((at) => data[at * 4] > 250 && data[at * 4 + 1] > 230)
      .map((at) => Math.floor(at / side));
    return rows.reduce((sum, row) => sum + row, 0) / rows.length;
  };
  expect((await sparksAfterClick(60)) - (await sparksAfterClick(-60))).toBeGreaterThan(30);
  await editor.button('Code').click();
  await code().toContain('use = ["hit", "strike"]');
  expect(await editor.code()).not.toContain('center');
});

test('what is typed goes to the time at which it was typed, in any spelling', async () => {
  await editor.drop({
    'a.fx.toml': '[effects.rim]\n\n[clips.a]\nrim.amount = { from = 0, to = 1, duration = 2 }\n',
  });
  await editor.button('Pause').click();
  await press('Home');
  await type('rim.amount value', '0,25', '');
  await editor.slider('Playhead').click();
  await code().toContain('from = 0.25, to = 1, duration = 2 }');
  await editor.slider('Key 2 of rim.amount').click();
  await type('Key value', '0,5', '');
  await editor.slider('Key 1 of rim.amount').click();
  await code().toContain('from = 0.25, to = 0.5, duration = 2 }');

  await type('rim.width value', '-3');
  await message().toMatch(/-3 became 0/);
  await type('rim.width value', 'wide');
  await message().toMatch(/“wide” is not a number/);
  await editor.field('rim.angle value').click();
  await page.keyboard.type('7');
  await press('Control+z');
  await press('Escape');
  expect(await editor.code()).toContain('width = 0\n\n');
});

test('a colour keeps its intensity and its alpha, and undo is not written back', async () => {
  await page.getByRole('button', { name: /^rim\.color:/ }).click();
  await type('Hex', '#80402080');
  await code().toContain('color = "#80402080"');
  await type('Intensity value', '2');
  // Twice the linear values of 0x80, 0x40 and 0x20.
  await code().toContain('color = [0.4317, 0.1025, 0.0289, 0.502]');
  expect(await editor.field('Hex').inputValue()).toBe('#80402080');
  expect(await editor.field('Intensity value').inputValue()).toBe('2');
  await type('Hex', '#ff0000');
  await press('Control+z');
  await type('Intensity value', '1');
  await code().toContain('color = "#80402080"');
  await press('Escape');
});

test('markers and the world reach the material, and the lines for a game', async () => {
  await page.getByRole('button', { name: /^Add a marker/ }).click();
  await type('Marker name', 'loot');
  await type('Marker time', '1,5');
  await editor.slider('Marker loot').focus();
  await press('Shift+ArrowLeft');
  await code().toContain('markers = [[1.4, "loot"]]');
  await editor.choose('Options of rim', 'Fix in the world');
  await page.getByRole('menuitemcheckbox', { name: 'Angle' }).click();
  await code().toContain('in_world = ["rim.angle"]');
  await press('Escape');
  await press('Escape');

  await editor.button('Use in my game').click();
  const lines = () => poll(() => editor.field('Lines to paste').inputValue());
  await lines().toMatch(/"a\.fx\.toml".*"rim\.angle", -45\.0F.*event\.marker == "loot"/s);
  await page.getByText('Cocos', { exact: true }).click();
  await lines().toMatch(/getComponent\(AFx\).*fx\.play\("a"/s);
  await editor.button('Close').click();
});

test('an added effect comes into sight, and an error under its view is a problem', async () => {
  await editor.choose('Add effect', 'Wipe');
  const title = page.getByRole('button', { name: 'Wipe', exact: true });
  await poll(async () => (await title.boundingBox())?.y).toBeLessThan(300);
  await editor.drop({
    'mine.glsl':
      '/* actorfx\nviews = ["odd"]\n*/\nvoid on_color(inout Pixel p) {\n#if view == "odd"\nnonsense;\n#endif\n}\n',
  });
  await editor.button('View').click();
  await page.getByRole('option', { name: 'Odd' }).click();
  await poll(() => page.locator('.code-status').innerText()).toMatch(/^mine\.glsl:6: /);
  await press('Control+z');
  await page.getByText('No problems').waitFor();
});

test('the keyboard keeps its keys, and an error covers no actor', async () => {
  await editor.button('Background').click();
  await type('Hex', '#336699');
  await page.getByRole('dialog').focus();
  await press('Tab');
  expect(await page.evaluate(() => (document.activeElement as HTMLInputElement).value)).toBe(
    'studio',
  );
  await press('Escape');

  await page.locator('.material-options .toggle').click();
  await press('End');
  await poll(() => editor.slider('Playhead').getAttribute('aria-valuenow')).toBe('2');

  await editor.field('a.fx.toml').fill('[oops');
  const banner = page.getByRole('alert').getByRole('button');
  await banner.click();
  const picture = await editor.picture.boundingBox();
  expect((await banner.boundingBox()).y).toBeGreaterThanOrEqual(picture.y + picture.height);
  await editor.button('Hide the code').click();
  await press('c');
  await editor.field('a.fx.toml').waitFor();
  await press('l');
  expect(await editor.code()).toBe('[oops');
});

test('an earlier project is opened again, in Chinese', async () => {
  await editor.choose('Language', '简体中文');
  await editor.button('项目').click();
  await page.getByRole('row', { name: 'hero' }).click();
  await poll(() => editor.field('材质名称').inputValue()).toBe('hero');
  await page.getByText('打在一点上的一击').waitFor();
});

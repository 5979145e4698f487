import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { unzipSync } from 'fflate';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../tests/support/native';
import { pageUrl, png } from './editor-page';

const folder = temporaryFolder();
const poll = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 120_000 });

/** Firefox has WebGL only with a display. */
async function startDisplay(): Promise<string> {
  const server = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1100x760x24'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void server.kill());
  const [number] = await once(server.stdio[3] as Readable, 'data');
  return `:${String(number).trim()}`;
}

test('in Firefox a sprite is opened, given an effect, kept over a reload and saved', async () => {
  const browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    headless: false,
    timeout: 120_000,
    env: { ...process.env, DISPLAY: await startDisplay() },
    defaultViewport: { width: 1024, height: 600 },
    extraPrefsFirefox: {
      'webgl.force-enabled': true,
      'ui.prefersReducedMotion': 1,
      'intl.accept_languages': 'en',
      'browser.download.folderList': 2,
      'browser.download.dir': folder,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  try {
    const [page] = await browser.pages();
    page.setDefaultTimeout(120_000);
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const click = (selector: string) => page.locator(selector).click();
    const sprite = png(96, 96, () => [0, 0, 200, 255]);
    writeFileSync(join(folder, '蓝 box.png'), sprite);

    await page.goto(pageUrl);
    await click('[role=tab][data-key=files]');
    await click('[aria-label^=Bystander]');
    const [chooser] = await Promise.all([page.waitForFileChooser(), click('.drop-hint')]);
    await chooser.accept([join(folder, '蓝 box.png')]);
    await page.waitForSelector('[title="蓝 box.png"]');
    await click('[aria-label="flash.amount value"]');
    await page.keyboard.type('1,0\n');

    await page.reload();
    await page.locator('.canvas-host').hover();
    // The starting clip begins with a flash of #ffd76a.
    await poll(() => page.evaluate(() => document.querySelector('.pixel')?.textContent)).toBe(
      'R 255G 215B 106A 255',
    );

    await click('.top-bar button::-p-text(Export)');
    await click('[role=menuitem] ::-p-text(Save with the sprite)');
    const zip = join(folder, 'hero.zip');
    await poll(() => existsSync(zip) && Object.keys(unzipSync(readFileSync(zip)))).toContain(
      '蓝 box.png',
    );
    const saved = unzipSync(readFileSync(zip));
    expect(Buffer.from(saved['蓝 box.png'])).toEqual(sprite);
    expect(Buffer.from(saved['hero.fx.toml']).toString()).toMatch(/flash\.amount = .*\s+\[0, 1\],/);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { watchErrors } from '../../tests/support/browser';

export type FileContents = Record<string, string | Uint8Array>;

export const pageUrl = new URL('../../../build/editor/index.html', import.meta.url).href;

export function png(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => number[],
): Buffer {
  const image = new PNG({ width, height });
  for (let index = 0; index < width * height; ++index) {
    image.data.set(colorAt(index % width, Math.floor(index / width)), index * 4);
  }
  return PNG.sync.write(image);
}

/** The built editor, opened from disk in a fresh profile, and what a user does with it. */
export class EditorPage {
  /** Uncaught errors, and requests for anything but the page. Both should stay empty. */
  readonly faults: string[];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(60_000);
    this.faults = watchErrors(page);
    page.on('request', (request) => {
      if (request.url() !== pageUrl && !/^(data|blob):/.test(request.url())) {
        this.faults.push(request.url());
      }
    });
  }

  /** With reduced motion the editor opens paused, which spares a machine without a GPU. */
  static async open(browser: Browser, options: BrowserContextOptions = {}): Promise<EditorPage> {
    const editor = new EditorPage(
      await browser.newPage({
        viewport: { width: 1280, height: 720 },
        reducedMotion: 'reduce',
        offline: true,
        ...options,
      }),
    );
    await editor.page.goto(pageUrl);
    await editor.page.locator('.stats').waitFor();
    return editor;
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  slider(name: string): Locator {
    return this.page.getByRole('slider', { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  get messages(): Locator {
    return this.page.getByRole('log', { name: 'Messages' });
  }

  get picture(): Locator {
    return this.page.getByRole('application');
  }

  async choose(menu: string, item: string | RegExp): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole('menuitem', { name: item }).first().click();
  }

  async drop(files: FileContents, target = this.picture): Promise<void> {
    const contents = Object.entries(files).map(([name, content]) => ({
      name,
      bytes: [...Buffer.from(content)],
    }));
    const dataTransfer = await this.page.evaluateHandle((list) => {
      const transfer = new DataTransfer();
      list.forEach(({ name, bytes }) =>
        transfer.items.add(new File([new Uint8Array(bytes)], name)),
      );
      return transfer;
    }, contents);
    await target.dispatchEvent('drop', { dataTransfer });
  }

  /** Drags from the middle of `handle` to a share of the width of `along`. */
  async drag(handle: Locator, along: Locator, share: number): Promise<void> {
    await handle.hover();
    const box = await along.boundingBox();
    await this.page.mouse.down();
    await this.page.mouse.move(
      (box?.x ?? 0) + (box?.width ?? 0) * share,
      (box?.y ?? 0) + (box?.height ?? 0) / 2,
      { steps: 3 },
    );
    await this.page.mouse.up();
  }

  /** The text in the code pane, which must be open. */
  async code(): Promise<string> {
    return (await this.page.locator('.cm-line').allTextContents()).join('\n');
  }

  /** The middle of the picture, as it is on the screen. */
  async screen(width: number, height: number): Promise<PNG> {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const box = await this.page.locator('.canvas-host canvas').boundingBox();
    const x = (box?.x ?? 0) + ((box?.width ?? 0) - width) / 2;
    const y = (box?.y ?? 0) + ((box?.height ?? 0) - height) / 2;
    return PNG.sync.read(await this.page.screenshot({ clip: { x, y, width, height } }));
  }

  /** What `action` downloads, by name. A zip gives the files inside it. */
  async download(action: () => Promise<unknown>): Promise<Record<string, Uint8Array>> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    const bytes = readFileSync(await download.path());
    return download.suggestedFilename().endsWith('.zip')
      ? unzipSync(bytes)
      : { [download.suggestedFilename()]: bytes };
  }
}

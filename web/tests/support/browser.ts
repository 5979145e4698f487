import { accessSync, constants } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type Page } from 'playwright-core';
import { build, type Rollup } from 'vite';

/** The root of the repository. */
export const root = fileURLToPath(new URL('../../../', import.meta.url));

function findChromium(): string {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    try {
      accessSync(join(folder, 'chromium'), constants.X_OK);
      return join(folder, 'chromium');
    } catch {
      continue;
    }
  }
  throw new Error('There is no chromium on PATH. Install it, or set CHROMIUM to its path.');
}

const softwareFlags = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // The page itself is drawn far sooner by the CPU than by an emulated GPU.
  '--disable-gpu-compositing',
];

/** Headless Chromium. It draws WebGL in software, the same on every machine, unless `gpu`. */
export function launchBrowser({ gpu = false } = {}): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? findChromium(),
    args: ['--disable-quic', ...(gpu ? ['--enable-gpu'] : softwareFlags)],
  });
}

/** Gathers the page's uncaught exceptions, console errors and WebGL warnings from now on. */
export function watchErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_|GL_OUT_OF/.test(message.text())) {
      errors.push(message.text());
    }
  });
  return errors;
}

export interface Site {
  page: Page;
  errors: string[];
  /** What is served, by path. A path that is not here is read from the repository. */
  files: Map<string, string | Uint8Array>;
}

/** These ship as one module too, which spares bundling them. */
const bundledEngines = {
  phaser: '/node_modules/phaser/dist/phaser.esm.min.js',
  'pixi.js': '/node_modules/pixi.js/dist/pixi.min.mjs',
};

/**
 * Bundles the Vite project in this folder of the repository, and opens it with no server. The page
 * gets no animation frames, so a game stands at its start until it is stepped, on any machine.
 */
export async function openSite(browser: Browser, folder: string): Promise<Site> {
  const bundle = (await build({
    root: join(root, folder),
    configFile: false,
    logLevel: 'error',
    assetsInclude: ['**/*.glb'],
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      modulePreload: false,
      // Shaking an engine's tree takes longer than running its tests.
      rollupOptions: {
        treeshake: false,
        external: Object.keys(bundledEngines),
        output: { paths: bundledEngines },
      },
    },
  })) as Rollup.RollupOutput;
  const files = new Map(
    bundle.output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source]),
  );
  const page = await browser.newPage();
  const errors = watchErrors(page);
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.route('**/*', async (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname).slice(1);
    const content = files.get(path) ?? (await readFile(join(root, path)).catch(() => undefined));
    const script = 'text/javascript';
    const type = { html: 'text/html', js: script, mjs: script }[path.replace(/^.*\./, '')];
    await route.fulfill({
      status: content === undefined ? 404 : 200,
      contentType: type ?? 'application/octet-stream',
      // An isolated page's clock shows microseconds.
      headers: {
        'Cross-Origin-Opener-Policy': 'same-origin',
        'Cross-Origin-Embedder-Policy': 'require-corp',
      },
      body: Buffer.from(content ?? ''),
    });
  });
  await page.goto('http://localhost/index.html');
  // Each page says so when its top-level awaits are over.
  await page.waitForSelector('body[data-ready]', { state: 'attached' }).catch((error: unknown) => {
    throw new Error(`${folder} did not start: ${errors.join('\n')}`, { cause: error });
  });
  return { page, errors, files };
}

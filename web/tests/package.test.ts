import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, createServer, preview, type InlineConfig, type Rollup } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';

import { launchBrowser, root, watchErrors } from './support/browser';
import { temporaryFolder } from './support/native';

const browser = await launchBrowser();
afterAll(() => browser.close());

const game = temporaryFolder();
const installed = join(game, 'node_modules/actorfx');
const config: InlineConfig = {
  root: game,
  configFile: false,
  logLevel: 'error',
  build: { target: 'es2022' },
  server: { host: '127.0.0.1' },
};

function run(folder: string, program: string, ...args: string[]): string {
  // Those of the npm that started the tests would point the game's npm at this repository.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)),
  );
  return execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

async function expectOrangeFlash(url: string | undefined): Promise<void> {
  const page = await browser.newPage();
  const errors = watchErrors(page);
  await page.goto(url ?? '');
  const pixel = await page.getAttribute('body[data-pixel]', 'data-pixel').catch(String);
  expect({ pixel, errors }).toEqual({ pixel: '255,128,0,255', errors: [] });
  await page.close();
}

beforeAll(() => {
  cpSync(join(root, 'web/tests/vite-game'), game, { recursive: true });
  writeFileSync(join(game, 'package.json'), '{ "name": "game", "type": "module" }');
  const archive = run(join(root, 'web'), 'npm', 'pack', '--silent', '--pack-destination', game);
  run(game, 'npm', 'install', '--offline', '--no-audit', '--no-fund', `./${archive}`);
});

test.each([
  ['actorfx/2d', 250_000],
  ['actorfx', 300_000],
  ['actorfx/three', 250_000],
])('all of %s, as a game ships it, is under %d bytes gzipped', async (entry, limit) => {
  const input = join(game, 'everything.ts');
  writeFileSync(input, `import * as all from '${entry}'; Object.assign(window, { all });`);
  const { output } = (await build({
    ...config,
    build: { ...config.build, write: false, rollupOptions: { input, external: ['three'] } },
  })) as Rollup.RollupOutput;
  const sizes = Object.fromEntries(
    output.map((file) => [
      extname(file.fileName),
      gzipSync(file.type === 'chunk' ? file.code : file.source).length,
    ]),
  );
  console.log(`Bytes of ${entry}, gzipped:`, sizes);
  expect(output).toHaveLength(2);
  expect(sizes['.js'] + sizes['.wasm']).toBeLessThan(limit);
});

test('the editor and the licences are installed with it', () => {
  expect(statSync(join(installed, 'dist/editor/index.html')).size).toBeGreaterThan(500_000);
  expect(readFileSync(join(installed, 'dist/LICENSE'), 'utf8')).toContain('MIT');
  expect(readFileSync(join(installed, 'dist/NOTICE'), 'utf8')).toContain('toml++');
});

test('a game, and the code in the manual, compile against its types', () => {
  const blocks = [...readFileSync(join(root, 'docs/web.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs)];
  expect(blocks).not.toEqual([]);
  writeFileSync(join(game, 'manual.ts'), blocks.map(([, code]) => code).join(''));
  const options = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  expect(run(game, join(root, 'node_modules/.bin/tsc'), ...options, 'main.ts', 'manual.ts')).toBe(
    '',
  );
});

test("it runs under Vite's development server", async () => {
  const server = await (await createServer(config)).listen();
  try {
    await expectOrangeFlash(server.resolvedUrls?.local[0]);
  } finally {
    await server.close();
  }
});

test('it runs in a Vite build', async () => {
  await build(config);
  const server = await preview(config);
  try {
    await expectOrangeFlash(server.resolvedUrls?.local[0]);
  } finally {
    await server.close();
  }
});

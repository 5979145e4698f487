// npm run bench --workspace web -- [PAGE...] [--actors N] [--frames N] [--gpu]
// A page is a folder beside this file. Default: all.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { launchBrowser, openSite, root } from '../tests/support/browser';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    actors: { type: 'string', default: '1000' },
    frames: { type: 'string', default: '21' },
    gpu: { type: 'boolean', default: false },
  },
});
const [actors, frames] = [Number(values.actors), Number(values.frames)];
if (![actors, frames].every((number) => Number.isInteger(number) && number > 0)) {
  throw new Error('--actors and --frames take whole numbers above 0');
}
const pages = readdirSync(join(root, 'web/bench'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
if (!positionals.every((name) => pages.includes(name))) {
  throw new Error(`The pages are: ${pages.join(', ')}`);
}

const browser = await launchBrowser({ gpu: values.gpu });
try {
  for (const name of positionals.length > 0 ? positionals : pages) {
    const { page, errors } = await openSite(browser, `web/bench/${name}`);
    const { renderer, results } = await page.evaluate(
      ([count, length]) => compareSides(count, length),
      [actors, frames],
    );
    await page.close();
    if (errors.length > 0) {
      throw new Error(errors.join('\n'));
    }
    const baseOf = (at: number) =>
      results
        .slice(0, at + 1)
        .reverse()
        .find((each) => each.isBase) ?? results[0];
    const rounded = (number: number): number => Number(number.toPrecision(3));
    console.log(`${name}: ${actors} actors, Chromium ${browser.version()}, ${renderer}`);
    console.table(
      Object.fromEntries(
        results.map((result, at) => [
          result.name,
          {
            'script, ms': rounded(result.scriptMs),
            'script, times': rounded(result.scriptMs / baseOf(at).scriptMs),
            'frame, ms': rounded(result.frameMs),
            'frame, times': rounded(result.frameMs / baseOf(at).frameMs),
            draws: result.drawCalls,
            'mean byte': rounded(result.brightness),
          },
        ]),
      ),
    );
  }
} finally {
  await browser.close();
}

// npm run bench --workspace web -- [--actors N] [--frames N] [--gpu]

import { parseArgs } from 'node:util';

import { launchBrowser, openSite } from '../tests/support/browser';

const { values } = parseArgs({
  options: {
    actors: { type: 'string', default: '1000' },
    frames: { type: 'string', default: '31' },
    gpu: { type: 'boolean', default: false },
  },
});
const [actors, frames] = [Number(values.actors), Number(values.frames)];
if (![actors, frames].every((number) => Number.isInteger(number) && number > 0)) {
  throw new Error('--actors and --frames take whole numbers above 0');
}

const browser = await launchBrowser({ gpu: values.gpu });
try {
  const { page } = await openSite(browser, 'web/bench');
  const { renderer, results } = await page.evaluate(
    ([count, length]) => compareRenderers(count, length),
    [actors, frames],
  );
  console.log(`${actors} flashing sprites, Chromium ${browser.version()}, ${renderer}`);
  console.table(
    Object.fromEntries(
      results.map(({ name, milliseconds, drawCalls, brightness }) => [
        name,
        {
          'ms a frame': Number(milliseconds.toFixed(1)),
          'times actorfx': Number((milliseconds / results[0].milliseconds).toFixed(1)),
          'draw calls': drawCalls,
          'mean byte': Number(brightness.toFixed(1)),
        },
      ]),
    ),
  );
} finally {
  await browser.close();
}

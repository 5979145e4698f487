// npm run bench --workspace web -- [PAGE...] [--actors N] [--frames N] [--gpu]
// A page is a folder beside this file. Default: all.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { launchBrowser, openSite, root } from '../tests/support/browser';
import { median } from './measure';

interface TraceEvent {
  name: string;
  /** The thread's own clock, in microseconds. It stands still while the thread waits. */
  tts: number;
  args: { data: { message: string } };
}

/** The median of the processor time that a side's frames took on the page's thread. */
function scriptMsOf(side: string, stamps: TraceEvent[]): number {
  return median(
    stamps.flatMap(({ args }, at) => {
      if (args.data.message !== `end ${side}`) {
        return [];
      }
      const [ready, begin, end] = stamps.slice(at - 2, at + 1).map(({ tts }) => tts / 1000);
      return end - begin - (begin - ready);
    }),
  );
}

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
    await browser.startTracing(page, { categories: ['devtools.timeline'] });
    const { renderer, results: measured } = await page.evaluate(
      ([count, length]) => compareSides(count, length),
      [actors, frames],
    );
    const trace = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
    const stamps = trace.traceEvents.filter((event) => event.name === 'TimeStamp');
    // Each errs upwards: the one by what is left of a stamp's cost, the other by waits.
    const results = measured.map((each) => ({
      ...each,
      scriptMs: Math.min(scriptMsOf(each.name, stamps), each.waitedMs),
    }));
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
            'with waits, ms': rounded(result.waitedMs),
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

import { expect, test } from 'vitest';

import { siteForTests } from './support/site';

const { page } = await siteForTests('web/bench/runtime');

test('the benchmark draws the same flashes both ways', async () => {
  const { results } = await page.evaluate(() => compareSides(40, 1));
  const [actorfx, filters, plain] = results;
  expect(results.map(({ drawCalls }) => drawCalls)).toEqual([1, 80, 1]);
  expect(actorfx.brightness / filters.brightness).toBeCloseTo(1, 1);
  expect(actorfx.brightness).toBeGreaterThan(1.3 * plain.brightness);
});

import { describe, expect, test } from 'vitest';
import { hexOf, linearOf, splitIntensity, withIntensity } from '../src/document/color';
import { scaleFor } from '../src/document/param';
import { judgeNumber, parseHex, parseNumber } from '../src/document/typed';

describe('colours', () => {
  test('strings are sRGB and arrays are linear', () => {
    expect(linearOf('#808080')[0]).toBeCloseTo(0.21586, 5);
    expect(hexOf([0.5, 0, 1])).toBe('#bc00ff');
    expect([hexOf('#F80'), hexOf('#f80c'), hexOf('#ffffffff')]).toEqual([
      '#ff8800',
      '#ff8800cc',
      '#ffffff',
    ]);
  });

  test('light above 1 becomes an intensity, and comes back', () => {
    expect(splitIntensity([4, 2, 0, 1])).toEqual({ hex: '#ffbc00', intensity: 4 });
    expect(withIntensity('#ff0000', 4)).toEqual([4, 0, 0, 1]);
    expect(withIntensity('#FF0000FF', 1)).toBe('#ff0000');
  });

  test('the split that was chosen stays while it gives the colour, and no longer', () => {
    const chose = { hex: '#804020', intensity: 2 };
    expect(splitIntensity(withIntensity('#804020', 2), chose)).toEqual(chose);
    expect(splitIntensity([0, 0, 2, 1], chose)).toEqual({ hex: '#0000ff', intensity: 2 });
  });
});

describe('sliders', () => {
  test.each([
    [0, 1, 0.1],
    [0, 64, 0],
    [0.01, 64, 1],
    [-360, 360, 0],
    [-10000, 10000, 0],
  ])('over %d to %d reach both ends, and every step is a larger value', (min, max, typical) => {
    const scale = scaleFor(min, max, typical);
    const steps = Array.from({ length: 101 }, (_, step) => step);
    const values = steps.map((step) => scale.valueAt(step / 100));
    expect([values[0], values[100]]).toEqual([min, max]);
    // Otherwise an arrow key would get stuck.
    expect(values.map((value) => Math.round(scale.positionOf(value) * 100))).toEqual(steps);
  });

  test('are linear over a share or an angle, and favour small values in a wide range', () => {
    expect([scaleFor(0, 1, 0).valueAt(0.37), scaleFor(0, 360, 0).valueAt(0.25)]).toEqual([
      0.37, 90,
    ]);
    expect(scaleFor(0, 64, 0).positionOf(4)).toBeGreaterThan(0.45);
  });
});

describe('what is typed', () => {
  test.each([
    ['1,5', 1.5],
    ['0,2', 0.2],
    [',5', 0.5],
    ['-3', -3],
    ['−3.', -3],
    ['1e3', 1000],
    ['1 000,5', 1000.5],
    ['1.000,5', 1000.5],
    ['1,000.5', 1000.5],
    ['１。５', 1.5],
    ['', undefined],
    ['1.2.3', undefined],
    ['0x10', undefined],
    ['2px', undefined],
  ])('"%s" is %s', (typed, number) => {
    expect(parseNumber(typed)).toBe(number);
  });

  test('is clamped or refused with a verdict', () => {
    const loops = { min: 1, max: 100, isWhole: true };
    expect(['7', '2.5', '-3', '1e999', 'x'].map((typed) => judgeNumber(typed, loops))).toEqual([
      { verdict: 'taken', value: 7 },
      { verdict: 'not whole' },
      { verdict: 'clamped', value: 1 },
      { verdict: 'clamped', value: 100 },
      { verdict: 'no number' },
    ]);
  });

  test('keeps the alpha of a colour', () => {
    expect(['ff000080', '#F80', 'red'].map(parseHex)).toEqual(['#ff000080', '#F80', undefined]);
  });
});

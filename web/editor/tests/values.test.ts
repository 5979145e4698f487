import { describe, expect, test } from 'vitest';
import { hexOf, linearOf, splitIntensity, withIntensity } from '../src/document/color';
import { scaleFor } from '../src/document/param';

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

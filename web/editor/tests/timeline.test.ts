import { describe, expect, test } from 'vitest';
import { advance, keyTimeAt, playheadAt, spanOf } from '../src/document/playback';
import { formatValue, readToml } from '../src/document/toml';
import { moveKey, putKey, sample, writeTrack } from '../src/document/track';
import { clipsIn } from './reader';

const valueOf = (toml: string) => readToml(`track = ${toml}`).track;
const keysOf = (toml: string) => clipsIn(`clips.a.x.y = ${toml}`)[0].tracks[0].keys;
const clipOf = (options: string) =>
  clipsIn(`[clips.a]\n${options}\nx.y = { from = 0, to = 1, duration = 2 }`)[0];

describe('tracks', () => {
  test.each([
    '0.5',
    '"#ff8000"',
    '{ from = [0, 0], to = [1, 0], duration = 0.2, delay = 0.1, ease = "in_cubic" }',
    '{ keys = [[0, 0], [1, 1]] }',
    '{ keys = [[0, 0], [0.1, 0.6, "out_quad"], [0.5, 0]] }',
  ])('%s is written back as it was', (toml) => {
    expect(formatValue(writeTrack(keysOf(toml), valueOf(toml)))).toBe(toml);
  });

  test("times, defaults and colours are the reader's, and values keep their spelling", () => {
    expect(keysOf('{ from = "#F00", to = [0, 0, 2], delay = 0.1, duration = 0.2 }')).toEqual([
      { time: 0.1, value: '#F00', numbers: [1, 0, 0, 1], ease: 'linear' },
      { time: 0.3, value: [0, 0, 2], numbers: [0, 0, 2, 1], ease: 'linear' },
    ]);
    expect(keysOf('{ from = 0, to = 1, duration = 0 }')).toEqual([]);
  });

  test('a third key turns a tween into a list, and a key at a taken time replaces its value', () => {
    const keys = keysOf('{ from = 0, to = 1, duration = 2, ease = "step" }');
    expect(formatValue(writeTrack(putKey(keys, 0.5031, 3)))).toBe(
      '{ keys = [[0, 0], [0.5, 3], [2, 1, "step"]] }',
    );
    expect(formatValue(writeTrack(putKey(keys, 1.998, 3)))).toBe(
      '{ from = 0, to = 3, duration = 2, ease = "step" }',
    );
  });

  test('a key cannot pass its neighbours, or 0', () => {
    const keys = keysOf('{ keys = [[0.2, 0], [0.5, 1], [1, 0]] }');
    const timeAfter = (index: number, time: number) => moveKey(keys, index, time)[index]?.time;
    expect([timeAfter(0, -1), timeAfter(1, 0), timeAfter(1, 5), timeAfter(2, 5)]).toEqual([
      0, 0.21, 0.99, 5,
    ]);
  });

  test('an ease shapes the segment that arrives at its key, and the ends hold', () => {
    const keys = keysOf('{ keys = [[1, 0], [3, 8, "in_quad"], [4, 0]] }');
    const at = (time: number) =>
      sample(keys, time, 1, (name, t) => (name === 'in_quad' ? t * t : t))[0];
    expect([0, 2, 3, 3.5, 9].map(at)).toEqual([0, 2, 8, 4, 0]);
  });

  test('colours mix in linear light', () => {
    expect(
      sample(keysOf('{ from = "#000", to = [1, 1, 3], duration = 1 }'), 0.5, 4, (_, t) => t),
    ).toEqual([0.5, 0.5, 1.5, 1]);
  });
});

describe('playback', () => {
  test('the ruler shows one loop, and a yoyo comes back over its keys', () => {
    const clip = clipOf('yoyo = true\nloops = 2');
    expect([1, 4, 5, 9].map((time) => playheadAt(spanOf(clip), time))).toEqual([1, 4, 1, 4]);
    expect([1, 3.5, 7].map((time) => keyTimeAt(clip, time))).toEqual([1, 0.5, 1]);
  });

  test('a clip that ends stops there, or starts again after a rest', () => {
    const span = spanOf(clipOf(''));
    expect(advance(span, 1.75, 0.5, false)).toEqual({ time: 2, playing: false });
    expect(advance(span, 1.75, 0.5, true)).toEqual({ time: 2.25, playing: true });
    expect(advance(span, 2.25, 0.5, true)).toEqual({ time: 0, playing: true });
  });

  test('the clock of an endless clip never jumps back, which would jolt a scroll', () => {
    expect(advance(spanOf(clipOf('loops = "forever"')), 100, 1, true).time).toBe(101);
  });
});

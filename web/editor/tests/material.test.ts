import { describe, expect, test } from 'vitest';
import {
  addPreset,
  copyClip,
  freeName,
  removeClip,
  removeEffect,
  renameClip,
  setClipOption,
  setListed,
  setMarkers,
  setParam,
  setSource,
  setTrack,
} from '../src/document/material';
import { readToml } from '../src/document/toml';
import { clipsIn, library, merge } from './reader';

const flash = { instance: 'flash', param: 'amount' };
const noValue = () => undefined;

describe('presets', () => {
  test("a value replaces a preset's whole, be it a table", () => {
    expect(merge('use = ["freeze"]\neffects.freeze.noise = { seed = 3 }').effects).toMatchObject({
      freeze: { effect: 'palette', grain: 0.2, noise: { seed: 3 } },
    });
    expect(merge('use = ["freeze"]\neffects.freeze.noise = { seed = 3 }')).not.toHaveProperty(
      'effects.freeze.noise.kind',
    );
  });

  test('one is used once', () => {
    const { text } = addPreset('use = ["hit"] # mine\n', merge, 'burn');
    expect(addPreset(text, merge, 'hit').text).toBe('use = ["hit", "burn"] # mine\n');
  });

  test('its clip comes under another name where the material has taken that one', () => {
    const { text, clip } = addPreset('[clips.hit]\nfade.amount = 1\n', merge, 'hit');
    expect(clip).toBe('hit2');
    expect(merge(text).clips).toEqual({
      hit: { fade: { amount: 1 } },
      hit2: merge('use = ["hit"]').clips.hit,
    });
  });

  test("an edit to a preset's clip starts from a copy of all of it", () => {
    const edited = readToml(setClipOption('use = ["freeze"]\n', merge, 'freeze', 'loops', 2));
    expect(edited).toEqual({
      use: ['freeze'],
      clips: { freeze: { ...merge('use = ["freeze"]').clips.freeze, loops: 2 } },
    });
  });

  test("removing a preset's effect keeps other presets, and the values that followed it", () => {
    const valueOf = ({ param }) => (param === 'color' ? '#123456' : undefined);
    const left = readToml(removeEffect('use = ["hit", "strike"]\n', merge, 'strike', valueOf));
    expect(left.use).toEqual(['hit']);
    expect(left.per_actor).toBeUndefined();
    expect(left.effects).toEqual({
      strike_sparks: { effect: 'burst', color: '#123456', flight: 1.15 },
    });
    expect(Object.keys(left.clips.strike)).toEqual(['strike_sparks']);
  });

  test("a user's file takes the place of the effect that a preset chose", () => {
    expect(merge(setSource('use = ["barrier"]', merge, 'barrier', 'a.glsl')).effects).toEqual({
      barrier: { source: 'a.glsl' },
    });
  });

  test.each(library.presets.map(({ name }) => name))(
    '%s means the same when written out',
    (name) => {
      const used = `use = ["${name}"]`;
      const written = renameClip(renameClip(used, merge, name, 'other'), merge, 'other', name);
      expect(readToml(written)).toEqual({ ...merge(used), format: undefined });
    },
  );
});

describe('effects and clips', () => {
  test('resetting the last parameter, or removing the last track, keeps the effect', () => {
    expect(setParam('effects.flash.amount = 1\n', flash, undefined)).toBe('[effects.flash]\n');
    expect(setTrack('[clips.a]\nflash.amount = 1\n', merge, 'a', flash, [])).toBe(
      '[effects.flash]\n\n[clips.a]\n',
    );
  });

  test('an effect takes its tracks and listed names with it, and no clip', () => {
    const text =
      'per_actor = ["rim.color", "flow.offset"]\nin_world = ["rim.angle"]\nclips.a.rim.amount = 1\n[effects.rim]\n[clips.b]\nrim.amount = 1\nflow.amount = 1\n';
    expect(readToml(removeEffect(text, merge, 'rim', noValue))).toEqual({
      per_actor: ['flow.offset'],
      clips: { a: {}, b: { flow: { amount: 1 } } },
    });
  });

  test('a clip takes no effect with it', () => {
    expect(removeClip('use = ["hit"]\n', merge, 'hit')).toBe('[effects.flash]\n');
  });

  test('listed names of other effects stay', () => {
    expect(setListed('in_world = ["rim2.angle", "rim.a"]', 'in_world', 'rim', ['angle'])).toBe(
      'in_world = ["rim2.angle", "rim.angle"]',
    );
  });

  test('a clip is as long as its last key, and has its options', () => {
    const text = copyClip(
      '[clips.a]\nloops = "forever"\nclock = "real"\nx.y = { from = 0, to = 1, duration = 2, delay = 0.5 }\nx.z = 1',
      merge,
      'a',
      'b',
    );
    expect(clipsIn(text)[1]).toMatchObject({
      name: 'b',
      length: 2.5,
      loops: Infinity,
      realClock: true,
      yoyo: false,
    });
  });

  test('a duration only ever lengthens a clip', () => {
    const clips = clipsIn(
      'clips.a = { duration = 3, x.y = 1 }\nclips.b = { duration = 1, x.y.keys = [[2, 0]] }',
    );
    expect(clips).toMatchObject([
      { length: 3, duration: 3 },
      { length: 2, duration: 1 },
    ]);
  });

  test.each([
    'loops = "for"',
    'x.y = { from = 1 }',
    'x.y = { keys = [[0], 3, [1, "#ff"], [2, 1]] }',
    'x.y = { keys = [[2, 0], [1, 1]] }',
    'x.y = { from = 0, to = 1, duration = 1, ease = "out_" }',
    'x.y = { from = [0, 0], to = "#fff", duration = 1 }',
  ])('the timeline makes nothing up for %s, which the reader refuses', (line) => {
    expect(clipsIn(`[clips.a]\n${line}`)).toBeUndefined();
  });

  test('clips are read while an effect is missing or has a bad setting', () => {
    const text =
      'effects.mine.source = "gone.glsl"\neffects.flash.colr = 1\nclips.a.mine.p.keys = [[1, 2]]';
    expect(clipsIn(text)).toMatchObject([
      { length: 1, tracks: [{ keys: [{ time: 1, value: 2 }] }] },
    ]);
  });

  test('a taken name gets a number', () => {
    expect([freeName('glow', ['flash']), freeName('glow', ['glow', 'glow2'])]).toEqual([
      'glow',
      'glow3',
    ]);
  });
});

test('markers count towards a length, and outlast edits together with hides and reveals', () => {
  const markers = [
    { time: 0.5, name: 'a' },
    { time: 2, name: 'say "hi"' },
  ];
  const text = setMarkers(
    '[clips.rise]\nreveals = true\nhides = false\nflash.amount = 1\n',
    merge,
    'rise',
    markers,
  );
  const kept = {
    reveals: true,
    hides: false,
    markers: [
      [0.5, 'a'],
      [2, 'say "hi"'],
    ],
  };
  expect(clipsIn(text)[0]).toMatchObject({ length: 2, markers });
  expect(readToml(copyClip(text, merge, 'rise', 'twin')).clips).toMatchObject({ twin: kept });
  expect(readToml(removeEffect(text, merge, 'flash', noValue)).clips).toEqual({ rise: kept });
  expect(setMarkers(text, merge, 'rise', [])).not.toContain('markers');
});

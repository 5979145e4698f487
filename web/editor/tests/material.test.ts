import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  addPreset,
  clipsOf,
  copyClip,
  freeName,
  removeClip,
  removeEffect,
  renameClip,
  setClipOption,
  setParam,
  setPerActor,
  setSource,
  setTrack,
  withPresets,
} from '../src/document/material';
import { decodeText, kindOf, stemOf } from '../src/document/project';
import { readToml } from '../src/document/toml';
import { bundle } from '../src/files/bundle';

const presets = new Map([
  ['hit', '[clips.hit]\nflash.amount = { from = 1, to = 0, duration = 0.2 }\n'],
  [
    'burn',
    '[effects.fire]\neffect = "dissolve"\nedge_glow = 2\n[clips.burn]\nhold = true\nfire.amount = 1\nflash.amount = 0.5\n',
  ],
]);
const merged = (text: string) => withPresets(readToml(text), presets);
const flash = { instance: 'flash', param: 'amount' };

describe('presets', () => {
  test('tables merge by key, clips are replaced whole, and the file wins', () => {
    const document = merged(
      'use = ["burn"]\n[effects.fire]\nedge_glow = 5\n[clips.burn]\nfire.amount = 0.5',
    );
    expect(document.effects).toEqual({ fire: { effect: 'dissolve', edge_glow: 5 } });
    expect(document.clips).toEqual({ burn: { fire: { amount: 0.5 } } });
  });

  test('one is used once', () => {
    expect(addPreset(addPreset('use = ["hit"] # mine\n', 'burn'), 'hit')).toBe(
      'use = ["hit", "burn"] # mine\n',
    );
  });

  test("an edit to a preset's clip starts from a copy of all of it", () => {
    expect(setClipOption('use = ["burn"]\n', presets, 'burn', 'loops', 2)).toBe(
      'use = ["burn"]\n\n[clips.burn]\nhold = true\nfire.amount = 1\nflash.amount = 0.5\nloops = 2\n',
    );
  });

  test("removing a preset's effect keeps the rest of that preset, and other presets", () => {
    expect(removeEffect('use = ["hit", "burn"]\n', presets, 'fire')).toBe(
      'use = ["hit"]\n\n[clips.burn]\nhold = true\nflash.amount = 0.5\n',
    );
  });

  test("a preset's clip can be renamed or removed, and its effect keeps its settings", () => {
    const text = 'use = ["burn"]\n[effects.fire]\nedge_glow = 5\n';
    const effects = { fire: { effect: 'dissolve', edge_glow: 5 } };
    expect(merged(removeClip(text, presets, 'burn'))).toEqual({ effects });
    expect(merged(renameClip(text, presets, 'burn', 'ash'))).toEqual({
      effects,
      clips: { ash: { hold: true, fire: { amount: 1 }, flash: { amount: 0.5 } } },
    });
  });

  test("a user's file takes the place of the effect that a preset chose", () => {
    expect(merged(setSource('use = ["burn"]', presets, 'fire', 'fire.glsl')).effects).toEqual({
      fire: { edge_glow: 2, source: 'fire.glsl' },
    });
  });

  const folder = new URL('../../../presets/', import.meta.url);
  const shipped = new Map(
    readdirSync(folder).map((file) => [stemOf(file), readFileSync(new URL(file, folder), 'utf8')]),
  );
  test.each([...shipped])('%s means the same when written out', (name, source) => {
    const wanted = withPresets(readToml(source), shipped);
    const written = renameClip(
      renameClip(`use = ["${name}"]`, shipped, name, 'other'),
      shipped,
      'other',
      name,
    );
    expect(readToml(written)).toEqual({ ...wanted, use: undefined, format: undefined });
  });
});

describe('effects and clips', () => {
  test('resetting the last parameter, or removing the last track, keeps the effect', () => {
    expect(setParam('effects.flash.amount = 1\n', flash, undefined)).toBe('[effects.flash]\n');
    expect(setTrack('[clips.a]\nflash.amount = 1\n', presets, 'a', flash, [])).toBe(
      '[effects.flash]\n\n[clips.a]\n',
    );
  });

  test('an effect takes with it its tracks, its per-actor names and clips that had nothing else', () => {
    const text =
      'per_actor = ["flash.color", "flow.offset"]\n[effects.flash]\n[clips.a]\nflash.amount = 1\n[clips.b]\nflash.amount = 1\nflow.amount = 1\n';
    expect(readToml(removeEffect(text, presets, 'flash'))).toEqual({
      per_actor: ['flow.offset'],
      clips: { b: { flow: { amount: 1 } } },
    });
  });

  test('per-actor names of other effects stay', () => {
    expect(setPerActor('per_actor = ["flash2.color", "flash.a"]', 'flash', ['color'])).toBe(
      'per_actor = ["flash2.color", "flash.color"]',
    );
  });

  test('a clip is as long as its last key, and has its options', () => {
    const text = copyClip(
      '[clips.a]\nloops = "forever"\nclock = "real"\nx.y = { from = 0, to = 1, duration = 2, delay = 0.5 }\nx.z = 1',
      presets,
      'a',
      'b',
    );
    expect(clipsOf(readToml(text))[1]).toMatchObject({
      name: 'b',
      length: 2.5,
      loops: Infinity,
      realClock: true,
      yoyo: false,
    });
  });

  test('a duration only ever lengthens a clip', () => {
    const clips = clipsOf(
      readToml(
        'clips.a = { duration = 3, x.y = 1 }\nclips.b = { duration = 1, x.y.keys = [[2, 0]] }',
      ),
    );
    expect(clips.map((clip) => clip.length)).toEqual([3, 2]);
  });

  test('half-typed clips are read as far as they go', () => {
    const [clip] = clipsOf(
      readToml(
        '[clips.a]\nloops = "for"\nx.y = { keys = [[0], 3, [1, "#ff"], [2, 1]] }\nx.z = { from = 1 }',
      ),
    );
    expect(clip).toMatchObject({
      loops: 1,
      length: 2,
      tracks: [{ keys: [{ time: 2 }] }, { keys: [] }],
    });
  });

  test('a taken name gets a number', () => {
    expect([freeName('glow', ['flash']), freeName('glow', ['glow', 'glow2'])]).toEqual([
      'glow',
      'glow3',
    ]);
  });
});

describe('files', () => {
  test('are read as people save them', () => {
    expect([
      kindOf('英雄 1.PNG'),
      kindOf('a.FX.TOML'),
      kindOf('a.constructor'),
      kindOf('png'),
    ]).toEqual(['image', 'material', undefined, undefined]);
    expect([stemOf('a.b.FX.TOML'), stemOf('C:\\art\\hero.png')]).toEqual(['a.b', 'hero']);
    expect(decodeText(Buffer.from('\uFEFFa = 1\r\nb = 2\r\n'))).toBe('a = 1\nb = 2\n');
  });

  test('a bundle has what the material reads, and nothing outside its folder', () => {
    const files = new Map(
      ['a.png', 'b.png', 'unused.png'].map((name) => [name, Buffer.from(name)]),
    );
    const text = (second: string) =>
      `[effects.d]\nnoise = "art/a.png"\nnoise2 = "${second}" # far\nmode = "soft"\n`;
    const used = [
      { path: 'art/a.png', key: 'a.png' },
      { path: '../b.png', key: 'b.png' },
    ];
    const packed = bundle(
      { name: 'hero', text: text('../b.png'), files, sprite: 'unused.png' },
      used,
    );
    expect([...packed].map(([path, bytes]) => [path, decodeText(bytes)])).toEqual([
      ['hero.fx.toml', text('b.png')],
      ['art/a.png', 'a.png'],
      ['b.png', 'b.png'],
    ]);
  });
});

test('markers count towards a length, and outlast edits together with hides and reveals', () => {
  const library = new Map([
    [
      'rise',
      '[clips.rise]\nreveals = true\nhides = false\nmarkers = [[0.5, "a"], [2, "b"]]\nflash.amount = 1\n',
    ],
  ]);
  const kept = {
    reveals: true,
    hides: false,
    markers: [
      [0.5, 'a'],
      [2, 'b'],
    ],
  };
  const used = 'use = ["rise"]\n';
  expect(clipsOf(withPresets(readToml(used), library))[0]?.length).toBe(2);
  const edited = setClipOption(used, library, 'rise', 'hold', true);
  expect(readToml(edited).clips).toMatchObject({ rise: { ...kept, hold: true } });
  expect(readToml(copyClip(used, library, 'rise', 'twin')).clips).toMatchObject({ twin: kept });
  expect(readToml(removeEffect(used, library, 'flash')).clips).toEqual({ rise: kept });
});

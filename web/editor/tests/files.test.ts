import { expect, test } from 'vitest';
import { findFile, freePath, relativeTo, stemOf } from '../src/document/paths';
import { decodeText, kindOf } from '../src/document/project';
import { cureInEditor } from '../src/engine/cures';
import { bundle } from '../src/files/bundle';
import { outline } from './reader';

const filesOf = (...names: string[]) => new Map(names.map((name) => [name, Buffer.from(name)]));

test('files are read as people save them', () => {
  expect(['英雄 1.PNG', 'a.FX.TOML', 'a.constructor', 'png'].map(kindOf)).toEqual([
    'image',
    'material',
    undefined,
    undefined,
  ]);
  expect([stemOf('a.b.FX.TOML'), stemOf('C:\\art\\hero.png')]).toEqual(['a.b', 'hero']);
  expect(decodeText(Buffer.from('\uFEFFa = 1\r\nb = 2\r\n'))).toBe('a = 1\nb = 2\n');
});

test('a path finds its file in any case and without its folders, but not in another folder', () => {
  const files = filesOf('fire/noise.png', 'Hero.png');
  const paths = ['.\\FIRE\\noise.png', '../art/hero.PNG', 'noise.png', 'ice/noise.png', 'ro.png'];
  expect(paths.map((path) => findFile(files, path))).toEqual([
    'fire/noise.png',
    'Hero.png',
    'fire/noise.png',
    undefined,
    undefined,
  ]);
  expect(relativeTo('game/fx/a.fx.toml', 'game/art/b.png')).toBe('../art/b.png');
  expect(freePath('image.png', ['IMAGE.png', 'image-2.png'])).toBe('image-3.png');
});

test.each(['', '[oops', 'typo = 1'])(
  'the reader tells the files of a text that ends in "%s"',
  (end) => {
    const text = `[effects.a]\nsource = "a.glsl"\nmode = "soft"\ncolor = "#f00"\nc = { follow = "b.c" }\nnoise = { path = "p.png", channel = "g" }\n# x = "no.png"\n${end}`;
    expect(outline(text).named.map(({ path }) => path)).toEqual(['a.glsl', 'p.png']);
  },
);

test('a bundle has what the material names, each apart, and nothing outside its folder', () => {
  const files = filesOf('../fire/n.png', '../ice/n.png', 'art/a.png', 'n.png', 'unused.png');
  const text = (fire: string, ice: string) =>
    `[effects.d]\nnoise = "${fire}" # far\nnoise2 = { path = "${ice}" }\na = "art/a.png"\nb = "./n.png"\n`;
  const written = text('../fire/n.png', '../ice/n.png');
  const packed = bundle({ name: 'hero', text: written, files, sprite: '' }, outline(written).named);
  expect(Object.fromEntries([...packed].map(([path, bytes]) => [path, decodeText(bytes)]))).toEqual(
    {
      'hero.fx.toml': text('n-2.png', 'n-3.png'),
      'art/a.png': 'art/a.png',
      'n.png': 'n.png',
      'n-2.png': '../fire/n.png',
      'n-3.png': '../ice/n.png',
    },
  );
});

test.each([
  ['Use a seamless one, such as `actorfx noise` makes', 'Use a seamless one, or generated noise'],
  ['Lower --scale, --size or --padding', 'Choose fewer frames, or a smaller scale'],
  ['Give them periods that divide, or give a --duration', 'Give them periods that divide'],
  ['Add --set flash.amount=1', ''],
  ['Keep it from -1 to 1, or leave it out', 'Keep it from -1 to 1, or leave it out'],
])('the cure "%s" names no command line', (cure, wanted) => {
  expect(cureInEditor(cure)).toBe(wanted);
});

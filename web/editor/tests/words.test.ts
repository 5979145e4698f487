import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { phrases } from '../src/words/zh';
import { help, names } from '../src/words/zh-library.json';
import { library } from './reader';

test('each Chinese phrase is used, and has the blanks of its English', () => {
  const folder = new URL('../src/', import.meta.url);
  const code = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith('words'))
    .map((path) => readFileSync(new URL(path, folder), 'utf8'))
    .join();
  const blanks = (phrase: string) => phrase.match(/\{\w+\}/g)?.sort();
  for (const [english, chinese] of Object.entries(phrases)) {
    expect(code.includes(english), english).toBe(true);
    expect(blanks(chinese), english).toEqual(blanks(english));
  }
});

test('every effect, parameter, choice and preset has a Chinese name and help', () => {
  const params = library.effects.flatMap(({ params }) => params);
  const wanted = [
    ...[...library.effects, ...library.presets, ...params].map(({ name }) => name),
    ...params.flatMap(({ choices }) => choices),
    ...library.families,
    ...library.noiseKinds,
  ];
  expect(wanted.filter((name) => !(name in names))).toEqual([]);
  const topics = [
    'amount',
    ...library.presets.map(({ name }) => `preset ${name}`),
    ...library.effects.flatMap(({ file, params }) => [
      file,
      ...params.slice(1).map(({ name }) => `${file} ${name}`),
    ]),
  ];
  expect(Object.keys(help).sort()).toEqual(topics.sort());
});

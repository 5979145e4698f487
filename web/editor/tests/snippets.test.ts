import { expect, test } from 'vitest';
import { snippet, type Usage } from '../src/files/snippets';

const odd = '火 "a"\\\n\u2028throw 1; */';
const usage: Usage = {
  file: 'my #1?.fx.toml',
  clip: { name: odd, ends: true, markers: [odd] },
  otherClips: [odd],
  settable: [{ name: 'flash.color', numbers: [1, 0.5, 0, 1] }],
  component: 'MyFx',
};

test.each(['PixiJS', 'Phaser', 'three.js'] as const)(
  'the lines for %s run, and names stay text',
  async (host) => {
    const calls: unknown[][] = [];
    const record = (...args: unknown[]) => calls.push(args.filter((arg) => !arg.onMarker));
    const given = {
      createEffects: () => ({ attach: () => ({ set: record, play: record }) }),
      loadMaterial: record,
      renderer: { setAnimationLoop: () => undefined },
      ...{ app: {}, scene: {}, sprite: {}, mesh: {} },
    };
    const body = snippet(host, usage).replace(/^import .*/gm, '');
    await new Function(...Object.keys(given), `return (async () => {${body}})()`)(
      ...Object.values(given),
    );
    expect(calls).toEqual([
      ['my%20%231%3F.fx.toml'],
      ['flash.color', { r: 1, g: 0.5, b: 0, a: 1 }],
      [odd],
    ]);
  },
);

test.each([
  ['PixiJS', 'actorfx/pixi'],
  ['Phaser', 'actorfx/phaser'],
  ['three.js', 'actorfx/three'],
] as const)('%s takes loadMaterial from %s, and so ships no second module', (host, entry) => {
  expect(snippet(host, usage)).toContain(`loadMaterial } from "${entry}"`);
});

test('Cocos is given arrays, as its component takes no plain objects', () => {
  const settable = [
    ...usage.settable,
    { name: 'a.b', numbers: [1, 2] },
    { name: 'a.c', numbers: [3] },
  ];
  expect(snippet('Cocos', { ...usage, settable })).toContain(
    'fx.set("flash.color", [1, 0.5, 0, 1]);\nfx.set("a.b", [1, 2]);\nfx.set("a.c", 3);',
  );
});

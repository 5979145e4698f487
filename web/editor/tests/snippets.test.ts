import { expect, test } from 'vitest';
import { snippet, type Usage } from '../src/files/snippets';

const odd = '火 "a"\\\n\u2028throw 1; */';
const usage: Usage = {
  file: 'my #1.fx.toml',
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
      ['my%20%231.fx.toml'],
      ['flash.color', { r: 1, g: 0.5, b: 0, a: 1 }],
      [odd],
    ]);
  },
);

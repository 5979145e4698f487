// Every effect on every target. Each cell is held to the picture of the native renderer on OpenGL ES,
// which tests/effects holds to each effect's formula.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { root } from '../../web/tests/support/browser';
import { actorfx } from '../../web/tests/support/native';
import { cocos } from './columns/cocos.mjs';
import { native } from './columns/native.mjs';
import { phaser } from './columns/phaser.mjs';
import { pixi } from './columns/pixi.mjs';
import { threeJs } from './columns/three.mjs';
import { webAssembly } from './columns/web-assembly.mjs';

/** For the effects that an amount alone does not show. */
const settings = {
  burst: 'radius = 0.05',
  embers: 'start = "body"',
  flow: 'velocity = [0.7, 0.3]',
  motes: 'shape = "plus"\nradius = 0.18',
};

const builtin = JSON.parse(actorfx('effects', '--json')).effects.map(({ name, targets, file }) => ({
  name,
  targets,
  pieces: readFileSync(join(root, file), 'utf8').includes('on_piece'),
  material: `[effects.${name}]\n${settings[name] ?? ''}`,
}));

function own(name, targets, declaration, code) {
  const source = `/* actorfx\ntargets = ${JSON.stringify(targets)}\n${declaration}\n*/\n${code}`;
  return { name, targets, material: `[effects.${name}]\nsource = "${name}.glsl"`, source };
}

const flashes = [...'abcdefghi', 'many_values'];

/** A row's actors get `${name}.amount`. `source` is the text of `${name}.glsl`. */
export const rows = [
  ...builtin,
  own(
    'writes_uv',
    ['sprite', 'mesh'],
    '',
    'void on_vertex(inout Vertex v) { v.uv = mix(v.uv, 0.75 - 0.5 * v.uv, 0.5 * amount); }',
  ),
  own(
    'shows_inside',
    ['mesh'],
    'cuts = true',
    `void on_color(inout Pixel p) { fx_paint(p, vec3(p.inside, 0.0, 1.0), amount); }
     void on_mask(inout Pixel p) { p.alpha *= step(0.4 * amount, abs(p.position.y - 0.5) + float(p.inside)); }`,
  ),
  own(
    'adds_light',
    ['sprite'],
    '',
    'void on_color(inout Pixel p) { fx_lighten(p, amount * p.uv.x); }',
  ),
  {
    name: 'narrow_glow',
    targets: ['sprite'],
    material: '[effects.narrow_glow]\neffect = "glow"\nreach = 4',
  },
  {
    // More than vertex attributes hold, so the GLSL export takes them as uniforms.
    name: 'many_values',
    targets: ['sprite'],
    material: `per_actor = ${JSON.stringify(flashes.map((name) => `${name}.color`))}
      [effects]\n${flashes.map((name) => `${name} = { effect = "flash" }`).join('\n')}`,
  },
];

/** Changes no pixel, so that a row which shows nothing is found out. */
export const plain = own('plain', ['sprite', 'mesh'], '', 'void on_color(inout Pixel p) {}');

const sprites = ['whole', 'atlas', 'nearest', 'tinted'];
const encodedTint = { figures: ['tinted'], why: 'the engine multiplies a tint in sRGB, not in linear light' };
const only2d = [encodedTint, { figures: ['mesh'], why: 'the engine is 2D' }];

// Levels of 255, and the percent of a picture's pixels that may be further off; see compare.mjs.
// Chromium has another rasteriser than the native picture.
const sameDriver = { tolerance: 2, strays: 0.5 };
const inChromium = { tolerance: 3, strays: 1.5 };
// Pieces of a few pixels are all edge, and Chromium moves their corners by up to 1/16 of a pixel.
const straysOfPieces = 8;

/**
 * `draw(rows)` gives a picture for each figure of each row, or an Error in its place. `cannot`
 * names the cells that are not compared; those with a `refusal` must fail with that message.
 * On the targets in `noPieces` a column is held to a native picture that has none.
 */
export const columns = [
  { name: 'OpenGL 3.3', draw: native('native-330'), tolerance: 1, strays: 0 },
  { name: 'GLSL es100', draw: native('es100'), ...sameDriver, noPieces: ['sprite', 'mesh'] },
  { name: 'GLSL es300', draw: native('es300'), ...sameDriver, noPieces: ['sprite', 'mesh'] },
  { name: 'GLSL 330', draw: native('330'), ...sameDriver, noPieces: ['sprite', 'mesh'] },
  { name: 'Cocos WebGL1', draw: cocos(100), ...inChromium, straysOfPieces, noPieces: ['mesh'], cannot: [encodedTint] },
  { name: 'Cocos WebGL2', draw: cocos(300), ...inChromium, straysOfPieces, noPieces: ['mesh'], cannot: [encodedTint] },
  { name: 'WebAssembly', draw: webAssembly, ...inChromium, straysOfPieces },
  { name: 'PixiJS', draw: pixi, ...inChromium, straysOfPieces, cannot: only2d },
  { name: 'Phaser', draw: phaser, ...inChromium, straysOfPieces, cannot: only2d },
  { name: 'three.js', draw: threeJs, ...inChromium, straysOfPieces, cannot: [{ figures: sprites, why: 'it attaches to meshes' }] },
];

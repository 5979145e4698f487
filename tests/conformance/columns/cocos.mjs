// The Cocos export in Chromium: its shader text, its material file, and the numbers that its
// component writes. What the engine itself adds comes from the stand-ins in tests/cocos/support.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { launchBrowser } from '../../../web/tests/support/browser';
import { readPng } from '../../../web/tests/support/native';
import { readEffect, toGlsl, withoutBlocks } from '../../cocos/support/effect.mjs';
import { cc, modules, Node, restart, tick } from '../../cocos/support/engine.mjs';
import { device, floatsOf } from '../../cocos/support/graphics.mjs';
import { Project } from '../../cocos/support/project.mjs';
import { figuresOf, identity, stage } from '../figures.mjs';
import { paint } from './webgl-painter.mjs';

const project = new Project();
const exported = new Map();

const base64 = (bytes) => bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('base64');

/** A property's numbers, as the effect, the material file or the component gives it. */
function numbersOf(value) {
  if (value.__type__ === 'cc.Color') return [...'rgba'].map((key) => value[key] / 255);
  return value.x === undefined ? [value].flat() : [...'xyzw'].flatMap((key) => value[key] ?? []);
}

function uniformsOf(properties, values) {
  const uniforms = {};
  for (const [name, { value, target = name }] of Object.entries(properties)) {
    const [uniform, swizzle = 'x'] = target.split('.');
    const numbers = numbersOf(values[name] ?? value);
    (uniforms[uniform] ??= [0, 0, 0, 0]).splice('xyzw'.indexOf(swizzle[0]), numbers.length, ...numbers);
  }
  return uniforms;
}

function exportRow(row, target) {
  const stem = target === 'mesh' ? `${row.name}-mesh` : row.name;
  if (exported.has(stem)) return exported.get(stem);
  writeFileSync(join(project.folder, `${row.name}.glsl`), row.source ?? '');
  project.export(row.name, row.material, target);
  const effect = readEffect(project.read(`${stem}.effect`));
  const properties = effect.passes[0].properties;
  const values = JSON.parse(project.read(`${stem}.mtl`))._props[0];
  const textures = {};
  for (const name of Object.keys(values).filter((key) => values[key].__uuid__)) {
    const file = `${stem}.${properties[name].editor.displayName}.png`;
    const { magfilter, wrapModeS } = JSON.parse(project.read(`${file}.meta`)).subMetas['6c48a'].userData;
    const { data, ...size } = readPng(join(project.assets, file));
    textures[properties[name].target] = { texture: { ...size, pixels: data }, sampler: { filter: magfilter, wrap: wrapModeS } };
  }
  const type = `${stem.replace(/(?:^|[_-])(.)/g, (_, letter) => letter.toUpperCase())}Fx`;
  return exported.set(stem, { ...effect, properties, values, textures, type }).get(stem);
}

function addSprite(node, texture, { rect, size, rotated, trimX, trimY }) {
  const uv = [[0, rect.height], [rect.width, rect.height], [0, 0], [rect.width, 0]]
    .map(([u, v]) => (rotated ? [rect.height - v, u] : [u, v]))
    .flatMap(([u, v]) => [(rect.x + u) / texture.width, (rect.y + v) / texture.height]);
  const offset = { x: trimX + (rect.width - size.width) / 2, y: (size.height - rect.height) / 2 - trimY };
  node.addComponent(cc.UITransform, size);
  node.addComponent(cc.Sprite, { spriteFrame: { rect, originalSize: size, offset, rotated, uv, texture }, trim: false });
}

/** With `inHalves`, an actor of two sprites, which must look like the one that they were cut from. */
function spawnSprite(node, { frame, scale, rotation, opacity }, { x, y }, texture, inHalves) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => scale * part((rotation * Math.PI) / 180));
  Object.assign(node.worldMatrix, { m00: cos, m01: -sin, m04: sin, m05: cos, m12: x, m13: stage.height - y });
  node._uiProps.localOpacity = opacity;
  if (!inHalves) return addSprite(node, texture, frame);
  const size = { width: frame.size.width / 2, height: frame.size.height };
  for (const half of [0, 1]) {
    const part = new Node('half', node);
    Object.assign(part.worldMatrix, node.worldMatrix, { m12: x + scale * size.width * (half - 0.5) });
    addSprite(part, texture, { ...frame, size, rect: { x: half * size.width, y: 0, ...size } });
  }
}

/** The vertices of a draw that the stand-in has noted. */
function geometryOf({ buffer: { attributes, uploaded }, firstIndex, indexCount }) {
  return {
    format: attributes.map((attribute) => ({ name: attribute.name, floats: floatsOf(attribute), isBytes: attribute.format === 'rgba8' })),
    vertices: base64(uploaded.vertices),
    indices: base64(uploaded.indices.subarray(firstIndex, firstIndex + indexCount)),
  };
}

function offscreenDraw(draw, version) {
  const [vert, frag] = draw.pipeline.shader.stages.map(({ source }) => (version === 300 ? '#version 300 es\n' : '') + source);
  const { blend, blendSrc, blendDst, blendDstAlpha } = draw.pipeline.blendState.targets[0];
  const { target, texture, sampler } = draw;
  const factors = blend && [blendSrc, blendDst, 'one', blendDstAlpha];
  return { ...geometryOf(draw), vert, frag, target, textures: { fx_source: { texture, sampler } }, blend: factors, cull: 'none' };
}

function spawnMesh(node, { vertices, projection, transforms, inside }, place, texture) {
  const source = new cc.Material();
  source.passes[0].defines.USE_ALBEDO_MAP = true;
  source.setProperty('mainTexture', texture);
  const [minPosition, maxPosition] = [-0.5, 0.5].map((at) => new cc.Vec3(at, at, at));
  const mesh = { struct: { primitives: [{}], minPosition, maxPosition } };
  const model = node.addComponent(cc.MeshRenderer, { mesh, sharedMaterials: [source] });
  const count = vertices.length / 8;
  const part = (first, end) => Array.from({ length: count }, (_, i) => vertices.slice(8 * i + first, 8 * i + end));

  return () => ({
    material: model.getRenderMaterial(0),
    textures: { albedoMap: { texture, sampler: { filter: 'linear', wrap: 'repeat' } } },
    count,
    attributes: { a_position: part(0, 3), a_normal: part(3, 6), a_texCoord: part(6, 8), ...model.attributes },
    uniforms: {
      cc_matWorld: transforms[stage.actors.indexOf(place)],
      cc_matView: identity,
      cc_matProj: projection,
      cc_matViewProj: projection,
      cc_backLight: [inside, inside, inside, 1],
    },
  });
}

function spriteDraw(draw) {
  const { material, texture } = draw;
  const cc_matViewProj = [2 / stage.width, 0, 0, 0, 0, 2 / stage.height, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1];
  const textures = { ...material.textures, cc_spriteTexture: { texture, sampler: texture.getGFXSampler() } };
  // The engine starts a uniform that no property names at zero.
  const [fx_head4, fx_head5, fx_head6] = Array(3).fill([0, 0, 0, 0]);
  return { ...geometryOf(draw), material, textures, uniforms: { fx_head4, fx_head5, fx_head6, ...material.uniforms, cc_matViewProj } };
}

/** Lists each texture once, and has the draws name them by position. */
function withTextureList(draws) {
  const list = [];
  const positionOf = (texture) => (list.includes(texture) ? list.indexOf(texture) : list.push(texture) - 1);
  const listed = draws.map(({ target, textures, ...draw }) => ({
    ...draw,
    target: target && positionOf(target),
    textures: Object.fromEntries(Object.entries(textures).map(([name, { texture, sampler }]) => [name, { ...sampler, at: positionOf(texture) }])),
  }));
  return { draws: listed, textures: list.map(({ width, height, format, pixels }) => ({ width, height, isFloat: format === 'rgba32f', pixels: base64(pixels) })) };
}

/** The draw calls that the engine would make offscreen, and for the passes of the main camera. */
function jobFor(row, figure, version, load) {
  const { passes, stages, properties, values, textures, type } = exportRow(row, figure.target);
  device.gfxAPI = version === 100 ? cc.gfx.API.WEBGL : cc.gfx.API.WEBGL2;
  const material = new cc.Material(properties);
  const image = new cc.Texture2D({ ...figure.image, pixels: Uint8Array.from(figure.image.pixels), filter: figure.filter });
  const readers = stage.actors.map((place) => {
    const node = new Node(row.name);
    const spawn = figure.target === 'mesh' ? spawnMesh : spawnSprite;
    const read = spawn(node, figure, place, image, version === 300 && figure.name === 'whole');
    node.addComponent(load(type)[type], { material, seed: place.seed }).set(`${row.name}.amount`, place.amount);
    return read;
  });
  const noted = tick(stage.seconds);
  const onScreen = figure.target === 'mesh' ? readers.map((read) => read()) : noted.filter(({ target }) => !target).map(spriteDraw);

  const draws = onScreen.flatMap(({ material: shown, uniforms, ...draw }) => {
    const macros = Object.keys(shown.defines).filter((name) => shown.defines[name]);
    const glsl = (name) => withoutBlocks(toGlsl(stages[name], version, macros));
    return passes.filter((pass) => !pass.phase && (!pass.switch || macros.includes(pass.switch))).map((pass, i) => {
      const blend = { ...pass.blendState.targets[0], ...(i === 0 && shown.states[0]?.blendState.targets[0]) };
      return {
        ...draw,
        vert: glsl(pass.vert),
        frag: glsl(pass.frag),
        textures: { ...textures, ...draw.textures },
        uniforms: { ...uniformsOf(properties, { ...values, ...shown.properties }), ...uniforms, cc_screenSize: [stage.width, stage.height, 0, 0] },
        cull: pass.rasterizerState.cullMode,
        blend: blend.blend && [blend.blendSrc, blend.blendDst, 'one', blend.blendDstAlpha],
        depth: pass.depthStencilState?.depthTest ?? true,
      };
    });
  });
  const offscreen = noted.filter(({ target }) => target).map((draw) => offscreenDraw(draw, version));
  return { ...stage, api: version === 100 ? 'webgl' : 'webgl2', ...withTextureList([...offscreen, ...draws]) };
}

function upright(encoded) {
  const stored = Buffer.from(encoded, 'base64');
  const line = 4 * stage.width;
  return Buffer.concat(Array.from({ length: stage.height }, (_, y) => stored.subarray(y * line, (y + 1) * line)).reverse());
}

/** `version` is that of GLSL ES: 100 or 300. */
export function cocos(version) {
  return async (rows) => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const pictures = [];
      for (const row of rows) {
        pictures.push([]);
        for (const figure of figuresOf(row)) {
          const draw = async () => {
            // Scripts loaded anew have an empty atlas.
            const load = await project.loader(modules());
            restart();
            return upright(await page.evaluate(paint, JSON.stringify(jobFor(row, figure, version, load))));
          };
          pictures.at(-1).push(await draw().catch((error) => error));
        }
      }
      return pictures;
    } finally {
      await browser.close();
    }
  };
}

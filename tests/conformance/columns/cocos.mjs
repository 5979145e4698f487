// The Cocos export in Chromium: its shader text, its material file, and the numbers that its
// component writes. What the engine itself adds comes from the stand-ins in tests/cocos/support.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { launchBrowser } from '../../../web/tests/support/browser';
import { readPng } from '../../../web/tests/support/native';
import { readEffect, toGlsl, withoutBlocks } from '../../cocos/support/effect.mjs';
import { cc, modules, Node, tick } from '../../cocos/support/engine.mjs';
import { Project } from '../../cocos/support/project.mjs';
import { figuresOf, identity, stage } from '../figures.mjs';
import { paint } from './webgl-painter.mjs';

const project = new Project();
const exported = new Map();
let load;

function textureOf({ width, height, pixels }, filter, wrap) {
  return { width, height, filter, wrap, pixels: Buffer.from(pixels).toString('base64') };
}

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
    textures[name] = textureOf({ ...size, pixels: data }, magfilter, wrapModeS);
  }
  const type = `${stem.replace(/(?:^|[_-])(.)/g, (_, letter) => letter.toUpperCase())}Fx`;
  return exported.set(stem, { ...effect, properties, values, textures, Fx: load(type)[type] }).get(stem);
}

function spawnSprite(node, { image, frame, filter, scale, rotation, opacity }, { x, y }) {
  const { rect, size, rotated, trimX, trimY } = frame;
  const corners = [[0, rect.height], [rect.width, rect.height], [0, 0], [rect.width, 0]];
  const uvs = corners
    .map(([u, v]) => (rotated ? [rect.height - v, u] : [u, v]))
    .map(([u, v]) => [(rect.x + u) / image.width, (rect.y + v) / image.height]);
  const offset = { x: trimX + (rect.width - size.width) / 2, y: (size.height - rect.height) / 2 - trimY };
  const magFilter = filter === 'nearest' ? cc.gfx.Filter.POINT : cc.gfx.Filter.LINEAR;
  const texture = { getSamplerInfo: () => ({ magFilter }), getPixelFormat: () => 0 };
  const spriteFrame = { rect, originalSize: size, offset, rotated, uv: uvs.flat(), texture };
  const [cos, sin] = [Math.cos, Math.sin].map((part) => scale * part((rotation * Math.PI) / 180));
  Object.assign(node.worldMatrix, { m00: cos, m01: -sin, m04: sin, m05: cos });
  node.addComponent(cc.UITransform, size);
  const sprite = node.addComponent(cc.Sprite, { spriteFrame, trim: false });

  return () => {
    const { chunk, floatStride } = sprite.renderData;
    const attributes = {
      a_position: corners
        .map(([u, v]) => [trimX + u - size.width / 2, size.height / 2 - trimY - v])
        .map(([right, up]) => [x + cos * right + sin * up, stage.height - y - sin * right + cos * up, 0]),
      a_texCoord: uvs,
      a_color: [1, 1, 1, opacity],
    };
    for (let at = 9; at < floatStride; at += 3) {
      attributes[`a_fx${at / 3 - 3}`] = corners.map((_, i) => [...chunk.vb.subarray(i * floatStride + at).subarray(0, 3)]);
    }
    const cc_matViewProj = [2 / stage.width, 0, 0, 0, 0, 2 / stage.height, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1];
    return { material: sprite.customMaterial, mode: 'TRIANGLE_STRIP', count: 4, attributes, uniforms: { cc_matViewProj } };
  };
}

function spawnMesh(node, { image, vertices, projection, transforms, inside }, place) {
  const source = new cc.Material();
  source.passes[0].defines.USE_ALBEDO_MAP = true;
  source.setProperty('mainTexture', Object.assign(new cc.Texture2D(), { width: image.width, height: image.height }));
  const [minPosition, maxPosition] = [-0.5, 0.5].map((at) => new cc.Vec3(at, at, at));
  const mesh = { struct: { primitives: [{}], minPosition, maxPosition } };
  const model = node.addComponent(cc.MeshRenderer, { mesh, sharedMaterials: [source] });
  const count = vertices.length / 8;
  const part = (first, end) => Array.from({ length: count }, (_, i) => vertices.slice(8 * i + first, 8 * i + end));

  return () => ({
    material: model.getRenderMaterial(0),
    mode: 'TRIANGLES',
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

/** The draw calls that the engine would make for the passes of the main camera. */
function jobFor(row, figure, version) {
  const { passes, stages, properties, values, textures, Fx } = exportRow(row, figure.target);
  const isMesh = figure.target === 'mesh';
  const material = new cc.Material();
  const readers = stage.actors.map((place) => {
    const node = new Node(row.name);
    const read = (isMesh ? spawnMesh : spawnSprite)(node, figure, place);
    node.addComponent(Fx, { material, seed: place.seed }).set(`${row.name}.amount`, place.amount);
    return { node, read };
  });
  tick(stage.seconds);

  const draws = readers.flatMap(({ node, read }) => {
    const { material: shown, uniforms, ...geometry } = read();
    node.active = false;
    const macros = Object.keys(shown.defines).filter((name) => shown.defines[name]);
    const glsl = (name) => withoutBlocks(toGlsl(stages[name], version, macros));
    return passes.filter(({ phase }) => !phase).map((pass, i) => {
      const blend = { ...pass.blendState.targets[0], ...(i === 0 && shown.states?.[0].blendState.targets[0]) };
      return {
        ...geometry,
        vert: glsl(pass.vert),
        frag: glsl(pass.frag),
        uniforms: { ...uniformsOf(properties ?? {}, { ...values, ...shown.properties }), ...uniforms, cc_screenSize: [stage.width, stage.height, 0, 0] },
        cull: pass.rasterizerState.cullMode,
        blend: blend.blend && [blend.blendSrc, blend.blendDst, 'one', blend.blendDstAlpha],
        depth: pass.depthStencilState?.depthTest ?? true,
      };
    });
  });
  const image = isMesh
    ? { albedoMap: textureOf(figure.image, 'linear', 'repeat') }
    : { cc_spriteTexture: textureOf(figure.image, figure.filter, 'clamp_to_edge') };
  return { ...stage, api: version === 100 ? 'webgl' : 'webgl2', textures: { ...textures, ...image }, draws };
}

function upright(base64) {
  const stored = Buffer.from(base64, 'base64');
  const line = 4 * stage.width;
  return Buffer.concat(Array.from({ length: stage.height }, (_, y) => stored.subarray(y * line, (y + 1) * line)).reverse());
}

/** `version` is that of GLSL ES: 100 or 300. */
export function cocos(version) {
  return async (rows) => {
    load ??= await project.loader(modules());
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const pictures = [];
      for (const row of rows) {
        pictures.push([]);
        for (const figure of figuresOf(row)) {
          const draw = async () => upright(await page.evaluate(paint, JSON.stringify(jobFor(row, figure, version))));
          pictures.at(-1).push(await draw().catch((error) => error));
        }
      }
      return pictures;
    } finally {
      await browser.close();
    }
  };
}

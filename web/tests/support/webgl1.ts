// A game's own WebGL1 renderer for the files of `actorfx export glsl --dialect es100`, written
// from docs/embedding.md. It runs in the page.

import { distanceImage, loadImage, spriteMargin, type Image, type Material } from 'actorfx';

import { readCanvas } from './in-page';
import type { Picture } from './pictures';

interface Description {
  attributes: { name: string; location: number }[];
  textures: { name: string; file: string; filter: 'linear' | 'nearest' }[];
  reach: number;
}

export interface ExportedSprite {
  /** The address of the exported files, less their extension. */
  stem: string;
  material: Material;
  values: Float32Array;
  image: Image;
  /** Of the square canvas, in whose middle the image is drawn. */
  side: number;
  background: number[];
}

const gl = document
  .createElement('canvas')
  .getContext('webgl', { antialias: false }) as WebGLRenderingContext;

async function linkProgram(stem: string, { attributes }: Description): Promise<WebGLProgram> {
  const program = gl.createProgram();
  for (const [type, extension] of [
    [gl.VERTEX_SHADER, 'vert'],
    [gl.FRAGMENT_SHADER, 'frag'],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, await (await fetch(`${stem}.${extension}`)).text());
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(`${stem}.${extension}: ${gl.getShaderInfoLog(shader)}`);
    }
    gl.attachShader(program, shader);
  }
  for (const { name, location } of attributes) {
    gl.bindAttribLocation(program, location, name);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`${stem}: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

export async function drawOnWebGl1(sprite: ExportedSprite): Promise<Picture> {
  const { stem, material, values, image, side } = sprite;
  const description = (await (await fetch(`${stem}.json`)).json()) as Description;
  const program = await linkProgram(stem, description);
  gl.useProgram(program);
  const uniform = (name: string): WebGLUniformLocation | null =>
    gl.getUniformLocation(program, name);

  let unit = 0;
  const sample = (
    name: string,
    { width, height, pixels }: Image,
    filter: number,
    wrap: number,
  ): void => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
    gl.uniform1i(uniform(name), unit++);
    gl.uniform2f(uniform(`${name}Size`), width, height);
  };
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  sample('uImage', image, gl.LINEAR, gl.CLAMP_TO_EDGE);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  if (description.reach > 0) {
    sample('uField', distanceImage(material, image), gl.NEAREST, gl.CLAMP_TO_EDGE);
  }
  for (const { name, file, filter } of description.textures) {
    const pixels = await loadImage(stem.replace(/[^/]*$/, file));
    sample(name, pixels, filter === 'linear' ? gl.LINEAR : gl.NEAREST, gl.REPEAT);
  }
  gl.uniform2f(uniform('uViewport'), side, side);
  gl.uniformMatrix4fv(uniform('uMatrix'), false, [
    2 / side,
    0,
    0,
    0,
    0,
    -2 / side,
    0,
    0,
    0,
    0,
    1,
    0,
    -1,
    1,
    0,
    1,
  ]);

  const { width, height } = image;
  const { left, top, right, bottom } = spriteMargin(material, values, image);
  const corners = [-top, height + bottom].flatMap((y) => [-left, y, width + right, y]);
  const constants: Partial<Record<string, number[]>> = {
    aPlace: [(side - width) / 2, (side - height) / 2, 0, 1],
    aAxes: [1, 0, 0, 1],
    aRect: [0, 0, width, height],
    aFrame: [0, 0, width, height],
    aTint: [1, 1, 1, 1],
    aField: [0, 0, 0, 0],
  };
  for (const { name, location } of description.attributes) {
    if (name === 'aCorner') {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(corners), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 2, gl.FLOAT, false, 0, 0);
    } else {
      const first = 4 * Number(name.slice('aValues'.length));
      gl.vertexAttrib4fv(location, constants[name] ?? values.subarray(first, first + 4));
    }
  }

  Object.assign(gl.canvas, { width: side, height: side });
  gl.viewport(0, 0, side, side);
  const [red, green, blue] = sprite.background.map((byte) => byte / 255);
  gl.clearColor(red, green, blue, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  return readCanvas(gl);
}

// Lets SpriteRenderer draw in a WebGL1 context. C++ goes on calling WebGL2, and what WebGL1 lacks of
// those calls is made here from what it has. Meshes and the library's own mipmaps are left out.

import { GlContext } from '../webgl.js';
import { fieldPasses } from './field-passes.js';
import { prelude, texelStepsName } from './prelude.js';
import { Textures, type Sampler } from './textures.js';

const neededExtensions = ['OES_vertex_array_object', 'OES_element_index_uint'];
/** No more than every GPU with OpenGL ES 3.0 has. */
const neededLimits = { MAX_VARYING_VECTORS: 15, MAX_VERTEX_TEXTURE_IMAGE_UNITS: 8 } as const;

const pixelUnpackBuffer = 0x88ec;
const rasterizerDiscard = 0x8c89;
const viewport = 0x0ba2;
/** SAMPLER_BINDING, PIXEL_UNPACK_BUFFER_BINDING, and UNPACK_ROW_LENGTH, _SKIP_ROWS and _SKIP_PIXELS. */
const absentParameters = new Set([0x8919, 0x88ef, 0x0cf2, 0x0cf3, 0x0cf4]);

/** The name of something that effects need and this context lacks, if there is one. */
export function missingFromWebgl1(gl: WebGLRenderingContext): string | undefined {
  const limit = Object.entries(neededLimits).find(
    ([name, least]) => Number(gl.getParameter(gl[name as keyof typeof neededLimits])) < least,
  );
  const isPrecise = gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision !== 0;
  return (
    neededExtensions.find((name) => (gl.getExtension(name) as object | null) === null) ??
    (limit && `${String(limit[1])} ${limit[0]}`) ??
    (isPrecise ? undefined : 'highp in fragment shaders')
  );
}

/** One of the library's ES 3.00 shaders in ES 1.00. Its lines keep their numbers, for errors. */
function translated(source: string, isVertex: boolean): string {
  const [head = ''] = /^(?:(?:#version|#define|precision) .*\n)*/.exec(source) ?? [];
  const first = isVertex ? '' : '#extension GL_EXT_shader_texture_lod : enable';
  const rest = head.includes('#define FX_PASS ')
    ? fieldPasses(isVertex)
    : `#line ${String(head.split('\n').length)}\n${source.slice(head.length)}`;
  return head.replace('#version 300 es', first) + prelude(isVertex, head) + rest;
}

type Functions = Record<string, (...args: never[]) => unknown>;

/** What is made anew after a lost context. */
interface Extensions {
  arrays: OES_vertex_array_object | null;
}

/** The state that an engine keeps track of, where asking WebGL is slow. */
export interface TrackedState {
  viewport(): readonly number[];
  /** Sets the clear colour to all zeros. It is not put back. */
  zeroClearColor(): void;
}

function textureFunctions(textures: Textures): Functions {
  type Upload = [number, number, number, number, number, number, number, number, ArrayBufferView?];
  return {
    bindTexture: (_: number, texture: WebGLTexture | null) => {
      textures.bind(texture);
    },
    createSampler: (): Sampler => new Map(),
    deleteSampler: () => undefined,
    samplerParameteri: (sampler: Sampler, key: number, value: number) => sampler.set(key, value),
    bindSampler: (_: number, sampler: Sampler | null) => {
      textures.useSampler(sampler);
    },
    texImage2D: (...[, , internal, width, height, , layout, , source]: Upload) => {
      textures.allocate(internal, layout, width, height);
      if (source) {
        textures.write(0, 0, { width, height }, layout, source);
      }
    },
    texSubImage2D: (...given: Required<Upload>) => {
      textures.write(given[2], given[3], { width: given[4], height: given[5] }, given[6], given[8]);
    },
  };
}

function drawingFunctions(gl: WebGLRenderingContext, textures: Textures): Functions {
  const stepLocations = new WeakMap<WebGLProgram, WebGLUniformLocation | null>();
  let program: WebGLProgram | null = null;
  return {
    shaderSource: (shader: WebGLShader, source: string) => {
      gl.shaderSource(shader, translated(source, source.includes('#define FX_VARYING out')));
    },
    linkProgram: (linked: WebGLProgram) => {
      gl.bindAttribLocation(linked, 0, 'fx_vertex_number');
      gl.linkProgram(linked);
    },
    useProgram: (used: WebGLProgram | null) => {
      gl.useProgram(used);
      program = used;
    },
    // The only vertices are the corners of quads, of four bytes. With no gl_VertexID, each holds
    // its own number instead.
    bufferData: (target: number, bytes: Uint8Array, usage: number) => {
      const numbers = (): Float32Array => new Float32Array(bytes.length / 4).map((_, at) => at);
      gl.bufferData(target, target === gl.ARRAY_BUFFER ? numbers() : bytes, usage);
    },
    vertexAttribPointer: () => {
      gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
    },
    drawElements: (mode: number, count: number, type: number, offset: number) => {
      if (program !== null && !stepLocations.has(program)) {
        stepLocations.set(program, gl.getUniformLocation(program, texelStepsName));
      }
      gl.uniform4fv((program && stepLocations.get(program)) ?? null, textures.texelSteps);
      gl.drawElements(mode, count, type, offset);
    },
  };
}

function stateFunctions(
  gl: WebGLRenderingContext,
  extensions: Extensions,
  tracked: TrackedState,
): Functions {
  return {
    createVertexArray: () => extensions.arrays?.createVertexArrayOES() ?? null,
    bindVertexArray: (array: object | null) => extensions.arrays?.bindVertexArrayOES(array),
    deleteVertexArray: (array: object | null) => extensions.arrays?.deleteVertexArrayOES(array),
    activeTexture: (unit: number) => {
      gl.activeTexture(unit);
    },
    getParameter: (key: number): unknown =>
      key === viewport ? tracked.viewport() : absentParameters.has(key) ? 0 : gl.getParameter(key),
    pixelStorei: (key: number, value: number) => {
      if (!absentParameters.has(key)) {
        gl.pixelStorei(key, value);
      }
    },
    bindBuffer: (target: number, buffer: WebGLBuffer | null) => {
      if (target !== pixelUnpackBuffer) {
        gl.bindBuffer(target, buffer);
      }
    },
    isEnabled: (key: number) => key !== rasterizerDiscard && gl.isEnabled(key),
    disable: (key: number) => {
      if (key !== rasterizerDiscard) {
        gl.disable(key);
      }
    },
    bindFramebuffer: (_: number, framebuffer: WebGLFramebuffer | null) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    },
    framebufferTexture2D: (_: number, point: number, kind: number, texture: object | null) => {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, point, kind, texture, 0);
    },
    checkFramebufferStatus: () => gl.checkFramebufferStatus(gl.FRAMEBUFFER),
    clearBufferfv: () => {
      tracked.zeroClearColor();
      gl.clear(gl.COLOR_BUFFER_BIT);
    },
  };
}

/** `gl`, with these functions in place of its own. The rest are looked up at each call. */
function overlaid(gl: WebGLRenderingContext, functions: Functions): WebGL2RenderingContext {
  const members = gl as unknown as Functions;
  const entries = Object.keys(WebGLRenderingContext.prototype).map((name): [string, unknown] => [
    name,
    typeof members[name] === 'function'
      ? (...args: never[]) => members[name]?.(...args)
      : members[name],
  ]);
  return { ...Object.fromEntries(entries), ...functions } as unknown as WebGL2RenderingContext;
}

/** For a context from which nothing is missing. */
export class Webgl1Context extends GlContext {
  private readonly restart: () => void;

  constructor(gl: WebGLRenderingContext, tracked: TrackedState) {
    const textures = new Textures(gl);
    const extensions: Extensions = { arrays: null };
    const functions = {
      ...textureFunctions(textures),
      ...drawingFunctions(gl, textures),
      ...stateFunctions(gl, extensions, tracked),
    };
    super(overlaid(gl, functions), gl);
    const has = (name: string): boolean => (gl.getExtension(name) as object | null) !== null;
    this.restart = () => {
      [...neededExtensions, 'EXT_shader_texture_lod'].forEach(has);
      extensions.arrays = gl.getExtension('OES_vertex_array_object');
      textures.hasHalves = has('OES_texture_half_float') && has('OES_texture_half_float_linear');
    };
  }

  override enableExtensions(): string {
    this.restart();
    return super.enableExtensions();
  }
}

// The GL functions of src/gl/api.hpp, on WebGL2.

import type { Heap } from './heap.js';
import { KeptState } from './kept-state.js';

/** Names from here on are the host's objects, seen through a query. */
const firstBorrowedName = 0x40000000;
const infoLogLength = 0x8b84;
const extensions = 0x1f03;
/** An upload's flip and premultiplication, which only WebGL has, and engines leave on. */
const unpackSwitches = [0x9240, 0x9241];

/** WebGL's extensions that the library uses, and their names in OpenGL ES. */
const usedExtensions = {
  EXT_clip_control: 'GL_EXT_clip_control',
  OES_draw_buffers_indexed: 'GL_OES_draw_buffers_indexed',
  WEBGL_provoking_vertex: 'GL_ANGLE_provoking_vertex',
};

/** A WebGL2 context, and the numbers by which C++ knows its objects. */
export class GlContext {
  readonly kept: KeptState;
  /** By their WebGL names. Those that the context lacks are absent. */
  readonly extensions = new Map<string, object>();
  private readonly objects = new Map<number, object>();
  private readonly names = new WeakMap<object, number>();
  private readonly uniforms = new Map<number, number[]>();
  private borrowed: object[] = [];
  private lastName = 0;
  /** Those of the `unpackSwitches` that are off until `endCall`. Undefined before an upload. */
  private turnedOff: number[] | undefined;

  /** `host` is the context that the game calls, where `gl` only stands in for it. */
  constructor(
    readonly gl: WebGL2RenderingContext,
    host: object = gl,
  ) {
    this.kept = KeptState.of(host, gl);
  }

  /** Once for a device, and again after each loss. Returns what glGetString would. */
  enableExtensions(): string {
    this.extensions.clear();
    const names: string[] = [];
    for (const [name, nativeName] of Object.entries(usedExtensions)) {
      const extension = this.gl.getExtension(name) as object | null;
      if (extension !== null) {
        this.extensions.set(name, extension);
        names.push(nativeName);
      }
    }
    this.kept.start([...this.extensions.values()]);
    return names.join(' ');
  }

  /** Gives an object a name that lasts until `remove`. */
  add(object: object | null): number {
    if (object === null) {
      return 0;
    }
    this.objects.set(++this.lastName, object);
    this.names.set(object, this.lastName);
    return this.lastName;
  }

  remove(name: number): object | null {
    const object = this.get(name);
    this.objects.delete(name);
    if (object !== null) {
      this.names.delete(object);
    }
    for (const uniform of this.uniforms.get(name) ?? []) {
      this.objects.delete(uniform);
    }
    this.uniforms.delete(name);
    return object;
  }

  get(name: number): object | null {
    const object =
      name < firstBorrowedName ? this.objects.get(name) : this.borrowed[name - firstBorrowedName];
    return object ?? null;
  }

  /** The host's objects have no name, so they borrow one for as long as its state is saved. */
  nameOf(object: object): number {
    return this.names.get(object) ?? firstBorrowedName + this.borrowed.push(object) - 1;
  }

  addUniform(program: number, location: WebGLUniformLocation | null): number {
    if (location === null) {
      return -1;
    }
    const name = this.add(location);
    this.uniforms.set(program, [...(this.uniforms.get(program) ?? []), name]);
    return name;
  }

  /** Call it before each upload. */
  unpackPlainly(): void {
    if (this.turnedOff === undefined) {
      this.turnedOff = unpackSwitches.filter((key) => this.gl.getParameter(key) === true);
      for (const key of this.turnedOff) {
        this.gl.pixelStorei(key, false);
      }
    }
  }

  endCall(): void {
    for (const key of this.turnedOff ?? []) {
      this.gl.pixelStorei(key, true);
    }
    this.turnedOff = undefined;
    if (this.borrowed.length > 0) {
      this.borrowed = [];
    }
  }

  /** After a lost context. Names are never used twice, so an old one now means no object. */
  forget(): void {
    this.objects.clear();
    this.uniforms.clear();
  }
}

/** These take only numbers, and have the same name in WebGL but for the first letter. */
const numericFunctions = [
  'blendEquationSeparate',
  'blendFuncSeparate',
  'checkFramebufferStatus',
  'colorMask',
  'cullFace',
  'depthFunc',
  'depthMask',
  'drawArrays',
  'drawElementsInstanced',
  'enableVertexAttribArray',
  'finish',
  'frontFace',
  'generateMipmap',
  'getError',
  'texParameteri',
  'vertexAttribPointer',
  'viewport',
] as const;

/** In these, the arguments at the given places name objects. */
const objectFunctions = {
  attachShader: [0, 1],
  bindFramebuffer: [1],
  compileShader: [0],
  framebufferTexture2D: [3],
  linkProgram: [0],
  samplerParameteri: [0],
  uniform1i: [0],
} as const;

/** Those of OES_draw_buffers_indexed, named as the numeric ones are. */
const indexedFunctions = [
  'blendEquationSeparateiOES',
  'blendFuncSeparateiOES',
  'colorMaskiOES',
  'disableiOES',
  'enableiOES',
] as const;

const objectKinds = ['Buffer', 'Framebuffer', 'Sampler', 'Texture', 'VertexArray'] as const;

type Import = (...args: number[]) => unknown;
type Untyped = Record<string, (...args: unknown[]) => unknown>;

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Those of every pass, written out: a call by a computed name costs several times WebGL's own. */
function frequentImports(context: () => GlContext): Record<string, Import> {
  return {
    ActiveTexture: (unit) => {
      context().gl.activeTexture(unit);
    },
    BindBuffer: (target, name) => {
      context().gl.bindBuffer(target, context().get(name));
    },
    BindSampler: (unit, name) => {
      context().gl.bindSampler(unit, context().get(name));
    },
    BindTexture: (target, name) => {
      context().gl.bindTexture(target, context().get(name));
    },
    BindVertexArray: (name) => {
      context().gl.bindVertexArray(context().get(name));
    },
    Disable: (key) => {
      context().gl.disable(key);
    },
    DrawElements: (mode, count, type, offset) => {
      context().gl.drawElements(mode, count, type, offset);
    },
    Enable: (key) => {
      context().gl.enable(key);
    },
    IsEnabled: (key) => context().gl.isEnabled(key),
    PixelStorei: (key, value) => {
      context().gl.pixelStorei(key, value);
    },
    UseProgram: (name) => {
      context().gl.useProgram(context().get(name));
    },
  };
}

function forwardedImports(context: () => GlContext): Record<string, Import> {
  const imports: Record<string, Import> = {};
  const invoke = (name: string, args: unknown[]): unknown =>
    (context().gl as unknown as Untyped)[name]?.(...args);
  for (const name of numericFunctions) {
    imports[capitalised(name)] = (...args) => invoke(name, args);
  }
  for (const [name, places] of Object.entries<readonly number[]>(objectFunctions)) {
    imports[capitalised(name)] = (...args) =>
      invoke(
        name,
        args.map((arg, place) => (places.includes(place) ? context().get(arg) : arg)),
      );
  }
  return imports;
}

function extensionImports(context: () => GlContext): Record<string, Import> {
  const forward =
    (extension: string, name: string): Import =>
    (...args) =>
      (context().extensions.get(extension) as Untyped | undefined)?.[name]?.(...args);
  const imports: Record<string, Import> = {
    ProvokingVertexANGLE: forward('WEBGL_provoking_vertex', 'provokingVertexWEBGL'),
  };
  for (const name of indexedFunctions) {
    imports[capitalised(name)] = forward('OES_draw_buffers_indexed', name);
  }
  return imports;
}

function objectImports(heap: () => Heap, context: () => GlContext): Record<string, Import> {
  const imports: Record<string, Import> = {
    CreateProgram: () => context().add(context().gl.createProgram()),
    CreateShader: (type) => context().add(context().gl.createShader(type)),
    DeleteProgram: (name) => {
      context().gl.deleteProgram(context().remove(name));
    },
    DeleteShader: (name) => {
      context().gl.deleteShader(context().remove(name));
    },
  };
  for (const kind of objectKinds) {
    imports[`Gen${kind}s`] = (count, names) => {
      for (let i = 0; i < count; i++) {
        heap().i32[(names >> 2) + i] = context().add(context().gl[`create${kind}`]());
      }
    };
    imports[`Delete${kind}s`] = (count, names) => {
      for (let i = 0; i < count; i++) {
        context().gl[`delete${kind}`](context().remove(heap().int(names + 4 * i)));
      }
    };
  }
  return imports;
}

function shaderImports(heap: () => Heap, context: () => GlContext): Record<string, Import> {
  const imports: Record<string, Import> = {
    ShaderSource: (shader, count, strings, lengths) => {
      let source = '';
      for (let i = 0; i < count; i++) {
        const length = lengths === 0 ? undefined : heap().int(lengths + 4 * i);
        source += heap().text(heap().int(strings + 4 * i), length);
      }
      context().gl.shaderSource(context().get(shader) ?? {}, source);
    },
    GetUniformLocation: (program, name) => {
      const { gl } = context();
      const location = gl.getUniformLocation(context().get(program) ?? {}, heap().text(name));
      return context().addUniform(program, location);
    },
    Uniform4fv: (location, count, data) => {
      context().gl.uniform4fv(
        context().get(location),
        heap().f32.subarray(data >> 2, (data >> 2) + count * 4),
      );
    },
    Uniform4iv: (location, count, data) => {
      context().gl.uniform4iv(
        context().get(location),
        heap().i32.subarray(data >> 2, (data >> 2) + count * 4),
      );
    },
    UniformMatrix4fv: (location, count, transpose, data) => {
      const matrices = heap().f32.subarray(data >> 2, (data >> 2) + count * 16);
      context().gl.uniformMatrix4fv(context().get(location), transpose !== 0, matrices);
    },
  };
  for (const kind of ['Program', 'Shader'] as const) {
    const log = (name: number): Uint8Array =>
      new TextEncoder().encode(context().gl[`get${kind}InfoLog`](context().get(name) ?? {}) ?? '');
    imports[`Get${kind}iv`] = (name, query, out) => {
      heap().i32[out >> 2] =
        query === infoLogLength
          ? log(name).length + 1
          : Number(context().gl[`get${kind}Parameter`](context().get(name) ?? {}, query));
    };
    imports[`Get${kind}InfoLog`] = (name, room, length, out) => {
      const text = log(name).subarray(0, room - 1);
      heap().u8.set([...text, 0], out);
      if (length !== 0) {
        heap().i32[length >> 2] = text.length;
      }
    };
  }
  return imports;
}

function dataImports(heap: () => Heap, context: () => GlContext): Record<string, Import> {
  /** The heap from `address` on, as the array that WebGL wants for this pixel type. */
  const pixels = (type: number, address: number): ArrayBufferView => {
    const { gl } = context();
    const { u8, u16, u32, f32 } = heap();
    const isShort = type === gl.HALF_FLOAT || type === gl.UNSIGNED_SHORT;
    const view = type === gl.UNSIGNED_INT ? u32 : type === gl.FLOAT ? f32 : isShort ? u16 : u8;
    return view.subarray(address / view.BYTES_PER_ELEMENT);
  };
  return {
    BufferData: (target, size, data, usage) => {
      if (data === 0) {
        context().gl.bufferData(target, size, usage);
      } else {
        context().gl.bufferData(target, heap().u8.subarray(data, data + size), usage);
      }
    },
    ClearBufferfv: (buffer, index, values) => {
      context().gl.clearBufferfv(buffer, index, heap().f32, values >> 2);
    },
    ReadPixels: (x, y, width, height, format, type, out) => {
      context().gl.readPixels(x, y, width, height, format, type, pixels(type, out));
    },
    TexImage2D: (target, level, internal, width, height, border, format, type, data) => {
      const { gl } = context();
      const source = data === 0 ? null : pixels(type, data);
      context().unpackPlainly();
      gl.texImage2D(target, level, internal, width, height, border, format, type, source);
    },
    TexSubImage2D: (target, level, x, y, width, height, format, type, data) => {
      const { gl } = context();
      context().unpackPlainly();
      gl.texSubImage2D(target, level, x, y, width, height, format, type, pixels(type, data));
    },
  };
}

function queryImports(heap: () => Heap, context: () => GlContext): Record<string, Import> {
  const read = (query: number, view: Int32Array | Uint8Array, at: number): void => {
    const value: unknown = context().kept.read(query) ?? context().gl.getParameter(query);
    if (typeof value !== 'object' || value === null) {
      view[at] = Number(value);
    } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      view.set(value as ArrayLike<number>, at);
    } else {
      view[at] = context().nameOf(value);
    }
  };
  return {
    GetBooleanv: (query, out) => {
      read(query, heap().u8, out);
    },
    GetIntegerv: (query, out) => {
      read(query, heap().i32, out >> 2);
    },
    GetString: (query) => {
      const { gl } = context();
      const unmasked = query === gl.RENDERER ? gl.getExtension('WEBGL_debug_renderer_info') : null;
      const text =
        query === gl.VERSION
          ? 'OpenGL ES 3.0 (WebGL 2.0)'
          : query === extensions
            ? context().enableExtensions()
            : String(gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? query));
      return heap().borrowText(text)[0];
    },
  };
}

export function webglImports(heap: () => Heap, context: () => GlContext): Record<string, Import> {
  return {
    ...frequentImports(context),
    ...forwardedImports(context),
    ...extensionImports(context),
    ...objectImports(heap, context),
    ...shaderImports(heap, context),
    ...dataImports(heap, context),
    ...queryImports(heap, context),
  };
}

// The script end of web/bindings/bridge/call.hpp.

import { ActorfxError } from '../error.js';
import type { Image } from '../image.js';
import { DirectCall } from './direct-call.js';
import { Heap, outOfMemory } from './heap.js';
import type { Shelf } from './shelf.js';
import { webglImports, type GlContext } from './webgl.js';

type TypedArray =
  Uint8Array | Uint8ClampedArray | Uint16Array | Uint32Array | Float32Array | Float64Array;
export type Argument = number | boolean | string | TypedArray;
type Result = number | string | Uint8Array<ArrayBuffer>;

/** Whatever these throw becomes the cause of the call's error. */
export interface HostFiles {
  text(path: string): string | Uint8Array;
  image(path: string): Image;
  /** An image that lies inside another file. */
  decode?(bytes: Uint8Array<ArrayBuffer>, name: string): Image;
  /** The editor's further requests, which are numbered from 3. */
  answer?(request: number, path: string, bytes: Uint8Array): Argument[];
}

const requests = ['text', 'image', 'decode'] as const;

/** What the C++ code may reach during one call. */
export interface Reach {
  gl?: GlContext;
  files?: HostFiles;
  /** By the position of a result: where its bytes go, in place of a new buffer. */
  shelves?: readonly Shelf[];
}

/** What an export put out. Each method takes the next. */
export class Results {
  private next = 0;

  constructor(private readonly items: readonly Result[]) {}

  get left(): number {
    return this.items.length - this.next;
  }
  number(): number {
    return this.items[this.next++] as number;
  }
  flag(): boolean {
    return this.number() !== 0;
  }
  text(): string {
    return this.items[this.next++] as string;
  }
  bytes(): Uint8Array<ArrayBuffer> {
    return this.items[this.next++] as Uint8Array<ArrayBuffer>;
  }
  error(): ActorfxError {
    const file = this.text();
    const line = this.number();
    return new ActorfxError(this.text(), this.text(), file, line);
  }
  /** Reads with `read` until nothing is left. */
  all<T>(read: () => T): T[] {
    const list: T[] = [];
    while (this.left > 0) {
      list.push(read());
    }
    return list;
  }
}

/** A flag and then the value, so that C++ keeps its own default when there is none. */
export function optional(value: number | readonly Argument[] | undefined): Argument[] {
  return value === undefined ? [false] : [true, ...[value].flat()];
}

export function imageArguments(image: Image): Argument[] {
  return [image.width, image.height, image.pixels];
}

interface Call {
  reach: Reach | undefined;
  results: Result[];
  failed: boolean;
}

/** One instance of a WebAssembly module built from web/bindings. */
export class Module {
  direct!: DirectCall;
  private heap!: Heap;
  private exports!: Record<string, (numbers?: number) => number>;
  private current: Call = { reach: undefined, results: [], failed: false };

  static async instantiate(wasm: BufferSource): Promise<Module> {
    const module = new Module();
    const { instance } = await WebAssembly.instantiate(wasm, module.imports());
    module.exports = instance.exports as typeof module.exports;
    module.heap = new Heap(instance.exports);
    module.direct = new DirectCall(module.heap, (name) => module.find(name));
    module.exports._initialize?.();
    return module;
  }

  /** Runs an export, and throws the ActorfxError with which it fails. */
  call(name: string, args: readonly Argument[] = [], reach?: Reach): Results {
    const outer = this.current;
    const call: Call = { reach, results: [], failed: false };
    const mark = this.heap.mark();
    this.current = call;
    try {
      this.find(name)(this.encode(args));
    } finally {
      this.current = outer;
      this.heap.release(mark);
      reach?.gl?.endCall();
    }
    if (call.failed) {
      throw new Results(call.results.slice(-4)).error();
    }
    return new Results(call.results);
  }

  private find(name: string): (numbers: number) => number {
    const run = this.exports[name];
    if (run === undefined) {
      throw new ActorfxError(
        `the WebAssembly module has no ${name}`,
        'Serve the .wasm of this version of the package. For meshes, import actorfx, not actorfx/2d',
      );
    }
    return run;
  }

  /** Returns the address of the doubles, which last until the current call returns. */
  private encode(args: readonly Argument[]): number {
    const { heap } = this;
    const address = heap.borrow(args.length * 16);
    let at = address / 8;
    for (const arg of args) {
      if (typeof arg === 'string') {
        const [start, length] = heap.borrowText(arg);
        heap.f64[at++] = start;
        heap.f64[at++] = length;
      } else if (ArrayBuffer.isView(arg)) {
        const start = heap.borrow(arg.byteLength);
        heap.u8.set(new Uint8Array(arg.buffer, arg.byteOffset, arg.byteLength), start);
        heap.f64[at++] = start;
        heap.f64[at++] = arg.length;
      } else {
        heap.f64[at++] = Number(arg);
      }
    }
    return address;
  }

  private readFile(request: number, path: string, bytes: Uint8Array<ArrayBuffer>): Argument[] {
    try {
      const files = this.current.reach?.files;
      if (files === undefined) {
        return [false, 'no files were given', 'Pass `files`, or use loadMaterial'];
      }
      if (request >= requests.length && files.answer) {
        return [true, ...files.answer(request, path, bytes)];
      }
      if (requests[request] === 'text') {
        return [true, files.text(path)];
      }
      const decoded = requests[request] === 'decode' ? files.decode?.(bytes, path) : undefined;
      return [true, ...imageArguments(decoded ?? files.image(path))];
    } catch (error) {
      // An exception must not unwind through C++, whose destructors would not run.
      return error instanceof ActorfxError
        ? [false, error.cause, error.cure]
        : [false, `it cannot be read (${String(error)})`, 'Check its path'];
    }
  }

  private imports(): WebAssembly.Imports {
    const put = (result: Result): void => {
      this.current.results.push(result);
    };
    return {
      host: {
        number: put,
        text: (start: number, length: number) => {
          put(this.heap.text(start, length));
        },
        bytes: (start: number, length: number) => {
          const bytes = this.heap.u8.subarray(start, start + length);
          const { reach, results } = this.current;
          put(reach?.shelves?.[results.length]?.keep(bytes) ?? bytes.slice());
        },
        fail: () => {
          this.current.failed = true;
        },
        readDecimal: (start: number) => Number(this.heap.text(start)),
        writeDecimal: (value: number, digits: number) =>
          this.encode([String(Number(value.toPrecision(digits)))]),
        read: (request: number, path: number, length: number, start: number, count: number) => {
          const bytes = this.heap.u8.slice(start, start + count);
          return this.encode(this.readFile(request, this.heap.text(path, length), bytes));
        },
      },
      gl: webglImports(
        () => this.heap,
        () => {
          const gl = this.current.reach?.gl;
          if (gl === undefined) {
            throw new Error('actorfx called GL without a context');
          }
          return gl;
        },
      ),
      // For the C library: an empty environment, and `abort`, which a failed allocation calls.
      wasi_snapshot_preview1: {
        environ_sizes_get: (count: number, bytes: number) => {
          this.heap.i32[count >> 2] = this.heap.i32[bytes >> 2] = 0;
          return 0;
        },
        environ_get: () => 0,
        fd_close: () => 0, // Newer Emscripten links it, and no file is ever open.
        proc_exit: outOfMemory,
      },
      env: {
        emscripten_notify_memory_growth: () => {
          this.heap.refresh();
        },
      },
    };
  }
}

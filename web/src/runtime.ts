import type { DirectCall } from './bridge/direct-call.js';
import { Module, type Argument, type Reach, type Results } from './bridge/module.js';
import { ActorfxError } from './error.js';

export interface InitOptions {
  /** The address or bytes of the `.wasm` file. Default: the file beside this script. */
  wasm?: string | URL | BufferSource;
}

let module: Module | undefined;
let loading: Promise<void> | undefined;

/** Fetches a file, and fails with its address if the server does not have it. */
export async function fetchFile(url: string | URL): Promise<Response> {
  const failure = (why: string): ActorfxError =>
    new ActorfxError(`it cannot be fetched (${why})`, 'Check that it is served', String(url));
  const response = await fetch(url).catch((error: unknown) => {
    throw failure(String(error));
  });
  if (!response.ok) {
    throw failure(`status ${String(response.status)}`);
  }
  // Development servers answer an unknown path with the index page.
  if (response.headers.get('content-type')?.startsWith('text/html')) {
    throw failure('the answer is a web page');
  }
  return response;
}

async function load(wasm: string | URL | BufferSource): Promise<void> {
  const isAddress = typeof wasm === 'string' || wasm instanceof URL;
  const bytes = isAddress ? await (await fetchFile(wasm)).arrayBuffer() : wasm;
  module = await Module.instantiate(bytes);
}

export function besideScript({ href }: URL): string {
  // Vite's development server moves a package's script, and leaves its other files behind.
  return href.replace('/node_modules/.vite/deps/', '/node_modules/actorfx/dist/');
}

export function loadOnce(wasm: string | URL | BufferSource): Promise<void> {
  loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

function loaded(): Module {
  if (module === undefined) {
    throw new ActorfxError(
      'actorfx is not loaded',
      'Call `await init()` first, or in an engine `await createEffects(...)`',
    );
  }
  return module;
}

export function call(name: string, args: readonly Argument[] = [], reach?: Reach): Results {
  return loaded().call(name, args, reach);
}

export function startDirectCall(numbers: number, arrayBytes = 0): DirectCall {
  return loaded().direct.start(numbers, arrayBytes);
}

const collector = new FinalizationRegistry<[string, number]>(([destroy, address]) => {
  call(destroy, [address]);
});

/** The address of a C++ object, which is refused once the object has gone. */
export class Pointer {
  constructor(
    private readonly type: string,
    private value: number,
  ) {}

  get address(): number {
    if (this.value === 0) {
      throw new ActorfxError(`this ${this.type} was disposed of`, 'Make another');
    }
    return this.value;
  }

  get alive(): boolean {
    return this.value !== 0;
  }

  /** Has the garbage collector run this export, unless `take` comes first. */
  collectWith(destroy: string): this {
    collector.register(this, [destroy, this.value], this);
    return this;
  }

  /** Gives the address for the last time. */
  take(): number {
    const { address } = this;
    collector.unregister(this);
    this.value = 0;
    return address;
  }
}

/** C++ reads arrays by address, so their type and length must be exactly what it expects. */
export function checked<T extends ArrayLike<number>>(
  name: string,
  array: T | undefined,
  type: (new (length: number) => T) & { name: string },
  length: number,
): T {
  if (!(array instanceof type) || array.length < length) {
    throw new ActorfxError(
      `${name} is not a ${type.name} of at least ${String(length)} numbers`,
      'Pass one',
    );
  }
  return (array as T & { subarray(start: number, end: number): T }).subarray(0, length);
}

/** The same for an array that may be left out, which C++ then sees as empty. */
export function checkedIfGiven<T extends ArrayLike<number>>(
  name: string,
  array: T | undefined,
  type: (new (length: number) => T) & { name: string },
  length: number,
): T {
  return array === undefined ? new type(0) : checked(name, array, type, length);
}

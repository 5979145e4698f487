// `actorfx/2d`: all but meshes, with a smaller WebAssembly module.

import { besideScript, loadOnce, type InitOptions } from './runtime.js';

export * from './common.js';

/** Loads the WebAssembly module. Await it before anything else; further calls do nothing. */
export function init(options: InitOptions = {}): Promise<void> {
  return loadOnce(options.wasm ?? besideScript(new URL('./actorfx-2d.wasm', import.meta.url)));
}

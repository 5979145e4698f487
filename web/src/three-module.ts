// Not in three/: a development server that moves the package's scripts puts them all in one folder,
// so the WebAssembly module must lie beside the script that names it.

import { besideScript, loadOnce, type InitOptions } from './runtime.js';

/** @internal Loads the module that has no renderer of its own, unless another is loaded. */
export function init(options: InitOptions): Promise<void> {
  return loadOnce(options.wasm ?? besideScript(new URL('./actorfx-three.wasm', import.meta.url)));
}

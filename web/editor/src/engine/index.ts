import wasmUrl from '../../../build/editor.wasm?url';
import { Module } from '../../../src/bridge/module.js';
import type { Engine } from './engine.js';
import { WasmEngine } from './wasm-engine.js';

export type * from './engine.js';

/** Takes over the canvas. It throws an error to show to the user if there is no WebGL2. */
export async function createEngine(canvas: HTMLCanvasElement): Promise<Engine> {
  // The drawing buffer is kept, because `pixel` reads it long after the draw.
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    preserveDrawingBuffer: true,
  });
  if (gl === null) {
    throw new Error('The editor needs WebGL2. Turn on hardware acceleration in this browser.');
  }
  const bytes = await (await fetch(wasmUrl)).arrayBuffer();
  return new WasmEngine(await Module.instantiate(bytes), gl);
}

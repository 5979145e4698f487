import { besideScript, loadOnce, type InitOptions } from './runtime.js';

export * from './common.js';
export { MeshRenderer } from './mesh-renderer.js';
export type {
  HostShadowMap,
  Light,
  Mesh,
  MeshInstances,
  MeshPart,
  MeshPass,
  MeshPlacement,
  MeshStats,
} from './mesh-renderer.js';
export { makeCamera } from './model.js';
export type {
  AlphaMode,
  Camera,
  Model,
  Perspective,
  Primitive,
  Shape,
  Surface,
  Wrap,
} from './model.js';

/** Loads the WebAssembly module. Await it before anything else; further calls do nothing. */
export function init(options: InitOptions = {}): Promise<void> {
  return loadOnce(options.wasm ?? besideScript(new URL('./actorfx.wasm', import.meta.url)));
}

// `actorfx/three`: effects on the meshes of three.js, in their own materials. See docs/three.md.

import type { WebGLRenderer } from 'three';

import { ActorfxError } from '../error.js';
import type { InitOptions } from '../runtime.js';
import { init } from '../three-module.js';
import { ThreeEffects } from './effects.js';

export * from '../engines/index.js';
export type { AttachOptions, ThreeEffects } from './effects.js';

/** Loads the WebAssembly module, and from then on shows effects in all that `renderer` draws. */
export async function createEffects(
  renderer: WebGLRenderer,
  options: InitOptions = {},
): Promise<ThreeEffects> {
  const given = Object(renderer) as object;
  if (!('isWebGLRenderer' in given)) {
    throw new ActorfxError(
      'isWebGPURenderer' in given
        ? 'actorfx/three cannot draw with a WebGPURenderer, even on its WebGL back end'
        : 'createEffects was not given a renderer of three.js',
      'Pass a WebGLRenderer',
    );
  }
  await init(options);
  return new ThreeEffects(renderer);
}

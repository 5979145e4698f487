// `actorfx/pixi`: effects on the objects of a PixiJS 8 scene.

import { RendererType, type Renderer, type Ticker, type WebGLRenderer } from 'pixi.js';

import { init } from '../2d.js';
import { ActorfxError } from '../error.js';
import type { InitOptions } from '../runtime.js';
import { PixiEffects } from './effects.js';

export * from '../engines/index.js';
export type { PixiEffects };

/** An Application is one. Without a ticker, the game calls `effects.advance`. */
export interface PixiHost {
  renderer: Renderer;
  ticker?: Ticker;
}

/** Loads the WebAssembly module. A renderer has one PixiEffects, which further calls return. */
export async function createEffects(
  app: PixiHost,
  options: InitOptions = {},
): Promise<PixiEffects> {
  const renderer = app.renderer as Renderer | null | undefined;
  if (!renderer) {
    throw new ActorfxError('the application has no renderer', 'Call `await app.init()` first');
  }
  if (renderer.type !== RendererType.WEBGL || !usesWebGL2(renderer as WebGLRenderer)) {
    const used = { webgl: 'WebGL1', webgpu: 'WebGPU' }[renderer.name] ?? renderer.name;
    throw new ActorfxError(
      `actorfx/pixi draws with WebGL2, and this renderer uses ${used}`,
      "Pass `preference: 'webgl'` to `app.init`, and leave `preferWebGLVersion` at 2",
    );
  }
  await init(options);
  return PixiEffects.on(renderer as WebGLRenderer, app.ticker);
}

function usesWebGL2(renderer: WebGLRenderer): boolean {
  return renderer.context.webGLVersion === 2;
}

// `actorfx/phaser`: effects on the game objects of a Phaser 4 scene.

import type Phaser from 'phaser';

import { init } from '../2d.js';
import { ActorfxError } from '../error.js';
import type { InitOptions } from '../runtime.js';
import { PhaserEffects } from './effects.js';

export * from '../engines/index.js';
export type { PhaserObject } from './effects.js';
export type { PhaserEffects };

function checkScene(scene: Phaser.Scene): void {
  const game = (scene as { sys?: { game?: Phaser.Game } } | undefined)?.sys?.game;
  if (!game) {
    throw new ActorfxError(
      'this is not a running Phaser scene',
      "Call `createEffects(this)` in a scene's `create`",
    );
  }
  const renderer = game.renderer as object | null;
  if (renderer === null || !('gl' in renderer)) {
    throw new ActorfxError(
      `actorfx/phaser draws with WebGL, and this game has ${renderer ? 'the Canvas' : 'no'} renderer`,
      "Set `type: Phaser.WEBGL` in the game's config",
    );
  }
  if (!('renderNodes' in renderer)) {
    throw new ActorfxError('actorfx/phaser is for Phaser 4', 'Run `npm install phaser@4`');
  }
}

/**
 * Loads the WebAssembly module. A scene has one PhaserEffects from then until it shuts down, which
 * further calls return.
 */
export async function createEffects(
  scene: Phaser.Scene,
  options: InitOptions = {},
): Promise<PhaserEffects> {
  checkScene(scene);
  const { events } = scene.sys;
  const stops: string[] = [];
  const noteStop = (): number => stops.push(scene.sys.settings.key);
  events.once('shutdown', noteStop).once('destroy', noteStop);
  try {
    await init(options);
  } finally {
    events.off('shutdown', noteStop).off('destroy', noteStop);
  }
  if (stops.length > 0) {
    throw new ActorfxError(
      `the scene "${stops[0] ?? ''}" was stopped while actorfx was loading`,
      "Call `await init()` of 'actorfx/2d' before the game starts, and no scene has to wait",
    );
  }
  return PhaserEffects.of(scene);
}

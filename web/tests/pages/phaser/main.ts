// Gives the tests, which run inside the page, Phaser, the built plug-in and a small game.

import { parseMaterial } from 'actorfx';
import { createEffects, type PhaserEffects } from 'actorfx/phaser';
import * as Phaser from 'phaser';

import { loseAndRestore, readCanvas } from '../../support/in-page';
import { countChanged, countDifferences, pixelAt, type Picture } from '../../support/pictures';
import { addBystanders, addTextures, kinds, settings } from './scenes';

/** Its loop is stopped, so that only `step` moves it. */
class Game {
  draws = 0;
  effects!: PhaserEffects;
  private time = 0;

  private constructor(readonly scene: Phaser.Scene) {}

  static async boot(config: Phaser.Types.Core.GameConfig = {}): Promise<Game> {
    const scene = await new Promise<Phaser.Scene>((resolve) => {
      const create = function (this: Phaser.Scene): void {
        resolve(this);
      };
      const quiet = { banner: false, audio: { noAudio: true } };
      const stage = { width: 128, height: 128, backgroundColor: '#345', scene: { create } };
      new Phaser.Game({ ...quiet, ...stage, ...config });
    });
    addTextures(scene);
    return new Game(scene);
  }

  static async start(config: Phaser.Types.Core.GameConfig = {}): Promise<Game> {
    const game = await Game.boot(config);
    game.effects = await createEffects(game.scene);
    const drawElements = game.gl.drawElements.bind(game.gl);
    game.gl.drawElements = (...args) => {
      game.draws++;
      drawElements(...args);
    };
    return game;
  }

  get gl(): WebGLRenderingContext {
    return (this.scene.game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl;
  }

  /** Empties the scene, and returns it. */
  clear(): Phaser.Scene {
    const { children, cameras } = this.scene;
    for (const child of [...children.list]) {
      child.destroy();
    }
    cameras.resetAll();
    return this.scene;
  }

  /** Runs one frame of this length. */
  step(seconds = 0): Picture {
    this.draws = 0;
    this.scene.game.step((this.time += 1000 * seconds), 1000 * seconds);
    return readCanvas(this.gl);
  }

  destroy(): void {
    this.scene.game.destroy(true);
    this.scene.game.step(0, 0);
  }
}

const game = await Game.start();

/** `same` changes no pixel, so that what the plug-in draws can be held to what Phaser draws. */
const materialText = `[effects]
  same = { source = "same.glsl" }
  fade = {}
  flash = { color = "#00f" }
  [clips.second]
  flash.amount = { from = 1, to = 0, duration = 1 }`;

function parse(text: string, code = 'void on_color(inout Pixel p) {}') {
  const source = `/* actorfx\ntargets = ["sprite"]\n*/\n${code}`;
  return parseMaterial(text, 'test', { text: () => source, image: () => new ImageData(1, 1) });
}

const material = parse(materialText);

/** Draws an object in a setting with Phaser alone, and then in each state of an attached one. */
function pictures(kind: keyof typeof kinds, setting: keyof typeof settings, on = game) {
  const scene = on.clear();
  const object = kinds[kind](scene);
  addBystanders(scene);
  // It comes last, so that the bystanders before it are drawn by the plug-in whenever it is active.
  const last = scene.add.image(120, 64, 'red');
  settings[setting](object, scene);
  const plain = on.step();
  const [fx, lastFx] = [object, last].map((each) => on.effects.attach(each, material));
  const idle = on.step();
  fx.set('same.amount', 1);
  lastFx.set('same.amount', 1);
  const active = on.step();
  fx.set('fade.amount', 1);
  const faded = on.step();
  fx.detach();
  lastFx.detach();
  const detached = on.step();
  object.destroy();
  return { plain, idle, active, faded, detached, without: on.step() };
}

const globals = {
  Phaser,
  Game,
  game,
  material,
  materialText,
  parse,
  parseMaterial,
  kinds,
  settings,
  pictures,
  createEffects,
  pixelAt,
  countChanged,
  countDifferences,
  loseAndRestore,
  /** The largest difference of any channel. */
  distance: (a: Picture, b: Picture): number =>
    Uint8Array.from(a.data).reduce(
      (most, byte, at) => Math.max(most, Math.abs(byte - b.data[at])),
      0,
    ),
};

declare global {
  const inPhaser: typeof globals;
}

Object.assign(window, { inPhaser: globals });
document.body.dataset.ready = '';

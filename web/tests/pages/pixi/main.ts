// Gives the tests, which run inside the page, PixiJS, the built plug-in and a small application.

import { parseMaterial } from 'actorfx';
import { createEffects, type PixiEffects } from 'actorfx/pixi';
import * as pixi from 'pixi.js';

import { loseAndRestore, readCanvas } from '../../support/in-page';
import { countChanged, countDifferences, pixelAt, type Picture } from '../../support/pictures';
import { bystanders, kinds, settings, slime, water } from './scenes';

class Game {
  draws = 0;

  private constructor(
    readonly app: pixi.Application<pixi.WebGLRenderer>,
    readonly effects: PixiEffects,
  ) {
    const { gl } = app.renderer;
    const drawElements = gl.drawElements.bind(gl);
    gl.drawElements = (...args) => {
      this.draws++;
      drawElements(...args);
    };
  }

  static async start(options: Partial<pixi.ApplicationOptions> = {}): Promise<Game> {
    const app = new pixi.Application<pixi.WebGLRenderer>();
    await app.init({ width: 128, height: 128, background: '#345', autoStart: false, ...options });
    return new Game(app, await createEffects(app));
  }

  /** Replaces the scene with a parent in the middle of the screen. */
  show(...children: pixi.Container[]): pixi.Container {
    for (const old of this.app.stage.removeChildren()) {
      old.destroy({ children: true });
    }
    return this.app.stage.addChild(new pixi.Container({ x: 64, y: 64, children }));
  }

  render(): Picture {
    this.draws = 0;
    this.app.render();
    return readCanvas(this.app.renderer.gl);
  }
}

const game = await Game.start();

/** `same` changes no pixel, so that what the plug-in draws can be held to what PixiJS draws. */
const material = parseMaterial(
  `[effects]
  same = { source = "same.glsl" }
  fade = {}
  flash = { color = "#f00" }
  [clips.second]
  flash.amount = { from = 1, to = 0, duration = 1 }`,
  'test',
  {
    text: () => '/* actorfx\ntargets = ["sprite"]\n*/\nvoid on_color(inout Pixel p) {}',
    image: () => new ImageData(1, 1),
  },
);

/** Draws an object in a setting with PixiJS alone, and then in each state of an attached one. */
function pictures(kind: keyof typeof kinds, setting: keyof typeof settings, on = game) {
  const object: pixi.Container = kinds[kind]();
  const parent = on.show(object, ...bystanders());
  on.app.stage.addChildAt(new pixi.Sprite(water), 0);
  on.app.renderer.backBuffer.useBackBuffer = setting.endsWith('difference');
  settings[setting](object, parent);
  const plain = on.render();
  const fx = on.effects.attach(object, material);
  const idle = on.render();
  fx.set('same.amount', 1);
  const active = on.render();
  fx.set('fade.amount', 1);
  const faded = on.render();
  fx.reset();
  const rested = on.render();
  object.visible = false;
  parent.updateCacheTexture();
  return { plain, idle, active, faded, rested, without: on.render() };
}

const globals = {
  pixi,
  Game,
  game,
  material,
  outlined: parseMaterial('effects.outline = { amount = 1, width = 10, color = "#f00" }'),
  slime,
  water,
  kinds,
  settings,
  pictures,
  createEffects,
  parseMaterial,
  pixelAt,
  countChanged,
  countDifferences,
  loseAndRestore,
  /** Pixels that are further than `tolerance` levels apart. */
  countOff(a: Picture, b: Picture, tolerance = 0): number {
    const { smooth, onHardEdges } = countDifferences(a, b, tolerance);
    return smooth + onHardEdges;
  },
};

declare global {
  const inPixi: typeof globals;
}

Object.assign(window, { inPixi: globals });
document.body.dataset.ready = '';

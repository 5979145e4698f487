// Loads baked sheets as docs/baking.md says, with nothing of actorfx in the page.

import type * as PhaserModule from 'phaser';
import type * as Pixi from 'pixi.js';

// The engines' own builds, as bundling them takes longer than all the tests.
const load = (path: string): Promise<unknown> => import(/* @vite-ignore */ `/node_modules/${path}`);
const { Game, WEBGL } = (await load('phaser/dist/phaser.esm.min.js')) as typeof PhaserModule;
const { AnimatedSprite, Application, Assets } = (await load(
  'pixi.js/dist/pixi.min.mjs',
)) as typeof Pixi;

export interface Run {
  folder: string;
  tag: string;
  /** The canvas's side. The sprite's pivot is at its centre. */
  side: number;
  scale: number;
  /** Milliseconds after the tag's start at which pictures are taken, rising. */
  times: number[];
}

const white = 0xffffff;

/** Advances by whole milliseconds, and gives a picture at each of the times. */
function film(times: number[], tick: () => void, picture: () => string): string[] {
  let now = 0;
  return times.map((time) => {
    for (; now < time; now++) {
      tick();
    }
    return picture();
  });
}

async function playInPhaser({ folder, tag, side, scale, times }: Run): Promise<string[]> {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    new Game({
      type: WEBGL,
      width: side,
      height: side,
      backgroundColor: white,
      banner: false,
      audio: { noAudio: true },
      scene: {
        preload(this: Phaser.Scene) {
          this.load.aseprite('hero', `${folder}/hero.png`, `${folder}/hero.json`);
        },
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  const hero = scene.add.sprite(side / 2, side / 2, 'hero').setScale(scale);
  hero.anims.createFromAseprite('hero');
  hero.play({ key: tag, repeat: tag === 'die' ? 0 : -1 });
  const pictures = film(
    times,
    () => hero.anims.update(0, 1),
    () => {
      game.step(0, 0);
      return game.canvas.toDataURL();
    },
  );
  game.destroy(true);
  game.step(0, 0);
  return pictures;
}

const app = new Application();
await app.init({ preference: 'webgl', background: white, autoStart: false });

async function playInPixi({ folder, tag, side, scale, times }: Run): Promise<string[]> {
  const sheet = await Assets.load<Pixi.Spritesheet>(`${folder}/hero.json`);
  const frames = (sheet.data.animations?.[tag] ?? []).map((name) => ({
    texture: sheet.textures[name],
    time: (sheet.data.frames[name] as unknown as { duration: number }).duration,
  }));
  const hero = new AnimatedSprite({ textures: frames, updateAnchor: true, autoUpdate: false });
  hero.loop = tag !== 'die';
  hero.position.set(side / 2);
  hero.scale.set(scale);
  hero.play();
  app.renderer.resize(side, side);
  app.stage.addChild(hero);
  const pictures = film(
    times,
    () => hero.update({ deltaTime: 0.06 } as Pixi.Ticker),
    () => {
      app.render();
      return app.canvas.toDataURL();
    },
  );
  hero.destroy();
  await Assets.unload(`${folder}/hero.json`);
  return pictures;
}

const engines = { phaser: playInPhaser, pixi: playInPixi };

declare global {
  const bakedSheets: typeof engines;
}

Object.assign(window, { bakedSheets: engines });
document.body.dataset.ready = '';

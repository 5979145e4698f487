// Walking sprites, each followed by its health bar, in Phaser with and without effects.

import { parseMaterial } from 'actorfx';
import { createEffects, type Fx } from 'actorfx/phaser';
import * as Phaser from 'phaser';

import mageUrl from '../../../demo/art/mage.png';
import { offer, type Side } from '../measure';

type Sprite = Phaser.GameObjects.Sprite;
/** Returns what to do before each frame, given the time in seconds. */
type Dress = (sprites: Sprite[], scene: Phaser.Scene) => Promise<(seconds: number) => void>;

const step = 1 / 60;
const mage = Object.assign(new Image(), { src: mageUrl });
await mage.decode();

/** How far into its second an actor is at time 0. */
const headStartOf = (i: number): number => (i % 97) / 97;

function glOf(scene: Phaser.Scene): WebGLRenderingContext {
  return (scene.game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl;
}

async function newScene(): Promise<Phaser.Scene> {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    const create = function (this: Phaser.Scene): void {
      resolve(this);
    };
    const quiet = { banner: false, audio: { noAudio: true } };
    new Phaser.Game({ ...quiet, width: 1280, height: 720, antialiasGL: false, scene: { create } });
  });
  scene.game.loop.stop();
  scene.textures.addImage('mage', mage);
  return scene;
}

async function crowd(name: string, count: number, dress?: Dress): Promise<Side> {
  // Each has its own game, so that the plug-in is not in the others' frames.
  const scene = await newScene();
  const bars: Phaser.GameObjects.Image[] = [];
  const sprites = Array.from({ length: count }, () => {
    const sprite = scene.add.sprite(0, 0, 'mage');
    bars.push(scene.add.image(0, 0, '__WHITE').setDisplaySize(24, 2).setTint(0xee4466));
    return sprite;
  });
  const update = await dress?.(sprites, scene);
  let steps = 0;
  const frame = (): void => {
    steps++;
    update?.(steps * step);
    for (let i = 0; i < count; i++) {
      const x = 16 + (i % 40) * 31 + ((steps + i) % 16);
      const y = 20 + (Math.floor(i / 40) % 25) * 28;
      sprites[i].setPosition(x, y);
      bars[i].setPosition(x, y - 15);
    }
    scene.game.step(1000 * steps * step, 1000 * step);
  };
  return { name, frame, gl: glOf(scene) };
}

const attach =
  (start: (fx: Fx, i: number) => void): Dress =>
  async (sprites, scene) => {
    const effects = await createEffects(scene);
    const material = parseMaterial(`[clips.suffer]
      loops = "forever"
      flash.amount = { from = 1, to = 0, duration = 1 }
      dissolve.amount = { from = 0, to = 1, duration = 1 }`);
    sprites.forEach((sprite, i) => start(effects.attach(sprite, material), i));
    return () => undefined;
  };

function suffer(fx: Fx, i: number): void {
  void fx.play('suffer');
  fx.seek('suffer', headStartOf(i));
}

/** Less than the plug-in does: Phaser's own wipe, and no flash. */
const filterEach: Dress = (sprites) => {
  const wipes = sprites.flatMap(
    (sprite) => sprite.enableFilters().filters?.internal.addWipe() ?? [],
  );
  return Promise.resolve((seconds) => {
    wipes.forEach((wipe, i) => (wipe.progress = (seconds + headStartOf(i)) % 1));
  });
};

offer(glOf(await newScene()), async (count) => {
  const idle = attach(() => undefined);
  const sides: Side[] = [];
  for (let copy = 0; copy < 3; copy++) {
    sides.push(
      await crowd('Phaser alone', count),
      await crowd('attached, idle', count, idle),
      await crowd('all flash and dissolve', count, attach(suffer)),
    );
  }
  return [...sides, { ...(await crowd('a filter on each sprite', count, filterEach)), slow: true }];
});

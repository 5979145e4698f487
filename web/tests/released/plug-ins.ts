// Names all that the plug-ins export in the second release. It is type-checked against the built
// package, never run, and never edited.

import type { Actor, World } from 'actorfx';
import * as forPhaser from 'actorfx/phaser';
import * as forPixi from 'actorfx/pixi';
import * as forThree from 'actorfx/three';
import type Phaser from 'phaser';
import type { Application, Sprite } from 'pixi.js';
import type { Camera, InstancedMesh, Scene, WebGLRenderer } from 'three';

export function materials(): Promise<forPixi.Material & forPhaser.Material & forThree.Material>[] {
  return [forPixi, forPhaser, forThree].map(({ ActorfxError, loadMaterial, parseMaterial }) =>
    loadMaterial('hero.fx.toml').catch((error: unknown) =>
      parseMaterial(error instanceof ActorfxError ? 'use = ["hit"]' : ''),
    ),
  );
}

async function fxCalls<Target>(fx: forPixi.Fx<Target>): Promise<forPixi.FxOutcome> {
  const options: forPixi.FxPlayOptions = {
    delay: 0.1,
    speed: 2,
    reverse: true,
    set: { 'flash.color': '#f00' },
    onMarker: (name: string) => name,
  };
  const outcome: 'finished' | 'cancelled' = await fx.play('hit', options);
  fx.stop();
  fx.stop('hit');
  fx.stop('hit', { fade: 1 });
  fx.stop({ fade: 1 });
  fx.seek('hit', 0.1);
  fx.set('flash.amount', fx.get('flash.amount'));
  fx.paused = fx.paused || fx.playing('hit') || fx.attached;
  fx.timeScale *= 2;
  fx.hitStop(0.06);
  fx.reset();
  fx.detach();
  return fx.attached ? fx.play('die') : outcome;
}

function effectsCalls<Target extends object>(
  effects: forPixi.Effects<Target>,
  object: Target,
  material: forPixi.Material,
): [World, Actor, Target | undefined] {
  const fx = effects.attach(object, material, { seed: 1, user: 2, group: { id: 1 } });
  for (const kind of ['ended', 'looped', 'marker'] as const) {
    const stopListening: () => void = effects.on(kind, (event: forPixi.FxEvent<Target>) => {
      void [fxCalls(event.fx), event.clip, event.marker, event.count, event.user];
    });
    stopListening();
  }
  effects.advance(1 / 60);
  effects.replaceMaterial(fx.material, material);
  effects.dispose();
  return [effects.world, fx.actor, effects.of(object)?.object];
}

/** Each entry has the shared types under the same names. */
export type Shared<T extends object> = [
  forPhaser.Effects<T> & forThree.Effects<T>,
  forPhaser.Fx<T> & forThree.Fx<T>,
  forPhaser.FxEvent<T> & forThree.FxEvent<T>,
  forPhaser.FxOutcome & forThree.FxOutcome,
  forPhaser.FxPlayOptions & forThree.FxPlayOptions,
];

export async function pixi(app: Application, sprite: Sprite): Promise<Sprite> {
  const host: forPixi.PixiHost = { renderer: app.renderer, ticker: app.ticker };
  await forPixi.createEffects(host, { wasm: 'actorfx-2d.wasm' });
  await forPixi.createEffects({ renderer: app.renderer });
  const effects: forPixi.PixiEffects = await forPixi.createEffects(app);
  const material = forPixi.parseMaterial('');
  effects.prepare(material);
  effectsCalls(effects, sprite, material);
  return effects.attach(sprite, material).object;
}

export async function phaser(scene: Phaser.Scene): Promise<Phaser.GameObjects.Sprite> {
  await forPhaser.createEffects(scene, { wasm: 'actorfx-2d.wasm' });
  const effects: forPhaser.PhaserEffects = await forPhaser.createEffects(scene);
  const material = forPhaser.parseMaterial('');
  const objects: forPhaser.PhaserObject[] = [
    scene.add.image(0, 0, 'a'),
    scene.add.text(0, 0, 'a'),
    scene.add.renderTexture(0, 0),
    scene.add.container(),
  ];
  effects.prepare(material);
  objects.forEach((object) => effectsCalls(effects, object, material));
  return effects.attach(scene.add.sprite(0, 0, 'a'), material).object;
}

export async function three(
  renderer: WebGLRenderer,
  scene: Scene,
  camera: Camera,
  crowd: InstancedMesh,
): Promise<InstancedMesh> {
  await forThree.createEffects(renderer, { wasm: 'actorfx-three.wasm' });
  const effects: forThree.ThreeEffects = await forThree.createEffects(renderer);
  const material = forThree.parseMaterial('');
  const options: forThree.AttachOptions = { instance: 7, seed: 1 };
  effects.prepare(scene, camera);
  effectsCalls(effects, scene, material);
  return (effects.of(crowd, 7) ?? effects.attach(crowd, material, options)).object;
}

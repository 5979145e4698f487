// Toadstools march on a camp fire. Point at one to select it, and click it twice to finish it.

import { createEffects, parseMaterial, type Fx } from 'actorfx/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import toadstoolUrl from '../../../demo/art/toadstool.glb?url';
import { makeClearing } from './clearing';

interface Enemy {
  fx: Fx<THREE.Object3D>;
  walk: THREE.AnimationMixer;
  health: number;
}

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.shadowMap.enabled = true;
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(36);
camera.position.set(0, 3.2, 7);
camera.lookAt(0, 0.7, -0.3);
const { scene, fire, logs } = makeClearing();

const effects = await createEffects(renderer);
const material = parseMaterial(
  'use = ["spawn", "select", "hit", "shatter", "dust", "teleport", "incinerate"]',
);
const campFire = `[effects]
  flame = { amount = 1, inner = 0.8 }
  embers = { amount = 1, start = "body", count = 200, radius = 0.03, flight = 1.8, ash = 0 }`;
effects.attach(logs, parseMaterial(campFire));

const toadstool = await new GLTFLoader().loadAsync(toadstoolUrl);
toadstool.scene.traverse((node) => (node.castShadow = node.receiveShadow = true));
const walking = THREE.AnimationClip.findByName(toadstool.animations, 'walk') as THREE.AnimationClip;
const enemies = new Set<Enemy>();
let [spawned, stopped] = [0, 0];

function spawn(): void {
  const body = clone(toadstool.scene);
  body.position.setFromCylindricalCoords(4, Math.PI + 2 * Math.cos(2.4 * spawned++), 0);
  body.lookAt(0, 0, 0);
  scene.add(body);
  const enemy = {
    fx: effects.attach(body, material),
    walk: new THREE.AnimationMixer(body),
    health: 2,
  };
  enemy.walk.clipAction(walking).play();
  enemies.add(enemy);
  void enemy.fx.play('spawn');
}

async function finish(enemy: Enemy, death: string): Promise<void> {
  enemies.delete(enemy);
  enemy.fx.stop('select');
  await enemy.fx.play(death);
  // That frees its actor too.
  enemy.fx.object.removeFromParent();
}

const pointer = new THREE.Vector2(2, 2);
const ray = new THREE.Raycaster();

function pointedAt(): Enemy | undefined {
  ray.setFromCamera(pointer, camera);
  const away = ({ fx }: Enemy) => ray.ray.distanceToPoint(fx.object.position.clone().setY(0.55));
  return [...enemies].filter((enemy) => away(enemy) < 0.55).sort((a, b) => away(a) - away(b))[0];
}

function point({ clientX, clientY }: PointerEvent): void {
  pointer.set((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
}

addEventListener('pointermove', point);
addEventListener('pointerdown', (event) => {
  point(event);
  const enemy = pointedAt();
  if (enemy && --enemy.health > 0) {
    void enemy.fx.play('hit');
  } else if (enemy) {
    void finish(enemy, ['shatter', 'dust', 'teleport'][stopped++ % 3]);
    (document.getElementById('score') as HTMLElement).textContent = `Stopped: ${stopped}`;
  }
});

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(camera.aspect / 1.6, 1);
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();
spawn();
effects.prepare(scene, camera);

let [before, seconds] = [0, 0];
renderer.setAnimationLoop((now) => {
  const step = Math.min((now - before) / 1000, 0.1);
  before = now;
  seconds += step;
  if (seconds > 1.3 * spawned) {
    spawn();
  }
  const selected = pointedAt();
  for (const enemy of enemies) {
    const { fx, walk } = enemy;
    walk.update(step);
    fx.object.translateZ(0.55 * step);
    if (enemy !== selected) {
      fx.stop('select');
    } else if (!fx.playing('select')) {
      void fx.play('select');
    }
    if (fx.object.position.length() < 1) {
      void finish(enemy, 'incinerate');
    }
  }
  fire.intensity = 22 + 2 * Math.sin(11 * seconds) + 1.5 * Math.sin(17.3 * seconds);
  effects.advance(step);
  renderer.render(scene, camera);
});
document.body.dataset.ready = '';

// Gives the tests, which run inside the page, three.js, the built package and a small scene.

import { ActorfxError, parseMaterial } from 'actorfx';
import { createEffects, type ThreeEffects } from 'actorfx/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

import { loseAndRestore, readCanvas } from '../../support/in-page';
import { countChanged, pixelAt, type Picture } from '../../support/pictures';

const [width, height] = [96, 64];
/** One for all tests, which then share its programs. */
const renderer = new THREE.WebGLRenderer({ alpha: true });

const warnings: string[] = [];
const warn = console.warn;
console.warn = (text: string, ...rest: unknown[]) => {
  (text.startsWith('actorfx') ? (line: string) => warnings.push(line) : warn)(text, ...rest);
};

/** Seen from the front without perspective. A unit is 16 pixels, and the origin in the middle. */
class ThreeStage {
  readonly renderer = renderer;
  readonly scene = new THREE.Scene();
  readonly camera: THREE.Camera = new THREE.OrthographicCamera(-3, 3, 2, -2, 1, 20).translateZ(10);
  readonly warnings = warnings;

  constructor(readonly effects: ThreeEffects) {
    warnings.length = 0;
    renderer.setSize(width, height);
    renderer.toneMapping = THREE.NoToneMapping;
    renderer.shadowMap.enabled = false;
  }

  /** A ball of radius 0.75, unless another geometry is given. */
  add(x: number, material: THREE.Material | THREE.Material[], geometry?: THREE.BufferGeometry) {
    const mesh = new THREE.Mesh(geometry ?? new THREE.SphereGeometry(0.75, 24, 12), material);
    mesh.position.x = x;
    mesh.castShadow = true;
    this.scene.add(mesh);
    return mesh;
  }

  /** A wall behind all else, on which the light's shadows fall. */
  castOnWall(light: THREE.DirectionalLight | THREE.PointLight): void {
    const wall = this.add(0, new THREE.MeshLambertMaterial(), new THREE.PlaneGeometry(8, 8));
    wall.position.z = -2;
    wall.castShadow = false;
    wall.receiveShadow = light.castShadow = renderer.shadowMap.enabled = true;
    light.shadow.mapSize.set(128, 128);
    this.scene.add(light);
  }

  readonly render = (): Picture => {
    renderer.render(this.scene, this.camera);
    return readCanvas(renderer.getContext());
  };

  /** The colour at a point of the scene. */
  at(picture: Picture, x: number, y = 0): number[] {
    const [column, row] = [width / 2 + 16 * x, height / 2 - 16 * y].map(Math.floor);
    return pixelAt(picture, column, row).slice(0, 3);
  }

  /** How many pixels from `left` to `right` pass the test; by default, are not black. */
  count(picture: Picture, left = -3, right = 3, test = (rgb: number[]) => rgb.some(Boolean)) {
    let count = 0;
    for (let x = left; x < right; x += 1 / 16) {
      for (let y = 2; y > -2; y -= 1 / 16) {
        count += Number(test(this.at(picture, x, y)));
      }
    }
    return count;
  }

  /** The largest difference of any byte. */
  apart(a: Picture, b: Picture): number {
    return [...a.data].reduce((most, byte, i) => Math.max(most, Math.abs(byte - b.data[i])), 0);
  }

  async loseAndRestore(meanwhile: () => void): Promise<void> {
    await loseAndRestore(renderer.getContext(), meanwhile);
  }
}

const globals = {
  THREE,
  GLTFLoader,
  clone,
  createEffects,
  parseMaterial,
  countChanged,
  async onStage<T>(use: (stage: ThreeStage) => T | Promise<T>): Promise<T> {
    const stage = new ThreeStage(await createEffects(renderer));
    try {
      return await use(stage);
    } finally {
      stage.effects.dispose();
    }
  },
  /** The message of the ActorfxError that `work` throws, or "" if it throws none. */
  async failure(work: () => unknown): Promise<string> {
    try {
      await work();
      return '';
    } catch (error) {
      return error instanceof ActorfxError ? error.message : Promise.reject(error);
    }
  },
};

declare global {
  const three: typeof globals;
}

await globals.onStage(() => undefined);
Object.assign(window, { three: globals });
document.body.dataset.ready = '';

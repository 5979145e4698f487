// A lit crowd in three.js: plain, with actorfx, and with a cloned material on each mesh.

import { createEffects, parseMaterial, type ThreeEffects } from 'actorfx/three';
import * as THREE from 'three';

import { offer, type Side } from '../measure';

const step = 1 / 60;
const [flashSeconds, dissolveSeconds] = [0.5, 2];
const clips = `
  [clips.flash]
  loops = "forever"
  flash.amount = { from = 1, to = 0, duration = ${flashSeconds} }
  [clips.dissolve]
  loops = "forever"
  dissolve.amount = { from = 0, to = 1, duration = ${dissolveSeconds} }`;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(160, 100);
const plainRender = renderer.render;
const camera = new THREE.OrthographicCamera(0, 40, 25, 0, -2, 2);
const geometry = new THREE.OctahedronGeometry(0.5);
/** One for each crowd: three.js looks for a material's program anew whenever its scene changes. */
const newSurface = () => new THREE.MeshStandardMaterial({ color: '#3a8f4a' });

/** Each actor's head start, from 0 to 1. */
const phaseOf = (i: number): number => (i * 0.618034) % 1;

/** Every side moves its crowd, as a game does. */
function place(object: THREE.Object3D, i: number, seconds: number): void {
  object.position.set(0.5 + (i % 40), 0.5 + (Math.floor(i / 40) % 25), 0);
  object.rotation.y = seconds + i;
}

interface Crowd {
  scene: THREE.Scene;
  move(seconds: number): void;
  /** The object that is actor `i`, and its instance. */
  actor(i: number): [THREE.Mesh, number?];
}

function lit(...objects: THREE.Object3D[]): THREE.Scene {
  return new THREE.Scene().add(new THREE.HemisphereLight('#ffffff', '#404040', 3), ...objects);
}

function meshes(count: number): Crowd {
  const surface = newSurface();
  const all = Array.from({ length: count }, () => new THREE.Mesh(geometry, surface));
  return {
    scene: lit(...all),
    move: (seconds) => all.forEach((mesh, i) => place(mesh, i, seconds)),
    actor: (i) => [all[i]],
  };
}

function instances(count: number): Crowd {
  const [mesh, one] = [new THREE.InstancedMesh(geometry, newSurface(), count), new THREE.Object3D()];
  const move = (seconds: number): void => {
    for (let i = 0; i < count; i++) {
      place(one, i, seconds);
      one.updateMatrix();
      mesh.setMatrixAt(i, one.matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
  return { scene: lit(mesh), move, actor: (i) => [mesh, i] };
}

function side(
  name: string,
  crowd: Crowd,
  update?: (seconds: number) => void,
  render = plainRender,
): Side {
  let seconds = 0;
  const frame = (): void => {
    crowd.move((seconds += step));
    update?.(seconds);
    render.call(renderer, crowd.scene, camera);
  };
  return { name, frame };
}

async function attached(
  name: string,
  crowd: Crowd,
  count: number,
  playing: boolean,
): Promise<Side> {
  const effects: ThreeEffects = await createEffects(renderer);
  // The other sides must not pay for these effects.
  const { render } = renderer;
  renderer.render = plainRender;
  const material = parseMaterial(clips);
  for (let i = 0; i < count; i++) {
    const [object, instance] = crowd.actor(i);
    const fx = effects.attach(object, material, { instance });
    for (const [clip, seconds] of playing
      ? Object.entries({ flash: flashSeconds, dissolve: dissolveSeconds })
      : []) {
      void fx.play(clip);
      fx.seek(clip, phaseOf(i) * seconds);
    }
  }
  return side(name, crowd, () => effects.advance(step), render);
}

/** The usual way: a flash through `emissive`, and a dissolve through `alphaMap` and `alphaTest`. */
function cloned(count: number): Side {
  const levels = Uint8Array.from({ length: 4 * 64 }, (_, i) => 255 * phaseOf(i >> 2));
  const alphaMap = Object.assign(new THREE.DataTexture(levels, 8, 8), { needsUpdate: true });
  const crowd = meshes(count);
  const clones = Array.from({ length: count }, (_, i) => {
    const own = Object.assign(newSurface(), { alphaMap, side: THREE.DoubleSide });
    return (crowd.actor(i)[0].material = own);
  });
  return side('a cloned material on each', crowd, (seconds) => {
    clones.forEach((own, i) => {
      own.emissive.setScalar(1 - ((seconds / flashSeconds + phaseOf(i)) % 1));
      own.alphaTest = 0.001 + ((seconds / dissolveSeconds + phaseOf(i)) % 1);
    });
  });
}

offer(renderer.getContext(), async (count) => {
  const sides: Side[] = [];
  for (let copy = 0; copy < 3; copy++) {
    sides.push(
      side('plain meshes', meshes(count)),
      await attached('attached, idle', meshes(count), count, false),
      await attached('flash and dissolve', meshes(count), count, true),
      cloned(count),
      { ...side('plain instances', instances(count)), isBase: true },
      await attached('instances, idle', instances(count), count, false),
      await attached('instances that flash and dissolve', instances(count), count, true),
    );
  }
  return sides;
});

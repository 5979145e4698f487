// An outline, a soft edge and pieces are further draws of a mesh. Each is a companion: a child that
// the mesh has during one render only, so that three.js sorts, culls and lights it as any other.

import {
  BufferAttribute,
  InstancedBufferGeometry,
  InstancedMesh,
  Mesh,
  SkinnedMesh,
  Sphere,
  type BufferGeometry,
  type Material,
  type Object3D,
  type Vector3,
} from 'three';

import { piecesInRun } from './records.js';
import { isInstanced, isSkinned } from './rest-pose.js';

/** @internal What must be set just before an object is drawn. */
export interface Draw {
  /** The texel of its first record; for pieces, of its first run. */
  first: number;
  /** Of pieces. */
  runs?: number;
}

/** @internal Of every mesh that has shown an effect, and of every companion. */
export const draws = new WeakMap<Object3D, Draw>();

/** @internal One run of pieces. A position is a corner, from -1 to 1, and the number of its quad. */
export function makeQuads(): InstancedBufferGeometry {
  const quads = Array.from({ length: piecesInRun }, (_, i) => i);
  const corners = quads.flatMap((i) => [-1, -1, i, 1, -1, i, -1, 1, i, 1, 1, i]);
  const positions = new BufferAttribute(Float32Array.from(corners), 3);
  const geometry = new InstancedBufferGeometry();
  geometry.setIndex(quads.flatMap((i) => [0, 2, 1, 1, 2, 3].map((corner) => 4 * i + corner)));
  // three.js shades flat what has no normals. The shader never reads these.
  return geometry.setAttribute('position', positions).setAttribute('normal', positions);
}

/** The members that a companion shares with its mesh, of those that they have. */
const ofAll = ['matrixWorld', 'layers', 'renderOrder'];
const ofSkins = ['skeleton', 'bindMode', 'bindMatrix', 'bindMatrixInverse'];
const ofBodies = ['frustumCulled', 'morphTargetInfluences'];
const ofInstances = ['count', 'instanceMatrix', 'instanceColor', 'morphTexture'];

type Companion = Mesh & { boundingSphere: Sphere };

function sphereOf(mesh: Mesh): Sphere {
  const owner = isSkinned(mesh) || isInstanced(mesh) ? mesh : mesh.geometry;
  if (owner.boundingSphere === null) {
    owner.computeBoundingSphere();
  }
  return owner.boundingSphere as Sphere;
}

/** @internal Those of one mesh. */
export class Companions {
  private readonly bodies: Companion[] = [];
  private readonly pieces: Companion[] = [];
  private readonly shown: Companion[] = [];

  constructor(private readonly mesh: Mesh) {}

  /** `center` is the point by which it is sorted, in the mesh's space. */
  show(
    geometry: BufferGeometry,
    material: Material | Material[],
    draw: Draw,
    center: Vector3,
  ): Mesh {
    const { mesh } = this;
    const ofPieces = draw.runs !== undefined;
    const pool = ofPieces ? this.pieces : this.bodies;
    const companion = pool.find((each) => each.parent === null) ?? this.make(pool);
    const shared = [
      ...ofAll,
      ...(isSkinned(mesh) ? ofSkins : []),
      ...(ofPieces ? [] : isInstanced(mesh) ? [...ofBodies, ...ofInstances] : ofBodies),
    ];
    for (const name of shared) {
      Reflect.set(companion, name, Reflect.get(mesh, name));
    }
    companion.geometry = geometry;
    companion.material = material;
    const sphere = sphereOf(mesh);
    companion.boundingSphere.set(center, sphere.radius + center.distanceTo(sphere.center));
    draws.set(companion, draw);
    // Without `add`, whose events the game may listen to.
    companion.parent = mesh;
    mesh.children.push(companion);
    this.shown.push(companion);
    return companion;
  }

  hide(): void {
    const { children } = this.mesh;
    for (let companion; (companion = this.shown.pop()); companion.parent = null) {
      const at = children.lastIndexOf(companion);
      children.splice(at, at < 0 ? 0 : 1);
    }
  }

  private make(pool: Companion[]): Companion {
    const { mesh } = this;
    const instanced = isInstanced(mesh) && pool === this.bodies;
    const made = instanced
      ? new InstancedMesh(mesh.geometry, mesh.material, 0)
      : new (isSkinned(mesh) ? SkinnedMesh : Mesh)(mesh.geometry, mesh.material);
    const companion = Object.assign(made, {
      boundingSphere: new Sphere(),
      frustumCulled: false,
      matrixAutoUpdate: false,
      matrixWorldAutoUpdate: false,
      userData: { actorfx: false },
      raycast: () => undefined,
    });
    pool.push(companion);
    return companion;
  }
}

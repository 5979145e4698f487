// An actor's rest pose, to which noise and fronts stick however its meshes and bones move later.
// It is the pose in which each mesh was first seen.

import {
  Box3,
  Matrix4,
  Vector3,
  type InstancedMesh,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';

import { floatsOf, GeometryFacts } from './geometry.js';
import { writeRows } from './records.js';

/** @internal */
export const isSkinned = (mesh: Mesh): mesh is SkinnedMesh => 'isSkinnedMesh' in mesh;
/** @internal */
export const isInstanced = (object: Object3D): object is InstancedMesh =>
  'isInstancedMesh' in object;

/** From the space of `node` to that of `top`, which is above it or null. */
function upTo(node: Object3D, top: Object3D | null, out: Matrix4): Matrix4 {
  out.identity();
  for (let at: Object3D | null = node; at && at !== top; at = at.parent) {
    if (at.matrixAutoUpdate) {
      at.updateMatrix();
    }
    out.premultiply(at.matrix);
  }
  return out;
}

function isWithin(node: Object3D | null, top: Object3D): boolean {
  return node !== null && (node === top || isWithin(node.parent, top));
}

const scratch = new Matrix4();

/** @internal From the space of `node` to that of `actor`, even while the actor is scaled to 0. */
export function toActor(node: Object3D, actor: Object3D, out: Matrix4): Matrix4 {
  let top: Object3D | null = actor;
  while (top && !isWithin(node, top)) {
    top = top.parent;
  }
  upTo(node, top, out);
  return top === actor ? out : out.premultiply(upTo(actor, top, scratch).invert());
}

/** @internal One mesh in the rest pose. */
export interface RestingMesh {
  /** To the actor's space: one matrix, or one for each bone. */
  matrices: Matrix4[];
  /** The same, as records hold them. */
  rows: Float32Array;
  skeleton: object | undefined;
}

function rest(mesh: Mesh, actor: Object3D): RestingMesh {
  const own = toActor(mesh, actor, new Matrix4());
  const skin = isSkinned(mesh) ? mesh : undefined;
  const matrices = skin?.skeleton?.bones.map((bone, i) => {
    const placed =
      skin.bindMode === 'attached'
        ? toActor(bone, actor, new Matrix4())
        : upTo(bone, null, new Matrix4()).premultiply(skin.bindMatrixInverse).premultiply(own);
    return placed.multiply(skin.skeleton.boneInverses[i] as Matrix4).multiply(skin.bindMatrix);
  }) ?? [own];
  const rows = new Float32Array(12 * matrices.length);
  matrices.forEach((matrix, i) => {
    writeRows(matrix, rows, 12 * i);
  });
  return { matrices, rows, skeleton: skin?.skeleton };
}

/** The vertices of skinned geometries as plain floats, which a crowd of clones reads many times. */
const skins = new WeakMap<GeometryFacts, [Float32Array, Float32Array, Float32Array]>();

function includeSkinned(bounds: Box3, { geometry }: Mesh, { rows }: RestingMesh): void {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const facts = GeometryFacts.of(geometry);
  const skin = skins.get(facts) ?? [
    floatsOf(position, 3),
    floatsOf(skinIndex, 4),
    floatsOf(skinWeight, 4),
  ];
  skins.set(facts, skin);
  const [positions, bones, weights] = skin;
  const point = new Vector3();
  const along = (row: number, at: number): number =>
    (rows[row] ?? 0) * (positions[at] as number) +
    (rows[row + 1] ?? 0) * (positions[at + 1] as number) +
    (rows[row + 2] ?? 0) * (positions[at + 2] as number) +
    (rows[row + 3] ?? 0);
  for (let i = 0; 3 * i < positions.length; i++) {
    point.set(0, 0, 0);
    for (let k = 4 * i; k < 4 * i + 4; k++) {
      const weight = weights[k] ?? 0;
      if (weight > 0) {
        const row = 12 * (bones[k] as number);
        point.x += weight * along(row, 3 * i);
        point.y += weight * along(row + 4, 3 * i);
        point.z += weight * along(row + 8, 3 * i);
      }
    }
    bounds.expandByPoint(point);
  }
}

/** @internal */
export class RestPose {
  private readonly resting = new WeakMap<Mesh, RestingMesh>();
  private readonly box = new Box3();
  /** What `box` was measured of. */
  private measured: unknown[] = [];

  constructor(private readonly actor: Object3D) {}

  of(mesh: Mesh): RestingMesh {
    let resting = this.resting.get(mesh);
    if (!resting || resting.skeleton !== (mesh as Partial<SkinnedMesh>).skeleton) {
      this.resting.set(mesh, (resting = rest(mesh, this.actor)));
    }
    return resting;
  }

  bounds(meshes: readonly Mesh[]): Box3 {
    const now = meshes.flatMap((mesh) => [
      this.of(mesh),
      GeometryFacts.of(mesh.geometry),
      isInstanced(mesh) && `${String(mesh.count)} ${String(mesh.instanceMatrix.version)}`,
    ]);
    if (now.length !== this.measured.length || now.some((each, i) => each !== this.measured[i])) {
      this.measured = now;
      this.box.makeEmpty();
      for (const mesh of meshes) {
        this.include(mesh);
      }
    }
    return this.box;
  }

  private include(mesh: Mesh): void {
    const resting = this.of(mesh);
    if (resting.skeleton) {
      includeSkinned(this.box, mesh, resting);
      return;
    }
    const { bounds } = GeometryFacts.of(mesh.geometry);
    const [matrix, box] = [new Matrix4(), new Box3()];
    for (let i = 0; i < (isInstanced(mesh) ? mesh.count : 1); i++) {
      placeOf(mesh, i, resting.matrices[0] as Matrix4, matrix);
      this.box.union(box.copy(bounds).applyMatrix4(matrix));
    }
  }
}

/** @internal `outer`, after the matrix of that instance if the mesh has instances. */
export function placeOf(mesh: Mesh, instance: number, outer: Matrix4, out: Matrix4): Matrix4 {
  return isInstanced(mesh)
    ? out.fromArray(mesh.instanceMatrix.array, 16 * instance).premultiply(outer)
    : out.copy(outer);
}

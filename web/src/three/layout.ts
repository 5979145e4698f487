// Turns the active actors of one render into records, and finds the meshes that show them.

import { Box3, Matrix4, type InstancedMesh, type Mesh, type Object3D } from 'three';

import { GeometryFacts } from './geometry.js';
import type { Host, Hosts } from './hosts.js';
import { Part, surfacesOf } from './part.js';
import { Doing, State, type Reader, type Reading } from './reader.js';
import { Cover, Records } from './records.js';
import { isInstanced, isSkinned, placeOf, toActor } from './rest-pose.js';

const identity = new Matrix4();
const [within, to, from] = [new Matrix4(), new Matrix4(), new Matrix4()];

/** Those for which a part has companions. */
const accompanied = Doing.blends | Doing.outlines;

function isShown(object: Object3D, scene: Object3D): boolean {
  let at: Object3D | null = object;
  while (at !== null && at !== scene && at.visible) {
    at = at.parent;
  }
  return at === scene;
}

function depthOf({ parent }: Object3D): number {
  return parent === null ? 0 : 1 + depthOf(parent);
}

function isLoneMesh(object: Object3D): object is Mesh {
  const mesh = object as Mesh &
    Partial<Record<`is${'Skinned' | 'Instanced' | 'Batched'}Mesh`, true>>;
  return (
    mesh.isMesh &&
    mesh.children.length === 0 &&
    !(mesh.isSkinnedMesh ?? mesh.isInstancedMesh ?? mesh.isBatchedMesh)
  );
}

function coverOf(doing: number): number {
  return doing & Doing.veils ? Cover.veiled : doing & Doing.blends ? Cover.ragged : Cover.opaque;
}

/** How much a matrix enlarges areas. Under an uneven scale it is an estimate. */
const areaScale = (matrix: Matrix4 | undefined): number =>
  Math.abs(matrix?.determinant() ?? 0) ** (2 / 3);

/** @internal */
export class Layout {
  readonly records = new Records();
  /** Claimed. Whoever called `fill` gives them back. */
  readonly parts: Part[] = [];
  private states: Int32Array = new Int32Array();
  private render = 0;

  constructor(
    private readonly hosts: Hosts,
    private readonly reader: Reader,
    private readonly warn: (text: string) => void,
  ) {}

  /** Where the states of the active actors that `scene` shows begin. `render` is a new number. */
  select({ states }: Reading, scene: Object3D, render: number): number[] {
    this.states = states;
    this.render = render;
    const selected = [];
    for (let at = 0; at < states.length; at += State.size + 2 * this.state(at, State.owners)) {
      const host = this.host(at);
      if (host.render !== render) {
        host.render = render;
        host.shown = isShown(host.object, scene);
      }
      if (host.shown) {
        selected.push(at);
      }
    }
    return selected;
  }

  /** The world matrices must be up to date. */
  fill({ blocks }: Reading, selected: readonly number[]): void {
    this.records.begin(blocks);
    // From the inside out, as a mesh shows the innermost of the active actors that it belongs to.
    const wholes = [];
    for (const at of selected) {
      const host = this.host(at);
      const instance = this.hosts.instanceAt[this.state(at, State.actor)] as number;
      if (instance >= 0) {
        this.addInstance(at, host, instance);
      } else if (isLoneMesh(host.object)) {
        this.addLoneMesh(at, host, host.object);
      } else {
        wholes.push({ at, host, depth: depthOf(host.object) });
      }
    }
    for (const { at, host } of wholes.sort((a, b) => b.depth - a.depth)) {
      this.addWhole(at, host);
    }
  }

  private state(at: number, member: number): number {
    return this.states[at + member] as number;
  }

  private host(at: number): Host {
    return this.hosts.hostAt[this.state(at, State.actor)] as Host;
  }

  private claim(at: number, part: Part): void {
    part.claim(this.state(at, State.program), this.state(at, State.doing));
    this.parts.push(part);
  }

  private localize(at: number, toWorld: Matrix4, bounds: Box3): void {
    const block = this.state(at, State.block);
    if (block > 0) {
      const values = this.reader.localize(this.state(at, State.program), block, toWorld, bounds);
      this.records.floats.set(values, 4 * block);
    }
  }

  /** The matrices to the rest pose must follow. */
  private addBounds({ min, max }: Box3): number {
    const shape = this.records.add(min.x, min.y, min.z, 0);
    this.records.add(max.x - min.x, max.y - min.y, max.z - min.z, 0);
    return shape;
  }

  /** Of an actor that is nothing but this geometry. All such share it. */
  private shapeOf(facts: GeometryFacts): number {
    if (facts.shape.render !== this.render) {
      facts.shape = { render: this.render, texel: this.addBounds(facts.bounds) };
      this.records.addMatrix(identity);
    }
    return facts.shape.texel;
  }

  private addPlace(forth: Matrix4, back: Matrix4): number {
    const place = this.records.addMatrix(forth);
    this.records.addMatrix(back);
    return place;
  }

  private addPieces(
    at: number,
    part: Part,
    source: { shape: number; place: number; instance?: number },
    [from, to] = [0, 1],
  ): void {
    const { shape, place, instance = 0 } = source;
    const first = at + State.size;
    const counts = this.states.subarray(first, first + 2 * this.state(at, State.owners));
    const colors = (part.mesh as Partial<InstancedMesh>).instanceColor;
    const tint = [0, 1, 2].map((channel) => colors?.getComponent(instance, channel) ?? 1);
    part.sources.push({ block: this.state(at, State.block), shape, place, from, to, tint, counts });
  }

  private addLoneMesh(at: number, host: Host, mesh: Mesh): void {
    const part = (host.part ??= Part.of(mesh));
    if (part.claimed) {
      return;
    }
    this.claim(at, part);
    const { doing } = part;
    const facts = GeometryFacts.of(mesh.geometry);
    const shape = this.shapeOf(facts);
    part.first = this.records.add(this.state(at, State.block), shape, 0, coverOf(doing));
    if (doing & Doing.inWorld) {
      this.localize(at, mesh.matrixWorld, facts.bounds);
    }
    const hasPieces = this.state(at, State.owners) > 0;
    if (hasPieces) {
      this.addPieces(at, part, { shape, place: 0 });
    }
    if (hasPieces || doing & accompanied) {
      facts.bounds.getCenter(part.center).applyMatrix4(mesh.matrixWorld);
    }
  }

  /** For the first of a mesh's instances in this render. All are idle until they are added. */
  private openCrowd(at: number, part: Part, mesh: InstancedMesh): NonNullable<Host['crowd']> {
    const { records } = this;
    this.claim(at, part);
    const facts = GeometryFacts.of(mesh.geometry);
    const shape = this.shapeOf(facts);
    part.first = records.reserve(mesh.count);
    for (let i = 0; i < mesh.count; i++) {
      records.write(part.first + i, 0, shape, 0, Cover.opaque);
    }
    part.center.copy(mesh.boundingSphere?.center ?? part.center.set(0, 0, 0));
    part.center.applyMatrix4(mesh.matrixWorld);
    return { render: this.render, shape, bounds: facts.bounds };
  }

  private addInstance(at: number, host: Host, instance: number): void {
    const { records } = this;
    const mesh = host.object as InstancedMesh;
    const part = (host.part ??= Part.of(mesh));
    if (instance >= mesh.count) {
      return;
    }
    if (host.crowd?.render !== this.render) {
      if (part.claimed) {
        return;
      }
      host.crowd = this.openCrowd(at, part, mesh);
    }
    const { shape, bounds } = host.crowd;
    const doing = this.state(at, State.doing);
    part.doing |= doing;
    if (part.program !== this.state(at, State.program)) {
      part.program = this.state(at, State.widest);
    }
    records.write(part.first + instance, this.state(at, State.block), shape, 0, coverOf(doing));
    if (doing & Doing.inWorld) {
      this.localize(at, placeOf(mesh, instance, mesh.matrixWorld, to), bounds);
    }
    if (this.state(at, State.owners) > 0) {
      const place = this.addPlace(identity, placeOf(mesh, instance, identity, from));
      this.addPieces(at, part, { shape, place, instance });
    }
  }

  /** Appends the meshes at and below `node` that belong to the actor. */
  private gather(node: Object3D, meshes: Mesh[]): Mesh[] {
    if ('isMesh' in node && !('isBatchedMesh' in node)) {
      const mesh = node as Mesh;
      if (mesh.geometry.attributes.position && surfacesOf(mesh).length > 0) {
        meshes.push(mesh);
      }
    } else if ('material' in node) {
      const type = 'isBatchedMesh' in node ? 'BatchedMesh' : node.type;
      this.warn(`the ${type} "${node.name}" is drawn without effects, which need a mesh`);
    }
    for (const child of node.children) {
      // A LOD has not yet chosen its level.
      if ((child.visible || 'isLOD' in node) && child.userData.actorfx !== false) {
        this.gather(child, meshes);
      }
    }
    return meshes;
  }

  private addWhole(at: number, { object, pose }: Host): void {
    const { records } = this;
    const meshes = this.gather(object, []);
    const bounds = pose.bounds(meshes);
    const doing = this.state(at, State.doing);
    if (doing & Doing.inWorld && meshes.length > 0) {
      this.localize(at, object.matrixWorld, bounds);
    }
    const hasPieces = this.state(at, State.owners) > 0;
    const areas = meshes.map((mesh) => {
      const facts = GeometryFacts.of(mesh.geometry);
      const own = hasPieces ? surfacesOf(mesh).reduce((sum, each) => sum + facts.area(each), 0) : 0;
      return own * areaScale(pose.of(mesh).matrices[0]);
    });
    const copiesOf = (mesh: Mesh): number => (isInstanced(mesh) ? mesh.count : 1);
    const whole = meshes.reduce((sum, mesh, m) => sum + copiesOf(mesh) * (areas[m] ?? 0), 0);
    let before = 0;
    meshes.forEach((mesh, m) => {
      const part = Part.of(mesh);
      if (part.claimed) {
        return;
      }
      this.claim(at, part);
      bounds.getCenter(part.center).applyMatrix4(object.matrixWorld);
      const resting = pose.of(mesh);
      toActor(mesh, object, within);
      part.first = records.reserve(copiesOf(mesh));
      for (let instance = 0; instance < copiesOf(mesh); instance++) {
        const shape = this.addBounds(bounds);
        if (isSkinned(mesh)) {
          records.append(resting.rows);
        } else {
          records.addMatrix(placeOf(mesh, instance, resting.matrices[0] ?? identity, to));
        }
        placeOf(mesh, instance, within, to);
        let place = this.addPlace(to, from.copy(to).invert());
        records.write(
          part.first + instance,
          this.state(at, State.block),
          shape,
          place,
          coverOf(doing),
        );
        if (whole > 0) {
          // Pieces are not instanced, so their way back leads to the mesh's space, not the instance's.
          place = isInstanced(mesh) ? this.addPlace(to, from.copy(within).invert()) : place;
          this.addPieces(at, part, { shape, place, instance }, [
            before / whole,
            (before += areas[m] ?? 0) / whole,
          ]);
        }
      }
    });
  }
}

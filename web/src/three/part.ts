// One mesh of an actor. For the length of a render in which it shows an effect, it has variants in
// place of its materials, and companions. Before and after, it is all the game's.

import {
  DoubleSide,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  Vector3,
  VSMShadowMap,
  type BufferGeometry,
  type Material,
  type Mesh,
  type Texture,
} from 'three';

import { Companions, draws, type Draw } from './companions.js';
import { GeometryFacts, type Range } from './geometry.js';
import { firstRecordElement } from './glsl.js';
import { passes, type Pass } from './patch.js';
import { Doing, Stages, type Reader } from './reader.js';
import { piecesInRun, type Records } from './records.js';
import { blends, imageOf, takesEffects, type Variants } from './variants.js';

/** @internal What a part is drawn with in one render. */
export interface Tools {
  reader: Reader;
  variants: Variants;
  records: Records;
  quads: BufferGeometry;
  /** Where the camera is, in the world. */
  eye: Vector3;
  /** The scene's overrideMaterial. */
  override: Material | null;
}

/** @internal The pieces of one actor that start on this mesh, or on one of its instances. */
export interface PieceSource {
  /** The first three numbers of a record. */
  block: number;
  shape: number;
  place: number;
  /** The mesh's share of the actor's area. */
  from: number;
  to: number;
  tint: ArrayLike<number>;
  /** Pairs of an effect and its count of pieces. */
  counts: Int32Array;
}

/** As those of three.js, which it does not give out. Older versions need the depth as colour. */
const stockDepth = new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
const stockDistance = new MeshDistanceMaterial();

const [toMesh, sortedAt] = [new Matrix4(), new Vector3()];

/** @internal The triangles of a mesh that each of its visible materials draws. */
export function surfacesOf({ geometry, material }: Mesh): (Range & { material: Material })[] {
  const all = Array.isArray(material)
    ? geometry.groups.map((group) => ({ ...group, material: material[group.materialIndex ?? 0] }))
    : [{ start: 0, count: Infinity, material }];
  return all.filter((each): each is Range & { material: Material } => !!each.material?.visible);
}

/** @internal */
export class Part implements Draw {
  first = 0;
  /** From `claim` until `giveBack`. */
  claimed = false;
  program = 0;
  doing = 0;
  /** Of its actor, in the world. Needed only for companions. */
  readonly center = new Vector3();
  readonly sources: PieceSource[] = [];
  private own: Material | Material[];
  private lent: Material | Material[] | undefined;
  private ownShadow:
    Pick<Mesh, 'customDepthMaterial' | 'customDistanceMaterial' | 'onBeforeShadow'> | undefined;
  private beforeShadow: Mesh['onBeforeShadow'] | undefined;
  private companions: Companions | undefined;
  private variants: Variants | undefined;

  private constructor(readonly mesh: Mesh) {
    this.own = mesh.material;
  }

  static of(mesh: Mesh): Part {
    let part = draws.get(mesh) as Part | undefined;
    if (part === undefined) {
      draws.set(mesh, (part = new Part(mesh)));
    }
    return part;
  }

  claim(program: number, doing: number): void {
    this.claimed = true;
    this.program = program;
    this.doing = doing;
    this.own = this.mesh.material;
  }

  lend(tools: Tools): void {
    const { mesh, own } = this;
    this.variants = tools.variants;
    if (mesh.castShadow && tools.variants.renderer.shadowMap.enabled) {
      this.lendShadow(tools);
    }
    if (tools.override === null && (this.doing & ~Doing.cuts || this.sources.length > 0)) {
      this.addCompanions(tools);
    }
    mesh.material = this.lent = Array.isArray(own)
      ? own.map((each) => this.bodyOf(tools, each))
      : this.bodyOf(tools, own);
  }

  giveBack(): void {
    const { mesh } = this;
    // The game may have given it another in one of its callbacks.
    if (mesh.material === this.lent) {
      mesh.material = this.own;
    }
    if (this.ownShadow) {
      mesh.customDepthMaterial = this.ownShadow.customDepthMaterial;
      mesh.customDistanceMaterial = this.ownShadow.customDistanceMaterial;
      mesh.onBeforeShadow = this.ownShadow.onBeforeShadow;
    }
    mesh.modelViewMatrix.elements[firstRecordElement] = 0;
    this.companions?.hide();
    if (this.sources.length > 0) {
      this.sources.length = 0;
    }
    this.lent = this.ownShadow = this.variants = undefined;
    this.claimed = false;
  }

  /** Undefined where the effects cannot be put into `base`. */
  private variant(
    { reader, variants }: Tools,
    surface: Material,
    base: Material,
    pass: Pass,
    places?: Texture,
  ): Material | undefined {
    const stages = pass.pieces ? Stages.pieces : pass.coverage ? Stages.coverage : Stages.all;
    return takesEffects(base, pass === passes.depth)
      ? variants.variant(surface, base, reader.shader(this.program, stages), pass, places)
      : undefined;
  }

  private bodyOf(tools: Tools, own: Material): Material {
    const { override } = tools;
    if (override !== null && own.allowOverride) {
      return (own.visible && this.variant(tools, own, override, passes.depth)) || own;
    }
    return this.variant(tools, own, own, passes.body) ?? this.refuse(tools, own, 'effects');
  }

  private refuse({ variants }: Tools, material: Material, what: string): Material {
    variants.warn(
      `the ${material.type} "${material.name}" is drawn without ${what}, which go only into the ` +
        'mesh materials that come with three.js',
    );
    return material;
  }

  private lendShadow(tools: Tools): void {
    const { mesh, own } = this;
    const surface = Array.isArray(own) ? own[0] : own;
    if (surface === undefined || !takesEffects(surface, false)) {
      return;
    }
    const { customDepthMaterial, customDistanceMaterial, onBeforeShadow } = mesh;
    this.ownShadow = { customDepthMaterial, customDistanceMaterial, onBeforeShadow };
    const depthOf = (base: Material): Material =>
      this.variant(tools, surface, base, passes.depth) ??
      this.refuse(tools, base, 'the effects on its shadow');
    mesh.customDepthMaterial = depthOf(customDepthMaterial ?? stockDepth);
    mesh.customDistanceMaterial = depthOf(customDistanceMaterial ?? stockDistance);
    mesh.onBeforeShadow = this.beforeShadow ??= (...given) => {
      this.ownShadow?.onBeforeShadow.apply(mesh, given);
      if (takesEffects(given[5], true)) {
        this.variants?.beforeDraw(mesh, false);
      }
    };
  }

  private addCompanions(tools: Tools): void {
    const { mesh, doing } = this;
    if (mesh.matrixWorld.determinant() === 0) {
      return;
    }
    toMesh.copy(mesh.matrixWorld).invert();
    const soft = (doing & Doing.blends) !== 0;
    if (doing & Doing.veils) {
      this.addBody(tools, mesh.geometry, passes.veil);
    }
    if (soft) {
      this.addBody(tools, mesh.geometry, passes.softBody);
    }
    try {
      if (doing & Doing.outlines) {
        const { own } = this;
        // A hull would show through a translucent sheet.
        const twoSided = !Array.isArray(own) && own.side === DoubleSide && !blends(own);
        const hull = GeometryFacts.of(mesh.geometry).hull(twoSided);
        this.addBody(tools, hull, soft ? passes.softHull : passes.hull);
      }
      if (this.sources.length > 0) {
        this.addPieces(tools);
      }
    } catch (error) {
      tools.variants.warn(`a mesh gets no outline and no pieces: ${(error as Error).message}`);
    }
  }

  private addBody(tools: Tools, geometry: BufferGeometry, pass: Pass): void {
    const { own } = this;
    // A material that blends shows a soft edge by itself. three.js skips a hole in an array.
    const variantOf = (each: Material): Material | undefined =>
      pass.hull || !blends(each) ? this.variant(tools, each, each, pass) : undefined;
    const material = Array.isArray(own) ? (own.map(variantOf) as Material[]) : variantOf(own);
    if (material) {
      this.show(tools, geometry, material, pass, this);
    }
  }

  private addPieces(tools: Tools): void {
    const { records } = tools;
    const facts = GeometryFacts.of(this.mesh.geometry);
    const surfaces = surfacesOf(this.mesh);
    const whole = surfaces.reduce((sum, each) => sum + facts.area(each), 0);
    let before = 0;
    for (const surface of whole > 0 ? surfaces : []) {
      const { material } = surface;
      const [start, end] = [before / whole, (before += facts.area(surface)) / whole];
      const runs: number[][] = [];
      let share = 0;
      for (const { block, shape, place, from, to, tint, counts } of this.sources) {
        const source = records.add(block, shape, place, 0);
        const span = to - from;
        records.add(from + span * start, from + span * end, Number(material.vertexColors), 0);
        records.add(tint[0] ?? 1, tint[1] ?? 1, tint[2] ?? 1, 1);
        share = Math.max(share, span * (end - start));
        for (let at = 0; at < counts.length; at += 2) {
          const [owner = 0, count = 0] = counts.subarray(at);
          for (let first = 0; first < count; first += piecesInRun) {
            runs.push([source, owner, first, count - first]);
          }
        }
      }
      const places = share > 0 && facts.places(surface, imageOf(material)?.channel ?? 0, share);
      if (places && runs.length > 0) {
        const draw = { first: records.append(Float32Array.from(runs.flat())), runs: runs.length };
        for (const pass of [passes.pieces, passes.softPieces]) {
          const variant = this.variant(tools, material, material, pass, places);
          if (variant) {
            this.show(tools, tools.quads, variant, pass, draw);
          }
        }
      }
    }
  }

  private show(
    { eye, variants }: Tools,
    geometry: BufferGeometry,
    material: Material | Material[],
    pass: Pass,
    draw: Draw,
  ): void {
    // Translucent things are drawn from far to near, so each pass of an actor lies a little nearer
    // than the one before, on all of its meshes.
    sortedAt.lerpVectors(this.center, eye, 1e-5 * pass.id).applyMatrix4(toMesh);
    this.companions ??= new Companions(this.mesh);
    const companion = this.companions.show(geometry, material, draw, sortedAt);
    // Under VSMShadowMap, whatever takes shadows also casts one.
    const { type } = variants.renderer.shadowMap;
    companion.receiveShadow = this.mesh.receiveShadow && type !== VSMShadowMap;
  }
}

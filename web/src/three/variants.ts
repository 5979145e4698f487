// A variant is a copy of one of the game's materials with effects in its shaders. All meshes that
// show those effects on that material share it, and the game's material is never changed.

import {
  AddEquation,
  BackSide,
  CustomBlending,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshLambertMaterial,
  MeshMatcapMaterial,
  MeshNormalMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  NormalBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Vector3,
  Vector4,
  VSMShadowMap,
  type IUniform,
  type Material,
  type Object3D,
  type Texture,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';

import { firstRecord } from './glsl.js';
import { Patch, type Pass } from './patch.js';
import type { Shader } from './shaders.js';

type Uniforms = Record<string, IUniform>;

/** The kinds of material whose shaders can take effects, by their `type`. */
const kinds: Record<string, { make: new () => Material; lit?: true; coverageOnly?: true }> = {
  MeshBasicMaterial: { make: MeshBasicMaterial },
  MeshMatcapMaterial: { make: MeshMatcapMaterial },
  MeshLambertMaterial: { make: MeshLambertMaterial, lit: true },
  MeshPhongMaterial: { make: MeshPhongMaterial, lit: true },
  MeshToonMaterial: { make: MeshToonMaterial, lit: true },
  MeshStandardMaterial: { make: MeshStandardMaterial, lit: true },
  MeshPhysicalMaterial: { make: MeshPhysicalMaterial, lit: true },
  MeshDepthMaterial: { make: MeshDepthMaterial, coverageOnly: true },
  MeshDistanceMaterial: { make: MeshDistanceMaterial, coverageOnly: true },
  MeshNormalMaterial: { make: MeshNormalMaterial, coverageOnly: true },
};

/** @internal `asDepth`: as a material that draws depth or normals, not a mesh's colour. */
export function takesEffects(material: Material, asDepth: boolean): boolean {
  const kind = kinds[material.type];
  return kind !== undefined && (kind.coverageOnly ?? false) === asDepth;
}

/** @internal Whether the game's material shows alpha by itself. */
export function blends(material: Material): boolean {
  return material.transparent || material.blending !== NormalBlending || material.alphaToCoverage;
}

/** @internal */
export function imageOf(material: Material): Texture | null | undefined {
  return (material as MeshBasicMaterial).map;
}

/** A piece is one point of the surface, which these would cut or bend. */
const notOnPieces = {
  ...Object.fromEntries(
    ['normal', 'bump', 'displacement', 'alpha', 'ao', 'light', 'clearcoatNormal'].map((map) => [
      `${map}Map`,
      null,
    ]),
  ),
  vertexColors: false,
  flatShading: false,
  wireframe: false,
  alphaTest: 0,
  alphaHash: false,
  alphaToCoverage: false,
  premultipliedAlpha: false,
  side: DoubleSide,
  forceSinglePass: true,
};
const solidPieces = { ...notOnPieces, blending: NormalBlending, transparent: false };
const softPieces = {
  ...notOnPieces,
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendEquationAlpha: null,
  blendSrcAlpha: null,
  blendDstAlpha: null,
};

/** @internal The variants of one Effects, and the uniforms that they share. */
export class Variants {
  readonly uniforms = {
    fx_data: { value: null as Texture | null },
    fx_screen: { value: new Vector3() },
  };
  /** Counts renders, so that a variant follows its base once in each. */
  render = 0;
  private readonly families = new WeakMap<Material, Family>();

  constructor(
    readonly renderer: WebGLRenderer,
    readonly beforeDraw: (object: Object3D, isHull: boolean) => void,
    readonly warn: (text: string) => void,
  ) {}

  /**
   * `surface` is the material that gives the mesh its colour. `base` is the one to copy: that too,
   * or one that draws depth. Pieces also need their `places`.
   */
  variant(
    surface: Material,
    base: Material,
    shader: Shader,
    pass: Pass,
    places?: Texture,
  ): Material {
    let family = this.families.get(surface);
    if (family === undefined) {
      this.families.set(surface, (family = new Family(surface)));
    }
    const other = places?.id ?? (base === surface ? -1 : base.id);
    const own = 8 * shader.id + pass.id;
    const key = other < 0 ? own : `${String(own)} ${String(other)}`;
    let variant = family.get(key);
    if (variant === undefined) {
      family.set(key, (variant = new Variant(this, family, key, base, shader, pass, places)));
    }
    return variant.current();
  }
}

/** The variants for one of the game's surface materials. They are disposed of with it. */
class Family extends Map<number | string, Variant> {
  constructor(readonly surface: Material) {
    super();
    surface.addEventListener('dispose', () => {
      this.forEach((variant) => {
        variant.dispose();
      });
    });
  }
}

class Variant {
  private readonly material: Material;
  private readonly patch: Patch;
  /** What stays the copy's own. */
  private readonly identity: object;
  private readonly own = { fx_surface: { value: new Vector4() }, fx_one_sided: { value: 0 } };
  /** Those of the latest program, and the names among them that the game's own code added. */
  private uniforms: Uniforms = {};
  private added: string[] = [];
  private baseUniforms: Uniforms | undefined;
  private baseVersion = -1;
  private render = -1;

  constructor(
    private readonly owner: Variants,
    private readonly family: Family,
    private readonly key: number | string,
    private readonly base: Material,
    private readonly shader: Shader,
    private readonly pass: Pass,
    private readonly places: Texture | undefined,
  ) {
    const { make, lit = false } = kinds[base.type] ?? { make: MeshBasicMaterial };
    this.material = new make();
    this.patch = new Patch(shader.composition, pass, lit);
    const hooks: Partial<Material> = {
      uuid: this.material.uuid,
      onBeforeCompile: (parameters, renderer) => {
        this.compile(parameters, renderer);
      },
      customProgramCacheKey: () =>
        `actorfx ${String(8 * shader.id + pass.id)} ${base.customProgramCacheKey()}`,
      onBeforeRender: (renderer, scene, camera, geometry, object, group) => {
        base.onBeforeRender(renderer, scene, camera, geometry, object, group);
        owner.beforeDraw(object, pass.hull === true);
      },
    };
    this.identity = { ...hooks, _listeners: {} };
    shader.addDependent(this);
    places?.addEventListener('dispose', () => {
      this.dispose();
    });
  }

  current(): Material {
    if (this.render !== this.owner.render) {
      this.render = this.owner.render;
      this.follow();
    }
    return this.material;
  }

  dispose(): void {
    if (this.family.get(this.key) === this) {
      this.family.delete(this.key);
      this.material.dispose();
    }
  }

  /** Takes over whatever the game has changed. */
  private follow(): void {
    const { material, base, pass } = this;
    const { surface } = this.family;
    const baseVersion = base.version + surface.version;
    const version = material.version + Number(baseVersion !== this.baseVersion);
    this.baseVersion = baseVersion;
    Object.assign(material, base, this.identity);
    this.adapt();
    Object.assign(material, { version });

    const { width = 1, height = 1 } = (imageOf(surface)?.image ?? {}) as Partial<ImageData>;
    const [cutoff, blended] = pass.coverage ? [0, false] : [surface.alphaTest, blends(surface)];
    this.own.fx_surface.value.set(width, height, cutoff, Number(blended));
    if (this.added.length > 0 && this.baseUniforms !== this.uniformsOfBase()) {
      this.baseUniforms = this.uniformsOfBase();
      for (const name of this.added) {
        this.uniforms[name] = this.baseUniforms?.[name] ?? (this.uniforms[name] as IUniform);
      }
    }
  }

  /** Where this pass differs from the game's material. */
  private adapt(): void {
    const { material, base, pass } = this;
    const { surface } = this.family;
    if (pass.soft) {
      material.transparent = true;
      material.depthWrite &&= pass.coverage === true || pass.hull === true;
      material.colorWrite &&= !pass.coverage;
      material.forceSinglePass = true;
    }
    if (pass.hull || pass.pieces) {
      const look = pass.hull ? { side: BackSide } : pass.soft ? softPieces : solidPieces;
      Object.assign(material, look, 'transmission' in base && { transmission: 0 });
    } else if (base !== surface) {
      // three.js sets these before each shadow, and would look for another program if they differed.
      Object.assign(material, { alphaTest: surface.alphaTest, allowOverride: false });
    } else {
      const opens = this.shader.composition.cuts && base.side === FrontSide;
      this.own.fx_one_sided.value = Number(opens);
      if (opens) {
        // The inside shows through holes, but the shadow is still cast by the same faces.
        material.side = DoubleSide;
        material.forceSinglePass = true;
        material.shadowSide ??=
          this.owner.renderer.shadowMap.type === VSMShadowMap ? FrontSide : BackSide;
      }
    }
  }

  private uniformsOfBase(): Uniforms | undefined {
    return (this.owner.renderer.properties.get(this.base) as { uniforms?: Uniforms }).uniforms;
  }

  private compile(parameters: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
    const { patch, base } = this;
    const { vertexShader, fragmentShader } = parameters;
    const stock = new Set(Object.keys(parameters.uniforms));
    parameters.vertexShader = patch.vertex(vertexShader) ?? vertexShader;
    parameters.fragmentShader = patch.fragment(fragmentShader) ?? fragmentShader;
    base.onBeforeCompile(parameters, renderer);

    // The game's code may have put a whole text of its own in place of either.
    const { vertexShader: v, fragmentShader: f } = parameters;
    const vertex = patch.isIn(v) ? v : patch.vertex(v);
    const fragment = patch.isIn(f) ? f : patch.fragment(f);
    if (vertex !== undefined && fragment !== undefined) {
      parameters.vertexShader = vertex;
      parameters.fragmentShader = fragment;
    } else {
      this.owner.warn(
        `the material "${base.name || base.type}" is drawn without effects: its onBeforeCompile ` +
          'replaces a whole shader with one that lacks the #include lines of three.js',
      );
      parameters.vertexShader = vertexShader;
      parameters.fragmentShader = fragmentShader;
      base.onBeforeCompile(parameters, renderer);
      if (this.pass.soft || this.pass.hull || this.pass.pieces) {
        parameters.vertexShader = 'void main() { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); }';
        parameters.fragmentShader = 'void main() { gl_FragColor = vec4(0.0); }';
      }
    }
    parameters.vertexShader = firstRecord + parameters.vertexShader;
    this.uniforms = parameters.uniforms;
    this.added = Object.keys(this.uniforms).filter((name) => !stock.has(name));
    this.shareAdded();
    const places = { fx_places: { value: this.places } };
    Object.assign(this.uniforms, this.owner.uniforms, this.own, this.shader.textures, places);
  }

  /**
   * A game often keeps the uniforms that its onBeforeCompile made last, and writes to those. They
   * are now this copy's, so its base and the other copies must read them too.
   */
  private shareAdded(): void {
    this.baseUniforms = this.uniformsOfBase();
    const kin = [...this.family.values()].filter((other) => other.base === this.base);
    const others = [this.baseUniforms ?? {}, ...kin.map(({ uniforms }) => uniforms)];
    for (const name of this.added) {
      const made = this.uniforms[name] as IUniform<unknown>;
      const readers = others.filter((uniforms) => name in uniforms && uniforms[name] !== made);
      made.value = readers[0] ? readers[0][name]?.value : made.value;
      for (const uniforms of readers) {
        uniforms[name] = made;
      }
    }
  }
}

// Composed effects with their textures. Materials that compose to the same text share them.

import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  NearestFilter,
  RedFormat,
  RepeatWrapping,
  RGBAFormat,
  type IUniform,
} from 'three';

/** @internal */
export interface Composition {
  vertex: string;
  fragment: string;
  cuts: boolean;
  movesVertices: boolean;
  /** Anywhere but at the fragment's own place. */
  readsImage: boolean;
}

interface EffectImage {
  identifier: string;
  hash: string;
  width: number;
  height: number;
  nearest: boolean;
  /** One byte a texel for noise; otherwise four, with straight alpha. */
  pixels: Uint8Array;
}

interface Disposable {
  dispose(): void;
}

/** Unused shaders that are kept, so that a material which is parsed anew compiles nothing. */
const mostUnused = 32;

/** Part of three.js's key for a program, so it differs even between caches. */
let nextId = 1;

/** @internal */
export class Shader {
  readonly id = nextId++;
  users = 0;
  private dependents: WeakRef<Disposable>[] = [];
  private pruneAt = 64;

  constructor(
    readonly composition: Composition,
    readonly textures: Record<string, IUniform<DataTexture>>,
  ) {}

  /** It is disposed of with this shader, which does not keep it from the garbage collector. */
  addDependent(dependent: Disposable): void {
    if (this.dependents.push(new WeakRef(dependent)) > this.pruneAt) {
      this.dependents = this.dependents.filter((each) => each.deref());
      this.pruneAt = 64 + 2 * this.dependents.length;
    }
  }

  dispose(): void {
    for (const dependent of this.dependents.splice(0)) {
      dependent.deref()?.dispose();
    }
  }
}

/** In 16-bit floats: a driver may round a filtered byte to a byte, which a narrow edge magnifies. */
function makeTexture({ width, height, nearest, pixels }: EffectImage): DataTexture {
  const isNoise = pixels.length === width * height;
  // toHalfFloat rounds down, so half a step is added.
  const scale = (1 + 2 ** -11) / 255;
  const halves = Uint16Array.from(pixels, (level, i) => {
    const alpha = isNoise || i % 4 === 3 ? 255 : (pixels[i | 3] as number);
    return DataUtils.toHalfFloat((level * scale * alpha) / 255);
  });
  const format = isNoise ? RedFormat : RGBAFormat;
  const texture = new DataTexture(halves, width, height, format, HalfFloatType);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = nearest ? NearestFilter : LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** @internal */
export class ShaderCache {
  private readonly shaders = new Map<string, Shader>();
  private readonly textures = new Map<string, DataTexture>();

  acquire(composition: Composition, images: readonly EffectImage[]): Shader {
    const key = [...Object.values(composition), ...images.map(({ hash }) => hash)].join();
    let shader = this.shaders.get(key);
    if (shader === undefined) {
      const uniforms = images.map((image) => {
        const value = this.textures.get(image.hash) ?? makeTexture(image);
        this.textures.set(image.hash, value);
        return [image.identifier, { value }] as const;
      });
      this.shaders.set(key, (shader = new Shader(composition, Object.fromEntries(uniforms))));
    }
    shader.users++;
    return shader;
  }

  release(shader: Shader): void {
    if (--shader.users === 0) {
      this.drop([...this.shaders].filter(([, { users }]) => users === 0).slice(0, -mostUnused));
    }
  }

  dispose(): void {
    this.drop([...this.shaders]);
  }

  private drop(entries: readonly [string, Shader][]): void {
    for (const [key, shader] of entries) {
      this.shaders.delete(key);
      shader.dispose();
    }
    const uniforms = [...this.shaders.values()].flatMap(({ textures }) => Object.values(textures));
    for (const [hash, texture] of this.textures) {
      if (!uniforms.some(({ value }) => value === texture)) {
        this.textures.delete(hash);
        texture.dispose();
      }
    }
  }
}

import {
  Matrix,
  State,
  type BLEND_MODES,
  type GlobalUniformGroup,
  type RenderGroup,
  type WebGLRenderer,
} from 'pixi.js';

import { Device } from '../device.js';
import { HostBatch, type HostGeometry } from '../engines/host-batch.js';
import { ActorfxError } from '../error.js';
import type { Material } from '../material.js';
import type { World } from '../world.js';
import { Textures } from './textures.js';

/** @internal Draws in the middle of a PixiJS frame, where and how PixiJS would draw next. */
export class Canvas {
  readonly batch: HostBatch;
  readonly textures: Textures;
  private readonly device: Device;
  private readonly state = State.for2d();
  private readonly toClip = new Matrix();
  private readonly fromWorld = new Matrix();

  constructor(
    readonly renderer: WebGLRenderer,
    world: World,
    readonly warnOnce: (text: string) => void,
  ) {
    this.device = Device.create(renderer.gl);
    this.batch = new HostBatch(this.device, world);
    this.textures = new Textures(renderer, this.device, this.batch);
  }

  prepare(material: Material): void {
    this.renderer.state.set(State.for2d());
    this.batch.prepare(material);
  }

  /**
   * Draws what `batch` lists, whose vertices are in the space of `group`. `colored` says that they
   * already hold the group's tint and alpha. False if an error left nothing drawn.
   */
  draw(geometry: HostGeometry, group: RenderGroup, blend: BLEND_MODES, colored = false): boolean {
    const { uniforms } = this.renderer.globalUniforms.uniformGroup as GlobalUniformGroup;
    const toWorld = isInvertible(group.worldTransform) ? group.worldTransform : Matrix.IDENTITY;
    const toClip = this.toClip
      .copyFrom(uniforms.uProjectionMatrix)
      .append(uniforms.uWorldTransformMatrix)
      .append(this.fromWorld.copyFrom(toWorld).invert());
    const [r = 1, g = 1, b = 1, a = 1] = colored ? [] : uniforms.uWorldColorAlpha;
    const [width = 1, height = 1] = uniforms.uResolution;
    this.state.blendMode = blend;
    this.renderer.state.set(this.state);
    try {
      const color = a > 0 ? ([r / a, g / a, b / a, a] as const) : ([0, 0, 0, 0] as const);
      this.batch.draw(geometry, { toWorld, toClip, size: { width, height }, color });
      return true;
    } catch (error) {
      // An exception would end the game's ticker for good.
      if (!(error instanceof ActorfxError)) {
        throw error;
      }
      this.warnOnce(error.message);
      return this.batch.sprites.stats().drawCalls > 0;
    }
  }

  dispose(): void {
    this.textures.dispose();
    this.device.dispose();
  }
}

/** @internal How much a matrix enlarges lengths. */
export function scaleOf({ a, b, c, d }: Matrix): number {
  return Math.sqrt(Math.abs(a * d - b * c));
}

function isInvertible(matrix: Matrix): boolean {
  return scaleOf(matrix) > 1e-6;
}

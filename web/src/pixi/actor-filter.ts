import {
  Filter,
  FilterEffect,
  GlProgram,
  Matrix,
  type FilterSystem,
  type RenderSurface,
  type Sprite,
  type Texture,
} from 'pixi.js';

import type { PixiActor } from './actor.js';
import { scaleOf, type Canvas } from './canvas.js';
import { filterPadding } from './scene.js';

const stride = 6;
const vertices = new Uint32Array(4 * stride);
const reals = new Float32Array(vertices.buffer);
const indices = Uint16Array.of(0, 1, 2, 0, 2, 3);
/** Pixels round the texture, so that reading beyond it finds nothing. */
const clearBorder = 2;
const opaqueWhite = 0xffffffff;

/** Draws the texture that PixiJS has made of an object as the one part of a whole actor. */
class ActorFilter extends Filter {
  constructor(
    private readonly actor: PixiActor,
    private readonly canvas: Canvas,
  ) {
    // It covers no pixel. Applying it is the one way to bind a filter's output in every version.
    const glProgram = GlProgram.from({
      name: 'actorfx-nothing',
      vertex: 'in vec2 aPosition; void main() { gl_Position = vec4(2.0 + aPosition, 0.0, 1.0); }',
      fragment: 'out vec4 finalColor; void main() { finalColor = vec4(0.0); }',
    });
    super({ glProgram, resolution: 'inherit', antialias: 'inherit' });
  }

  override apply(
    system: FilterSystem,
    input: Texture,
    output: RenderSurface,
    clear: boolean,
  ): void {
    system.applyFilter(this, input, output, clear);
    const { actor, canvas } = this;
    const { object } = actor;
    const { renderGroup, parentRenderGroup, worldTransform } = object;
    const group = (renderGroup as typeof renderGroup | null) ?? parentRenderGroup;
    const scale = scaleOf(worldTransform);
    if (!(scale > 1e-6)) {
      return;
    }
    // For a sprite of one unit, this leads from the input's uv to the object's own space.
    const unit = { texture: { orig: { width: 1, height: 1 } }, anchor: { x: 0, y: 0 } };
    const like = { ...unit, renderGroup, parentRenderGroup, worldTransform } as Sprite;
    const toLocal = system.calculateSpriteMatrix(new Matrix(), like);
    const { minX, minY, maxX, maxY } = actor.bounds().pad((this.padding - clearBorder / 2) / scale);
    [minX, maxX, maxX, minX].forEach((x, corner) => {
      const point = { x, y: corner < 2 ? minY : maxY };
      const [place, uv] = [object.groupTransform.apply(point), toLocal.applyInverse(point)];
      reals.set([place.x, place.y, uv.x, uv.y], corner * stride);
      vertices[corner * stride + 4] = opaqueWhite;
    });
    const origin = toLocal.apply({ x: 0, y: 0 });
    actor.beginWhole(1, (density) => ({ density, x: origin.x, y: origin.y }));
    canvas.batch.trianglesPart(0, 0, 4, 0, 6, canvas.textures.page(input.source, true));
    const geometry = { vertices, stride, indices, baseVertex: 0, baseIndex: 0 };
    canvas.draw(geometry, group, object.groupBlendMode, true);
  }

  /** Call before each render. */
  fit(): void {
    const { b, c } = this.actor.object.worldTransform;
    this.padding = Math.ceil(filterPadding(this.actor.object)) + clearBorder;
    // A turned picture is resampled twice, which would blur it.
    this.resolution = b === 0 && c === 0 ? 'inherit' : 2 * this.canvas.renderer.resolution;
  }
}

/**
 * @internal
 * For a whole actor that PixiJS does not batch. It is not among the object's `filters`, and runs
 * before them.
 */
export class ActorFilterEffect extends FilterEffect {
  readonly filter: ActorFilter;

  constructor(actor: PixiActor, canvas: Canvas) {
    super();
    this.priority += 1;
    this.filter = new ActorFilter(actor, canvas);
    this.filters = [this.filter];
  }
}

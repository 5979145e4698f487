import { Bounds, Matrix, type Container, type Effect } from 'pixi.js';

import type { Fx } from '../engines/fx.js';
import type { Size } from '../value.js';
import { ActorFilterEffect } from './actor-filter.js';
import { scaleOf, type Canvas } from './canvas.js';
import { drawsQuad, isAllBatched, measureParts } from './scene.js';
import type { Picture } from './textures.js';

/**
 * @internal
 * idle: PixiJS draws it. quad: it is one sprite of a batch. parts: it is a whole actor made of a
 * batch's elements. filter: PixiJS draws it into a texture first.
 */
export type Way = 'idle' | 'quad' | 'parts' | 'filter';

/** @internal The texels on which a whole actor's effects are drawn, in its object's own space. */
export interface Grid {
  /** Texels a unit. */
  density: number;
  /** Any point where four texels meet. */
  x: number;
  y: number;
}

/** @internal What a whole actor's effects see as its frame. */
export interface WholeFrame {
  size: Size;
  /** From its texels to the object's own space. */
  toLocal: Matrix;
  /** What it was made for. */
  bounds: Bounds;
  pixelsAUnit: number;
}

/** @internal All that are attached, by their objects' `uid`, which is found sooner than an object. */
export type Actors = ReadonlyMap<number, PixiActor>;

/** Texels. */
const longestSide = 4096;
/** The modes that draw an object into a clear texture as it is. */
const blendsOverNothing = new Set(['normal', 'add', 'screen']);
const box = new Bounds();
const map = new Matrix();

/** @internal An attached object, and how it is drawn now. */
export class PixiActor {
  readonly object: Container;
  way: Way = 'idle';
  /** Of a quad: the last that it showed. */
  picture: Picture | undefined;
  /** Widens the filters and caches round it; see Surroundings. */
  room: Effect | undefined;
  private frame: WholeFrame | undefined;
  private effect: ActorFilterEffect | undefined;
  /** Whether its effects need to know which texels of a frame are clear. */
  fitsBody: boolean;
  // Copies of its Fx's, so that a crowd's frame reads one object less for each.
  readonly slot: number;
  readonly generation: number;
  private readonly isQuad: boolean;

  constructor(
    readonly fx: Fx<Container>,
    private readonly canvas: Canvas,
    private readonly actors: Actors,
  ) {
    this.object = fx.object;
    this.slot = fx.slot;
    this.generation = fx.generation;
    this.isQuad = drawsQuad(fx.object);
    this.fitsBody = canvas.batch.fitsBody(fx.material);
  }

  /** Call before each render in which it shows an effect. */
  show(): void {
    const { object } = this;
    const group = object.renderGroup as typeof object.renderGroup | null;
    if (group ? group.isCachedAsTexture : this.isQuad && object.children.length === 0) {
      this.take('quad');
    } else if (isAllBatched(object, this.actors, this.canvas.renderer)) {
      this.take('parts');
    } else if (blendsOverNothing.has(object.groupBlendMode)) {
      this.take('filter');
      this.effect?.filter.fit();
    } else {
      this.take('idle');
      this.canvas.warnOnce(
        `${this.fx.material.name}: an object that PixiJS does not batch is drawn without its ` +
          `effects while its blend mode is "${object.groupBlendMode}".`,
      );
    }
  }

  /** In its own space. Valid until any actor is asked again. */
  bounds(): Bounds {
    return measureParts(this.object, this.actors, box);
  }

  rest(): void {
    this.take('idle');
  }

  /**
   * Lists it as a whole actor, whose parts must follow. `gridOf` is asked when it needs a new frame.
   * That is seldom: a frame that followed every pose would make noise swim over the body.
   */
  beginWhole(opacity: number, gridOf: (pixelsAUnit: number) => Grid): void {
    const { object } = this;
    const bounds = this.bounds();
    const pixelsAUnit = scaleOf(object.worldTransform) * this.canvas.renderer.resolution;
    if (this.frame === undefined || isOutgrown(this.frame, bounds, pixelsAUnit)) {
      this.frame = frameOver(bounds, gridOf(pixelsAUnit), pixelsAUnit);
    }
    const place = object.isCachedAsTexture ? object.relativeGroupTransform : object.groupTransform;
    map.appendFrom(this.frame.toLocal, place);
    this.canvas.batch.wholeActor(this.fx, this.frame.size, map, opacity);
  }

  /** How far its effects reach beyond its bounds now, in its own units. */
  reach(): number {
    const { object, way } = this;
    const { width, height } = this.bounds();
    const pixelsAUnit = scaleOf(object.getGlobalTransform(map)) * this.canvas.renderer.resolution;
    const ofQuad = (object as { texture?: Picture['texture'] }).texture?.source.resolution;
    const known = this.frame ? 1 / this.frame.toLocal.a : undefined;
    const density = (way === 'quad' ? ofQuad : known) ?? 1;
    const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
    const texels = this.canvas.batch.reach(this.fx, size, density / Math.max(pixelsAUnit, 1e-4));
    return texels > 0 ? (texels + 1) / density : 0;
  }

  private take(way: Way): void {
    if (way === this.way) {
      return;
    }
    if (this.effect !== undefined && this.way === 'filter' && !this.object.destroyed) {
      this.object.removeEffect(this.effect);
    }
    if (way === 'filter') {
      this.effect ??= new ActorFilterEffect(this, this.canvas);
      this.object.addEffect(this.effect);
    }
    this.way = way;
    this.frame = undefined;
  }
}

function isOutgrown({ bounds: old, pixelsAUnit }: WholeFrame, now: Bounds, scale: number): boolean {
  const across = Math.max(Math.abs(now.minX - old.minX), Math.abs(now.maxX - old.maxX));
  const down = Math.max(Math.abs(now.minY - old.minY), Math.abs(now.maxY - old.maxY));
  return across > old.width / 2 || down > old.height / 2 || scale > 1.5 * pixelsAUnit;
}

function frameOver(bounds: Bounds, grid: Grid, pixelsAUnit: number): WholeFrame {
  const density = Math.min(grid.density, longestSide / Math.max(bounds.width, bounds.height));
  const hair = 0.01;
  const left = Math.floor((bounds.minX - grid.x) * density + hair);
  const top = Math.floor((bounds.minY - grid.y) * density + hair);
  const width = Math.max(Math.ceil((bounds.maxX - grid.x) * density - hair) - left, 1);
  const height = Math.max(Math.ceil((bounds.maxY - grid.y) * density - hair) - top, 1);
  const unit = 1 / density;
  return {
    size: { width, height },
    toLocal: new Matrix(unit, 0, 0, unit, grid.x + left * unit, grid.y + top * unit),
    bounds: new Bounds(bounds.minX, bounds.minY, bounds.maxX, bounds.maxY),
    pixelsAUnit,
  };
}

import { Batch, type BatcherPipe, type BLEND_MODES } from 'pixi.js';

import { blends } from '../sprite-arguments.js';
import type { Actors, PixiActor } from './actor.js';
import type { Canvas } from './canvas.js';
import { Chain } from './chain.js';
import { gridOfParts } from './grid.js';
import type { Element } from './scene.js';
import { samplesAlike, type Picture } from './textures.js';

// Copying plain elements costs time, and leaving them to PixiJS costs draws. These many go along:
const mostBetweenActors = 2048;
const mostBesideActors = 16;
/** Textures in one of our draws. */
const mostPages = 4;

/** What we draw is premultiplied, whatever its texture is. */
function blendOf({ blendMode }: Batch): BLEND_MODES {
  return blendMode.endsWith('-npm') ? (blendMode.slice(0, -4) as BLEND_MODES) : blendMode;
}

/**
 * @internal
 * Stands between PixiJS's instructions and its batch pipe. PixiJS builds and fills every batch as
 * ever, and draws all that holds no actor with an effect. Where there is one, this draws from the
 * same vertices, and takes the plain elements near it along.
 */
export class BatchPainter {
  /** False while no actor shows an effect. */
  hasWork = false;
  private readonly pipe: BatcherPipe;
  private readonly executePlainly: (batch: Batch) => void;
  /** By their first batch. */
  private readonly chains = new WeakMap<Batch, Chain>();
  private revision = 0;
  private isChainDrawn = false;
  /** Stands for a run of one batch's elements. */
  private readonly part = new Batch();

  // What is listed and not yet drawn: the elements from `from` up to `to`.
  private from = 0;
  private to = 0;
  private blend: BLEND_MODES = 'normal';
  private listedBatch: Batch | undefined;
  private lastActor: PixiActor | undefined;
  private pagedBatch: Batch | undefined;
  private firstPage = 0;
  private checkedBatch: Batch | undefined;
  private isBatchPortable = false;

  constructor(
    private readonly canvas: Canvas,
    private readonly actors: Actors,
  ) {
    this.pipe = canvas.renderer.renderPipes.batch;
    this.executePlainly = this.pipe.execute.bind(this.pipe);
    this.pipe.execute = (batch) => {
      if (batch.action === 'startBatch') {
        this.isChainDrawn = this.hasWork && batch.batcher.name === 'default' && this.draw(batch);
      }
      if (!this.isChainDrawn) {
        this.executePlainly(batch);
      }
    };
  }

  forgetOwners(): void {
    this.revision++;
  }

  dispose(): void {
    this.pipe.execute = this.executePlainly;
  }

  /** Draws this batch and those that follow it directly, unless none has anything to show. */
  private draw(first: Batch): boolean {
    let chain = this.chains.get(first);
    if (chain === undefined) {
      chain = new Chain(first);
      this.chains.set(first, chain);
    }
    chain.update(this.actors, this.revision);
    const count = chain.elements.length;
    let next = chain.hasOwners ? chain.nextShown(0) : count;
    if (next === count) {
      return false;
    }
    this.from = this.to = 0;
    this.checkedBatch = this.listedBatch = undefined;
    for (let at = 0; at < count; next = chain.nextShown(at)) {
      while (at < next) {
        const end = Math.min(next, chain.ends[chain.batchOf[at] ?? 0] ?? count);
        this.addPlain(chain, at, end, end === next && next < count);
        at = end;
      }
      const actor = chain.owners[at];
      at = actor === undefined ? count : this.addActor(chain, at, actor);
    }
    this.flush(chain);
    return true;
  }

  /** Elements of one batch. */
  private addPlain(chain: Chain, from: number, to: number, isBeforeActor: boolean): void {
    const batch = chain.batchAt(from);
    const follows = this.to > this.from && this.listedBatch === batch;
    const precedes = isBeforeActor && chain.batchAt(to) === batch;
    const most =
      follows && precedes ? mostBetweenActors : follows || precedes ? mostBesideActors : 0;
    if (to - from > most || !this.canTakeAlong(chain, batch, from, to)) {
      this.flush(chain);
      this.drawPlainly(chain, from, to);
      return;
    }
    this.list(chain, batch, from, to);
    const vertex = chain.vertexStarts[from] ?? 0;
    const index = chain.indexStarts[from] ?? 0;
    const vertices = (chain.vertexStarts[to] ?? 0) - vertex;
    const indices = (chain.indexStarts[to] ?? 0) - index;
    this.canvas.batch.triangles(vertex, vertices, index, indices, this.pagesOf(batch));
  }

  /** Whether we would draw them as PixiJS does, and in no more draws. */
  private canTakeAlong(chain: Chain, batch: Batch, from: number, to: number): boolean {
    if (this.checkedBatch !== batch) {
      const { textures, count } = batch.textures;
      this.checkedBatch = batch;
      this.isBatchPortable = count <= mostPages && textures.slice(0, count).every(samplesAlike);
    }
    if (this.isBatchPortable) {
      return true;
    }
    const sources = new Set(chain.elements.slice(from, to).map(({ texture }) => texture.source));
    return sources.size < mostPages && [...sources].every(samplesAlike);
  }

  /** Returns the element after the actor's last. */
  private addActor(chain: Chain, from: number, actor: PixiActor): number {
    if (actor.way === 'quad') {
      this.list(chain, chain.batchAt(from), from, from + 1);
      this.lastActor = actor;
      const picture = this.pictureOf(chain.elements[from], actor);
      if (picture !== undefined) {
        this.canvas.batch.sprite(actor, chain.vertexStarts[from] ?? 0, picture.number);
        return from + 1;
      }
    }
    let to = from + 1;
    while (chain.owners[to] === actor) {
      to++;
    }
    this.addWhole(chain, from, to, actor);
    return to;
  }

  private addWhole(chain: Chain, from: number, to: number, actor: PixiActor): void {
    const { batch: list } = this.canvas;
    const { object } = actor;
    // Parts that all blend alike meet the background so. Otherwise the whole is drawn normally.
    const shared = blendOf(chain.batchAt(from));
    const batches = chain.batches.slice(chain.batchOf[from], (chain.batchOf[to - 1] ?? 0) + 1);
    const isAlike = batches.every((batch) => blendOf(batch) === shared);
    this.open(chain, isAlike ? shared : 'normal', from);
    this.to = to;
    this.listedBatch = isAlike ? chain.batchAt(to - 1) : undefined;
    this.lastActor = actor;
    actor.beginWhole((object.groupColorAlpha >>> 24) / 255, (pixelsAUnit) =>
      gridOfParts(chain, from, to, object.relativeGroupTransform, pixelsAUnit),
    );
    for (let at = from; at < to; at++) {
      const batch = chain.batchAt(at);
      // Multiplied onto nothing, a part would be black.
      const mode = isAlike && shared === 'multiply' ? 'normal' : blendOf(batch);
      const own = Math.max((blends as readonly string[]).indexOf(mode), 0);
      const vertex = chain.vertexStarts[at] ?? 0;
      const index = chain.indexStarts[at] ?? 0;
      const vertices = (chain.vertexStarts[at + 1] ?? 0) - vertex;
      const indices = (chain.indexStarts[at + 1] ?? 0) - index;
      const picture = this.pictureOf(chain.elements[at], actor);
      if (picture !== undefined) {
        list.spritePart(own, vertex, picture.number);
      } else if (indices > 0) {
        list.trianglesPart(own, vertex, vertices, index, indices, this.pagesOf(batch));
      }
    }
  }

  /** Undefined for an element that is not a quad of a frame. */
  private pictureOf(element: Element | undefined, actor: PixiActor): Picture | undefined {
    if (!element?.packAsQuad) {
      return undefined;
    }
    const { textures } = this.canvas;
    const picture = (actor.picture = textures.picture(element.texture, actor.picture));
    // A text's canvas goes back into a pool once it is uploaded.
    if (!picture.isMeasured && actor.fitsBody && !('text' in (element.renderable ?? {}))) {
      textures.measureBody(picture);
    }
    return picture.number < 0 ? undefined : picture;
  }

  /** The number of the batch's first texture, which the others follow. */
  private pagesOf(batch: Batch): number {
    if (this.pagedBatch !== batch) {
      const { textures, count } = batch.textures;
      const pages = textures.slice(0, count).map((source) => this.canvas.textures.page(source));
      this.pagedBatch = batch;
      this.firstPage = pages[0] ?? 0;
    }
    return this.firstPage;
  }

  /** Notes that elements of one batch are about to be listed. */
  private list(chain: Chain, batch: Batch, from: number, to: number): void {
    if (this.listedBatch !== batch) {
      this.open(chain, blendOf(batch), from);
      this.listedBatch = batch;
    }
    this.to = to;
  }

  private open(chain: Chain, blend: BLEND_MODES, from: number): void {
    if (this.blend !== blend) {
      this.flush(chain);
    }
    this.blend = blend;
    this.from = this.to > this.from ? this.from : from;
  }

  private flush(chain: Chain): void {
    const { from, to, lastActor } = this;
    this.from = this.to = 0;
    this.listedBatch = this.pagedBatch = this.lastActor = undefined;
    if (to <= from) {
      return;
    }
    const { attributeBuffer, indexBuffer } = chain.first.batcher;
    const { stride, vertexStarts, indexStarts } = chain;
    const [baseVertex = 0, baseIndex = 0] = [vertexStarts[from], indexStarts[from]];
    const end = (vertexStarts[to] ?? 0) * stride;
    const vertices = attributeBuffer.uint32View.subarray(baseVertex * stride, end);
    const indices = indexBuffer.subarray(baseIndex, indexStarts[to]);
    const geometry = { vertices, stride, indices, baseVertex, baseIndex };
    const group = lastActor?.object.parentRenderGroup;
    if (!group || !this.canvas.draw(geometry, group, this.blend)) {
      this.canvas.batch.clear();
      this.drawPlainly(chain, from, to);
    }
  }

  private drawPlainly(chain: Chain, from: number, to: number): void {
    while (from < to) {
      const end = Math.min(to, chain.ends[chain.batchOf[from] ?? 0] ?? to);
      const start = chain.indexStarts[from] ?? 0;
      const size = (chain.indexStarts[end] ?? 0) - start;
      const run = { action: 'startBatch', start, size };
      this.executePlainly(Object.assign(this.part, chain.batchAt(from), run));
      from = end;
    }
  }
}

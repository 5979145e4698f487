import type { Batch, Container, DefaultBatcher } from 'pixi.js';

import type { Actors, PixiActor } from './actor.js';
import { isMask, type Element } from './scene.js';

/** Finds the nearest attached object at or above an element, within its render group. */
class Owners {
  // Neighbours mostly have one parent.
  private parent: Container | null = null;
  private ofParent: PixiActor | undefined;

  constructor(private readonly actors: Actors) {}

  of(element: Element): PixiActor | undefined {
    const node = element.renderable;
    // The quad of a cached group is the one element that lies outside the group.
    if (
      !node ||
      isMask(node) ||
      (node.renderGroup && node.renderGroup._batchableRenderGroup !== (element as unknown))
    ) {
      return undefined;
    }
    return this.actors.get(node.uid) ?? this.above(node.parent);
  }

  private above(parent: Container | null): PixiActor | undefined {
    if (parent !== this.parent) {
      this.parent = parent;
      this.ofParent = undefined;
      for (let node = parent; node && !node.renderGroup && !isMask(node); node = node.parent) {
        this.ofParent ??= this.actors.get(node.uid);
      }
    }
    return this.ofParent;
  }
}

/**
 * @internal
 * Batches that PixiJS executes with nothing between them, from one buffer, and whose actor each of
 * their elements is.
 */
export class Chain {
  readonly batches: Batch[] = [];
  readonly elements: Element[] = [];
  readonly owners: (PixiActor | undefined)[] = [];
  /** For each element: its batch's position; and where each batch's elements end. */
  readonly batchOf: number[] = [];
  readonly ends: number[] = [];
  /** Where each element's vertices and indices begin, and where the last one's end. */
  readonly vertexStarts: number[] = [];
  readonly indexStarts: number[] = [];
  hasOwners = false;
  /** PixiJS pools its batches, and gives each a new list of elements when it rebuilds. */
  private madeFrom: unknown;
  private revision = -1;

  constructor(readonly first: Batch) {}

  /** Words a vertex. */
  get stride(): number {
    return (this.first.batcher as DefaultBatcher).vertexSize;
  }

  /** `revision` rises when `actors` changes. A sorted scene comes here in every frame. */
  update(actors: Actors, revision: number): void {
    const { first, stride, elements, owners, batchOf, vertexStarts, indexStarts } = this;
    if (this.madeFrom === first.elements && this.revision === revision) {
      return;
    }
    this.madeFrom = first.elements;
    this.revision = revision;
    this.hasOwners = false;
    this.batches.length = this.ends.length = 0;
    const finder = new Owners(actors);
    const { batches, batchIndex } = first.batcher;
    let count = 0;
    for (let at = batches.indexOf(first); at < batchIndex; at++) {
      const batch = batches[at];
      if (batch === undefined || (batch !== first && batch.action === 'startBatch')) {
        break;
      }
      const isTriangles = batch.topology === 'triangle-list';
      for (const element of batch.elements) {
        const owner = isTriangles ? finder.of(element) : undefined;
        this.hasOwners ||= owner !== undefined;
        elements[count] = element;
        owners[count] = owner;
        batchOf[count] = this.batches.length;
        vertexStarts[count] = (element._attributeStart / stride) | 0;
        indexStarts[count++] = element._indexStart;
      }
      this.batches.push(batch);
      this.ends.push(count);
    }
    elements.length = owners.length = batchOf.length = count;
    const last = elements[count - 1];
    vertexStarts[count] = (vertexStarts[count - 1] ?? 0) + (last?.attributeSize ?? 0);
    indexStarts[count] = (indexStarts[count - 1] ?? 0) + (last?.indexSize ?? 0);
  }

  /** The first element from `at` on that shows an effect; the number of elements if none does. */
  nextShown(at: number): number {
    const { owners } = this;
    for (; at < owners.length; at++) {
      const way = owners[at]?.way;
      if (way === 'quad' || way === 'parts') {
        break;
      }
    }
    return at;
  }

  batchAt(element: number): Batch {
    return this.batches[this.batchOf[element] ?? 0] ?? this.first;
  }
}

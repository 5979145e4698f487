import type { Batch, Container, DefaultBatcher } from 'pixi.js';

import type { PixiActor } from './actor.js';
import { isMask, type Element } from './scene.js';

/** Finds the nearest attached object at or above an element, within its render group. */
class Owners {
  // Neighbours mostly have one parent.
  private parent: Container | null = null;
  private ofParent: PixiActor | undefined;

  constructor(private readonly actors: ReadonlyMap<Container, PixiActor>) {}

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
    return this.actors.get(node) ?? this.above(node.parent);
  }

  private above(parent: Container | null): PixiActor | undefined {
    if (parent !== this.parent) {
      this.parent = parent;
      this.ofParent = undefined;
      for (let node = parent; node && !node.renderGroup && !isMask(node); node = node.parent) {
        this.ofParent ??= this.actors.get(node);
      }
    }
    return this.ofParent;
  }
}

/**
 * @internal
 * Batches that PixiJS executes with nothing between them, from one buffer, and whose actor each of
 * their elements is. It holds until PixiJS rebuilds them, or an object is attached or detached.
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
  readonly stride: number;
  readonly hasOwners: boolean;

  constructor(
    readonly first: Batch,
    actors: ReadonlyMap<Container, PixiActor>,
    readonly revision: number,
  ) {
    const { batches, batchIndex, vertexSize } = first.batcher as DefaultBatcher;
    this.stride = vertexSize;
    const owners = new Owners(actors);
    let hasOwners = false;
    for (let at = batches.indexOf(first); at < batchIndex; at++) {
      const batch = batches[at];
      if (batch === undefined || (batch !== first && batch.action === 'startBatch')) {
        break;
      }
      for (const element of batch.elements) {
        const owner = batch.topology === 'triangle-list' ? owners.of(element) : undefined;
        hasOwners ||= owner !== undefined;
        this.elements.push(element);
        this.owners.push(owner);
        this.batchOf.push(this.batches.length);
        this.vertexStarts.push(element._attributeStart / vertexSize);
        this.indexStarts.push(element._indexStart);
      }
      this.batches.push(batch);
      this.ends.push(this.elements.length);
    }
    const last = this.elements.at(-1);
    this.vertexStarts.push((this.vertexStarts.at(-1) ?? 0) + (last?.attributeSize ?? 0));
    this.indexStarts.push((this.indexStarts.at(-1) ?? 0) + (last?.indexSize ?? 0));
    this.hasOwners = hasOwners;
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

import { Matrix, type Bounds, type Container, type Effect } from 'pixi.js';

import type { PixiActor } from './actor.js';
import { scaleOf, type Canvas } from './canvas.js';

const pipe = 'actorfxRoom';
const scratch = new Matrix();

function worldScale(node: Container): number {
  return scaleOf(node.getGlobalTransform(scratch));
}

/** Widens an object's bounds for the textures of filters and caches, but not for the game. */
class Room implements Effect {
  readonly pipe = pipe;
  readonly priority = 3;
  /** In the stage's units. */
  reach = 0;

  constructor(
    private readonly object: Container,
    private readonly render: { isOpen: boolean },
  ) {}

  addBounds(bounds: Bounds, isForFilter?: boolean): void {
    if (this.render.isOpen && isForFilter) {
      bounds.pad(this.reach);
    }
  }

  destroy(): void {
    this.reach = 0;
  }

  addLocalBounds(bounds: Bounds, root: Container): void {
    if (this.render.isOpen && root !== this.object && root.isCachedAsTexture) {
      bounds.pad(Math.ceil(this.reach / Math.max(worldScale(root), 1e-4)));
    }
  }
}

/** Whether PixiJS draws what is below it into a texture that is as large as its bounds. */
function hasFilter(node: Container): boolean {
  return node.effects?.some((each) => each.pipe === 'filter' || each.pipe === 'alphaMask') ?? false;
}

/**
 * @internal
 * Keeps the filters and caches round an actor from cutting its outlines and pieces off, and the
 * caches from freezing it.
 */
export class Surroundings {
  isOpen = false;
  private readonly caches = new Set<Container>();
  /** The last parent that was looked at in this render: a crowd has one. */
  private parent: Container | null = null;
  private isParentEnclosed = false;

  constructor(canvas: Canvas) {
    const nothing = (): void => undefined;
    Object.assign(canvas.renderer.renderPipes, { [pipe]: { push: nothing, pop: nothing } });
  }

  /** For each actor that shows an effect, before `open`. */
  makeRoom(actor: PixiActor): void {
    const { object } = actor;
    const isEnclosed = this.encloses(object.parent) || (!object.isSimple && hasFilter(object));
    const reach = isEnclosed ? actor.reach() : 0;
    if (reach > 0) {
      const room = (actor.room ??= new Room(object, this)) as Room;
      room.reach = reach * worldScale(object);
      object.addEffect(room);
    } else if (actor.room !== undefined) {
      this.removeRoom(actor);
    }
  }

  /** For one that no longer does. */
  leave(actor: PixiActor): void {
    this.removeRoom(actor);
    this.encloses(actor.object.parent);
    this.parent = null;
  }

  /** Call just before a render. */
  open(): void {
    this.isOpen = true;
    this.parent = null;
    this.isParentEnclosed = false;
    for (const cache of this.caches) {
      cache.updateCacheTexture();
    }
    this.forgetBounds();
  }

  /** Call just after it. */
  close(): void {
    this.isOpen = false;
    this.forgetBounds();
    this.caches.clear();
  }

  /** PixiJS remembers local bounds, which have room only during a render. */
  private forgetBounds(): void {
    for (const cache of this.caches) {
      Object.assign(cache, { _localBoundsCacheData: null });
    }
  }

  private removeRoom(actor: PixiActor): void {
    if (actor.room !== undefined && !actor.object.destroyed) {
      actor.object.removeEffect(actor.room);
    }
    actor.room = undefined;
  }

  /** Whether the node, or one above it, has a filter or a cache. It notes the caches. */
  private encloses(parent: Container | null): boolean {
    if (parent !== this.parent) {
      this.parent = parent;
      this.isParentEnclosed = false;
      for (let node = parent; node; node = node.parent) {
        if (node.isCachedAsTexture) {
          this.caches.add(node);
        }
        this.isParentEnclosed ||= node.isCachedAsTexture || hasFilter(node);
      }
    }
    return parent !== null && this.isParentEnclosed;
  }
}

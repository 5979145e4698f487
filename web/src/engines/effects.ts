import { Shelf } from '../bridge/shelf.js';
import { ActorfxError } from '../error.js';
import type { Material } from '../material.js';
import { call } from '../runtime.js';
import { World, type Actor, type Event, type SpawnOptions } from '../world.js';
import { Fx } from './fx.js';
import type { Play, Plays } from './plays.js';

/** One of the World's events, with the effects that it happened to. */
export interface FxEvent<Target = unknown> extends Event {
  fx: Fx<Target>;
}

/** Calls the game, whose exception must not cost other listeners their turn. */
function notify<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    reportError(error);
  }
}

/** What a play that waits for its delay adds to its actor's number in the survey. */
const oneWaitingPlay = 256;
/** The methods that may end a play with no event. */
const cuttingShort = ['play', 'playMany', 'stop', 'seek', 'reset', 'despawn', 'restore'] as const;

/** Lets the game do anything through `effects.world`, with the same result. */
class WatchedWorld extends World {
  constructor(
    private readonly watcher: {
      advancing(): void;
      touched(): void;
      advanced(): void;
      replaced(from: Material, to: Material): void;
    },
  ) {
    super();
    for (const name of cuttingShort) {
      const method = this[name].bind(this) as (...args: unknown[]) => void;
      this[name] = (...args: unknown[]) => {
        watcher.touched();
        method(...args);
      };
    }
  }

  override advance(seconds: number): void {
    this.watcher.advancing();
    super.advance(seconds);
    this.watcher.advanced();
  }

  override replaceMaterial(from: Material, to: Material): void {
    super.replaceMaterial(from, to);
    this.watcher.replaced(from, to);
  }
}

/** The effects of all objects of one game. Each engine's plug-in has a subclass, which draws them. */
export abstract class Effects<Target extends object> {
  /** For what concerns all actors: pause, time scale, groups, hit-stop and the flash limit. */
  readonly world: World = new WatchedWorld({
    advancing: () => {
      this.advancing?.();
    },
    touched: () => {
      this.mayCutShort = true;
    },
    advanced: () => {
      this.deliver();
    },
    replaced: (from, to) => {
      this.follow(from, to);
    },
  });
  /** @internal */
  protected readonly byActor = new Map<Actor, Fx<Target>>();
  private readonly byObject = new Map<Target, Fx<Target>>();
  private readonly listeners = new Set<(event: FxEvent<Target>) => void>();
  private readonly unsettled = new Set<Plays>();
  private readonly said = new Set<string>();
  private readonly shelves = [new Shelf(), new Shelf()];
  private readonly ownShelf = [new Shelf()];
  /** Whether a play may have ended with no event, or one waits that may end another. */
  private mayCutShort = false;

  /** Gives the object an actor of this material, in place of any that it had. */
  attach<T extends Target>(object: T, material: Material, options: SpawnOptions = {}): Fx<T> {
    this.byObject.get(object)?.detach();
    const fx = this.spawn(object, material, options, (made) => {
      const unbind = this.bind(made);
      return () => {
        this.byObject.delete(object);
        unbind();
      };
    });
    this.byObject.set(object, fx);
    return fx;
  }

  /** What `attach` gave for this object, while it is attached. */
  of<T extends Target>(object: T): Fx<T> | undefined {
    return this.byObject.get(object) as Fx<T> | undefined;
  }

  /** Moves all clocks on, settles promises and calls listeners. */
  advance(seconds: number): void {
    this.world.advance(seconds);
  }

  /** Listens to all actors. Returns a function that stops listening. */
  on(kind: Event['kind'], listener: (event: FxEvent<Target>) => void): () => void {
    const filtered = (event: FxEvent<Target>): void => {
      if (event.kind === kind) {
        listener(event);
      }
    };
    this.listeners.add(filtered);
    return () => {
      this.listeners.delete(filtered);
    };
  }

  /** Hot reload, as `World.replaceMaterial`. The plays of a clip that `to` lacks are cancelled. */
  replaceMaterial(from: Material, to: Material): void {
    this.world.replaceMaterial(from, to);
  }

  /** Detaches every object and frees the World. */
  dispose(): void {
    for (const fx of this.byActor.values()) {
      fx.detach();
    }
    this.listeners.clear();
    this.world.dispose();
  }

  /**
   * @internal
   * A number for each `fx.slot`, which is odd if that actor may show an effect now. The game may
   * change that at any time, so ask just before drawing. It lasts until the one after the next.
   */
  survey(): Uint16Array {
    this.shelves.reverse();
    return this.surveyOn(this.shelves);
  }

  private surveyOn(shelves: readonly Shelf[]): Uint16Array {
    const bytes = call('world_survey', [this.world.pointer.address], { shelves }).bytes();
    return new Uint16Array(bytes.buffer, 0, bytes.length / 2);
  }

  /** @internal Says what cannot be shown, the first time that `name` is given. */
  warnOnce(name: string, text: string): void {
    if (!this.said.has(name)) {
      this.said.add(name);
      console.warn(`actorfx: ${text}`);
    }
  }

  /**
   * @internal
   * Makes the engine draw `fx.object` with its effects, and call `fx.detach()` when it destroys
   * the object. Returns what undoes that. Throws for an object that cannot have effects.
   */
  protected abstract bind(fx: Fx<Target>): () => void;

  /** @internal Before each advance, for an engine that does not say when it destroys an object. */
  protected advancing?(): void;

  /** @internal After a hot reload, with those that now have the material `to`. */
  protected reloaded?(changed: readonly Fx<Target>[], from: Material, to: Material): void;

  /** @internal Makes an Fx that `of` does not find: for an object with many, such as instances. */
  protected spawn<T extends Target>(
    object: T,
    material: Material,
    options: SpawnOptions,
    bind: (fx: Fx<Target>) => () => void,
  ): Fx<T> {
    if (!this.world.pointer.alive) {
      throw new ActorfxError('these effects were disposed of', 'Call `createEffects` again');
    }
    const { world } = this;
    const fx = new Fx(world, world.spawn(material, options), object, material, this.unsettled);
    let unbind: (() => void) | undefined;
    this.byActor.set(fx.actor, fx);
    fx.release = () => {
      this.byActor.delete(fx.actor);
      unbind?.();
      if (world.pointer.alive && world.alive(fx.actor)) {
        world.despawn(fx.actor);
      }
    };
    try {
      unbind = bind(fx);
    } catch (error) {
      fx.detach();
      throw error;
    }
    return fx;
  }

  /** Settles every promise before the game is called, as that may play or destroy anything. */
  private deliver(): void {
    const events: { event: FxEvent<Target>; plays: Play[] }[] = [];
    const endings = new Map<string, { event: FxEvent<Target>; count: number }>();
    for (const given of this.world.readEvents(this.listeners.size > 0)) {
      const fx = this.byActor.get(given.actor);
      if (fx !== undefined) {
        const event = Object.assign(given, { fx });
        events.push({ event, plays: event.kind === 'marker' ? fx.plays.passing(event.clip) : [] });
        if (event.kind === 'ended') {
          const key = `${String(event.actor)} ${event.clip}`;
          endings.set(key, { event, count: (endings.get(key)?.count ?? 0) + 1 });
        }
      }
    }
    for (const { event, count } of endings.values()) {
      event.fx.plays.compare(event.clip, count);
    }
    this.reviewChangedPlays();
    for (const { event, plays } of events) {
      for (const { onMarker } of plays) {
        for (let left = event.count; onMarker !== undefined && left > 0; left--) {
          notify(onMarker, event.marker ?? '');
        }
      }
      for (const listener of this.listeners) {
        notify(listener, event);
      }
    }
  }

  private reviewChangedPlays(): void {
    if (this.mayCutShort && this.unsettled.size > 0) {
      const states = this.surveyOn(this.ownShelf);
      this.mayCutShort = false;
      for (const plays of this.unsettled) {
        const state = states[plays.slot] ?? 0;
        this.mayCutShort ||= state >= oneWaitingPlay;
        if (plays.surveyed !== state) {
          plays.surveyed = state;
          plays.review();
        }
      }
    }
  }

  private follow(from: Material, to: Material): void {
    const changed = [...this.byActor.values()].filter((fx) => fx.material === from);
    for (const fx of changed) {
      fx.currentMaterial = to;
      fx.plays.review();
    }
    this.reloaded?.(changed, from, to);
  }
}

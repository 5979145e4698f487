import { optional, type Argument } from './bridge/module.js';
import { ActorfxError } from './error.js';
import type { Material } from './material.js';
import { call, checked, checkedIfGiven, Pointer } from './runtime.js';
import { valueArguments, type Color, type Value, type Vec2, type Vec3 } from './value.js';

/**
 * A handle into one World, which refuses it after despawn. 0 is no actor.
 * It needs 53 bits: keep many in a Float64Array. Nothing checks that you pass it to the right
 * world: in another, it may name some other actor.
 */
export type Actor = number;

/** Actors that pause and slow down together. Any whole number will do; actors start in group 0. */
export interface Group {
  id: number;
}

export interface SpawnOptions {
  /** A whole number of yours: it comes back in the actor's events. */
  user?: number;
  /** Shifts noise, so that a crowd does not burn alike; 0 does not. Default: 0, 1, 2 and so on. */
  seed?: number;
  group?: Group;
}

export interface PlayOptions {
  /** Seconds on the clip's clock until it starts. */
  delay?: number;
  /** Above 0. */
  speed?: number;
  /** Per-actor parameters that keep these values while this play lasts. */
  set?: Record<string, Value>;
  /**
   * From its end to its start; with `hold`, its first values are held. A play of a clip that is
   * running the other way turns it round where it stands.
   */
  reverse?: boolean;
}

export interface StopOptions {
  /**
   * Seconds on the clip's clock, in which it plays on without events and gives way to what would
   * show without it. A later stop can shorten a fade, but not lengthen it.
   */
  fade?: number;
}

export interface Event {
  /**
   * ended: the last loop finished. looped: a loop finished and another began. marker: it passed one
   * of the markers that its material gives it.
   */
  kind: 'ended' | 'looped' | 'marker';
  actor: Actor;
  user: number;
  clip: string;
  /** For `looped` and `marker`: how often, within this advance. */
  count: number;
  /** For `marker`: its name. */
  marker?: string;
}

/** For players who are sensitive to flashes. Applies to the effects that declare `flashes`. */
export interface FlashLimit {
  /** The highest amount, from 0 to 1. Default 0.35. */
  strength?: number;
  /** The most flashes a second on one actor. Default 3. */
  rate?: number;
}

/** A value for the world's clock, or for a group's or an actor's. */
type ForClock<T> = [value: T] | [clock: Group | Actor, value: T];

/** In the order of the C++ EventKind. */
const eventKinds = ['ended', 'looped', 'marker'] as const;

function playArguments(options: PlayOptions): Argument[] {
  const { delay = 0, speed = 1, reverse = false, set = {} } = options;
  const entries = Object.entries(set);
  const assignments = entries.flatMap(([name, value]) => [name, ...valueArguments(value)]);
  return [delay, speed, reverse, entries.length, ...assignments];
}

function clockArguments(args: ForClock<number | boolean>): Argument[] {
  if (args.length === 1) {
    return [args[0], 0];
  }
  const [clock, value] = args;
  return typeof clock === 'number' ? [value, 2, clock] : [value, 1, clock.id];
}

function actorArray(actors: Float64Array): Float64Array {
  return checked('actors', actors, Float64Array, actors.length);
}

/**
 * Every actor's clocks, clips and values. It holds no GL state. Times are in seconds.
 * A call that throws changes nothing; NaN and infinity always throw.
 */
export class World {
  /** @internal */
  readonly pointer = new Pointer('World', call('world_create').number()).collectWith(
    'world_destroy',
  );

  spawn(material: Material, options: SpawnOptions = {}): Actor {
    return this.spawnMany(material, 1, options)[0] ?? 0;
  }

  /** `user`, and `seed` if given, count up from one actor to the next. */
  spawnMany(material: Material, count: number, options: SpawnOptions = {}): Float64Array {
    if (!(Number.isInteger(count) && count >= 0 && count < 2 ** 31)) {
      throw new ActorfxError(`cannot spawn ${String(count)} actors`, 'Pass a whole number from 0');
    }
    const { user = 0, seed, group } = options;
    const out = call('world_spawn', [
      this.address,
      material.pointer.address,
      count,
      user,
      group?.id ?? 0,
      ...optional(seed),
    ]);
    return Float64Array.from(out.all(() => out.number()));
  }

  despawn(actor: Actor): void {
    call('world_despawn', [this.address, actor]);
  }

  /**
   * Makes the actor as it was when it was spawned, for reuse: no plays, set or held values, pause,
   * scale or hit-stop of its own, and phases at 0. Its handle, `user`, seed and group stay.
   */
  reset(actor: Actor): void {
    call('world_reset', [this.address, actor]);
  }

  alive(actor: Actor): boolean {
    return call('world_alive', [this.address, actor]).flag();
  }

  actorCount(): number {
    return call('world_actor_count', [this.address]).number();
  }

  /** Moves all clocks on. The same total time gives the same values however it is divided. */
  advance(seconds: number): void {
    call('world_advance', [this.address, seconds]);
  }

  /** What happened in the last advance, oldest first. */
  events(): Event[] {
    return this.readEvents(true);
  }

  /** @internal */
  readEvents(withLoops: boolean): Event[] {
    const out = call('world_events', [this.address, withLoops]);
    return out.all(() => {
      const event: Event = {
        kind: eventKinds[out.number()] ?? 'ended',
        actor: out.number(),
        user: out.number(),
        clip: out.text(),
        count: out.number(),
      };
      if (event.kind === 'marker') {
        event.marker = out.text();
      }
      return event;
    });
  }

  play(actor: Actor, clip: string, options: PlayOptions = {}): void {
    call('world_play', [this.address, actor, clip, ...playArguments(options)]);
  }

  /** `delays` adds one number for each actor to `delay`. It stops at the first that fails. */
  playMany(
    actors: Float64Array,
    clip: string,
    options: PlayOptions & { delays?: Float32Array } = {},
  ): void {
    const delays = checkedIfGiven('delays', options.delays, Float32Array, actors.length);
    call('world_play_many', [
      this.address,
      actorArray(actors),
      delays,
      clip,
      ...playArguments(options),
    ]);
  }

  /** Ends the clip's plays, waiting ones too; without a clip, all plays. Nothing is held. */
  stop(actor: Actor, clip?: string, options?: StopOptions): void;
  stop(actor: Actor, options: StopOptions): void;
  stop(actor: Actor, which?: string | StopOptions, options?: StopOptions): void {
    const [clip, given] = typeof which === 'object' ? [undefined, which] : [which, options];
    call('world_stop', [this.address, actor, given?.fade ?? 0, clip !== undefined, clip ?? '']);
  }

  /** Moves a running clip to `seconds` from the start of its first loop, counted at speed 1. */
  seek(actor: Actor, clip: string, seconds: number): void {
    call('world_seek', [this.address, actor, clip, seconds]);
  }

  /** True from play until the clip ends or is stopped, including its delay. */
  playing(actor: Actor, clip: string): boolean {
    return call('world_playing', [this.address, actor, clip]).flag();
  }

  /** Sets the actor's own value, which shows whenever no clip drives the parameter. */
  set(actor: Actor, parameter: string, value: Value): void {
    call('world_set', [this.address, actor, parameter, ...valueArguments(value)]);
  }

  /** `values` has one to four numbers for each actor. It stops at the first that fails. */
  setMany(actors: Float64Array, parameter: string, values: Float32Array): void {
    const count = actors.length === 0 ? 1 : values.length / actors.length;
    if (![1, 2, 3, 4].includes(count)) {
      throw new ActorfxError(
        `${String(values.length)} values do not fit ${String(actors.length)} actors`,
        'Pass one to four for each',
      );
    }
    const numbers = checked('values', values, Float32Array, values.length);
    call('world_set_many', [this.address, actorArray(actors), parameter, numbers, count]);
  }

  /** The value that shows now, of a numeric parameter or a running phase. */
  get(actor: Actor, parameter: string): number | Vec2 | Vec3 | Required<Color> {
    const out = call('world_get', [this.address, actor, parameter]);
    switch (out.left) {
      case 1:
        return out.number();
      case 2:
        return { x: out.number(), y: out.number() };
      case 3:
        return { x: out.number(), y: out.number(), z: out.number() };
      default:
        return { r: out.number(), g: out.number(), b: out.number(), a: out.number() };
    }
  }

  /**
   * For your own renderer: writes the actor's finished values in the order that
   * `actorfx export glsl` describes. Returns how many there are, or 0 for a despawned actor.
   * If `out` is shorter than that, nothing is written.
   */
  values(actor: Actor, out: Float32Array): number {
    const results = call('world_values', [this.address, actor]);
    const numbers = results.all(() => results.number());
    if (numbers.length <= out.length) {
      out.set(numbers);
    }
    return numbers.length;
  }

  /**
   * An actor's clock runs at the product of the world's, its group's and its own scale, and stands
   * while any of the three is paused or in hit-stop. `real` clips ignore all of these.
   */
  setPaused(...args: ForClock<boolean>): void {
    call('world_set_paused', [this.address, ...clockArguments(args)]);
  }

  /** From 0 to 1000. */
  setTimeScale(...args: ForClock<number>): void {
    call('world_set_time_scale', [this.address, ...clockArguments(args)]);
  }

  /** Stands still for this many seconds of real time. Of two that overlap, the later end counts. */
  hitStop(...args: ForClock<number>): void {
    call('world_hit_stop', [this.address, ...clockArguments(args)]);
  }

  /**
   * Turns reduced flashing on, or off with null. Events and timing stay the same. It is the
   * player's setting, so save and restore leave it alone.
   */
  setFlashLimit(limit: FlashLimit | null): void {
    const members = [...optional(limit?.strength), ...optional(limit?.rate)];
    call('world_set_flash_limit', [this.address, limit !== null, ...members]);
  }

  /**
   * Hot reload. The actors of `from` keep their handles, the values that were set or held, and
   * their running clips, matched by name. What `to` lacks is dropped.
   */
  replaceMaterial(from: Material, to: Material): void {
    call('world_replace_material', [this.address, from.pointer.address, to.pointer.address]);
  }

  /** All state, in the format that the C++ library writes. */
  save(): Uint8Array {
    return call('world_save', [this.address]).bytes();
  }

  /**
   * Returns to a saved state; handles from that time work again. Its materials are looked for
   * among `materials` and those that this world has used: by content, then by name.
   */
  restore(saved: Uint8Array, materials: readonly Material[] = []): void {
    const addresses = materials.map((material) => material.pointer.address);
    const bytes = checked('saved', saved, Uint8Array, saved.length);
    call('world_restore', [this.address, bytes, addresses.length, ...addresses]);
  }

  /** Frees its memory sooner than the garbage collector would. */
  dispose(): void {
    if (this.pointer.alive) {
      call('world_destroy', [this.pointer.take()]);
    }
  }

  private get address(): number {
    return this.pointer.address;
  }
}

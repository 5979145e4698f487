import type { Material } from '../material.js';
import type { Color, Value, Vec2, Vec3 } from '../value.js';
import type { Actor, PlayOptions, StopOptions, World } from '../world.js';
import { Plays, type FxOutcome } from './plays.js';

export interface FxPlayOptions extends PlayOptions {
  /** Called with the name of each marker that this play passes. */
  onMarker?: (name: string) => void;
}

/**
 * The effects of one of an engine's objects. Times are in seconds. A wrong name or number throws an
 * ActorfxError and changes nothing. Once it is detached, calls do nothing.
 */
export class Fx<Target = unknown> {
  /** @internal */
  readonly plays: Plays;
  /** @internal The two halves of `actor`. The first is its place in the survey. */
  readonly slot: number;
  /** @internal */
  readonly generation: number;
  /** @internal Set by the Effects that made it, and cleared when it has run. */
  release: (() => void) | undefined;
  private isPaused = false;
  private scale = 1;

  /** @internal */
  constructor(
    private readonly world: World,
    /** Its handle in `effects.world`. */
    readonly actor: Actor,
    /** The engine's object. */
    readonly object: Target,
    /** @internal */
    public currentMaterial: Material,
    unsettled: Set<Plays>,
  ) {
    this.slot = Math.floor(actor / 2 ** 32);
    this.generation = actor | 0;
    this.plays = new Plays(world, actor, unsettled, this.slot);
  }

  /** It follows a hot reload. */
  get material(): Material {
    return this.currentMaterial;
  }

  /** False after `detach`, and once its object or its Effects has been destroyed. */
  get attached(): boolean {
    return this.release !== undefined;
  }

  /** Never rejects. It is cancelled by `stop`, `reset`, a restart, and when it is detached. */
  play(clip: string, options: FxPlayOptions = {}): Promise<FxOutcome> {
    if (!this.attached) {
      return Promise.resolve('cancelled');
    }
    this.world.play(this.actor, clip, options);
    const { delay = 0, reverse = false, onMarker } = options;
    return new Promise((resolve) => {
      this.plays.add({ clip, reverse, serial: undefined, resolve, onMarker }, delay > 0);
    });
  }

  /** Ends one clip, or all. Nothing is held. */
  stop(clip?: string, options?: StopOptions): void;
  stop(options: StopOptions): void;
  stop(which?: string | StopOptions, options?: StopOptions): void {
    if (this.attached) {
      const [clip, given] = typeof which === 'object' ? [undefined, which] : [which, options];
      this.world.stop(this.actor, clip, given);
      this.plays.review();
    }
  }

  /** True from `play` until the clip ends or is stopped, including its delay. */
  playing(clip: string): boolean {
    return this.attached && this.world.playing(this.actor, clip);
  }

  /** Moves a running clip to `seconds` from its start, counted at speed 1. Raises no event. */
  seek(clip: string, seconds: number): void {
    if (this.attached) {
      this.world.seek(this.actor, clip, seconds);
      this.plays.sought(clip);
    }
  }

  /** Sets the actor's own value, which shows whenever no clip drives the parameter. */
  set(parameter: string, value: Value): void {
    if (this.attached) {
      this.world.set(this.actor, parameter, value);
    }
  }

  /** The value that shows now; NaN once it is detached. */
  get(parameter: string): number | Vec2 | Vec3 | Required<Color> {
    return this.attached ? this.world.get(this.actor, parameter) : NaN;
  }

  /** Clips with `clock = "real"` ignore this, `timeScale` and `hitStop`. */
  get paused(): boolean {
    return this.isPaused;
  }
  set paused(paused: boolean) {
    if (this.attached) {
      this.world.setPaused(this.actor, paused);
      this.isPaused = paused;
    }
  }

  /** From 0 to 1000. */
  get timeScale(): number {
    return this.scale;
  }
  set timeScale(scale: number) {
    if (this.attached) {
      this.world.setTimeScale(this.actor, scale);
      this.scale = Math.min(scale, 1000);
    }
  }

  /** Stands still for `seconds`. Of two that overlap, the later end counts. */
  hitStop(seconds: number): void {
    if (this.attached) {
      this.world.hitStop(this.actor, seconds);
    }
  }

  /** Makes it as it was when it was attached, for an object that comes out of a pool. */
  reset(): void {
    if (this.attached) {
      this.world.reset(this.actor);
      this.isPaused = false;
      this.scale = 1;
      this.plays.cancel();
    }
  }

  /** Leaves the object to the engine alone, and frees the actor. Destroying the object does too. */
  detach(): void {
    const { release } = this;
    this.release = undefined;
    this.plays.cancel();
    release?.();
  }
}

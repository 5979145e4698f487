import { call } from '../runtime.js';
import type { Actor, World } from '../world.js';

export type FxOutcome = 'finished' | 'cancelled';

/** @internal */
export interface Play {
  clip: string;
  reverse: boolean;
  /** The World's number for it, while it waits for its delay. */
  serial: number | undefined;
  resolve: (outcome: FxOutcome) => void;
  onMarker: ((name: string) => void) | undefined;
}

/**
 * @internal
 * The promises of one actor's plays. The World raises no event for a play that is cut short, so
 * they are settled by comparing them with what it still has.
 */
export class Plays {
  /** The actor's number in the survey when they were last compared. */
  surveyed = -1;
  /** Those that have started come first, in the order of their starts. */
  private open: Play[] = [];

  constructor(
    private readonly world: World,
    private readonly actor: Actor,
    /** It is among these while it has a promise to settle. */
    private readonly unsettled: Set<Plays>,
    readonly slot: number,
  ) {}

  /** Call after World.play. */
  add(play: Play, delayed: boolean): void {
    const { running, waiting } = this.ask(play.clip);
    const known = this.open.some((each) => each.serial === waiting[0]);
    play.serial = delayed && !known ? waiting[0] : undefined;
    this.open.push(play);
    this.unsettled.add(this);
    this.surveyed = -1;
    if (this.open.length > 1 || !running) {
      // A clip of no length is over at once.
      this.compare(play.clip, play.serial === undefined && !running ? 1 : 0);
      this.review();
    }
  }

  /** Call after World.seek, which may finish the clip without an event. */
  sought(clip: string): void {
    this.compare(clip, this.ask(clip).running ? 0 : 1);
  }

  /** The plays that a marker of this clip belongs to. Call it before `compare`. */
  passing(clip: string): Play[] {
    const { ignoresRetrigger, waiting } = this.ask(clip);
    return this.started(clip, waiting).slice(ignoresRetrigger ? 0 : -1);
  }

  /** Cancels those that the World no longer has. */
  review(): void {
    for (const clip of new Set(this.open.map((play) => play.clip))) {
      this.compare(clip, 0);
    }
  }

  /** `ended` is how many plays of the clip have run to their end since the last time. */
  compare(clip: string, ended: number): void {
    const { running, ignoresRetrigger, waiting } = this.ask(clip);
    const started = this.started(clip, waiting);
    const others = this.open.filter((play) => !started.includes(play));
    const last = started.at(-1);
    const goOn = running ? started.splice(-1) : [];
    started.forEach((play, i) => {
      // A play that the clip ignored shares the fate of the one that was running.
      const joined = ignoresRetrigger && play.reverse === last?.reverse;
      if (ended > 0 && (joined || i >= started.length - ended)) {
        play.resolve('finished');
      } else if (joined && running) {
        goOn.unshift(play);
      } else {
        play.resolve('cancelled');
      }
    });
    this.keep([...goOn, ...others]);
  }

  cancel(): void {
    for (const play of this.open) {
      play.resolve('cancelled');
    }
    this.keep([]);
  }

  private started(clip: string, waiting: readonly number[]): Play[] {
    return this.open.filter((play) => play.clip === clip && !waiting.includes(play.serial ?? -1));
  }

  private keep(open: Play[]): void {
    this.open = open;
    if (open.length === 0) {
      this.unsettled.delete(this);
    }
  }

  private ask(clip: string): { running: boolean; ignoresRetrigger: boolean; waiting: number[] } {
    const out = call('world_clip_plays', [this.world.pointer.address, this.actor, clip]);
    return {
      running: out.flag(),
      ignoresRetrigger: out.flag(),
      waiting: out.all(() => out.number()),
    };
  }
}

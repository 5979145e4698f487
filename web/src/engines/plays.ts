import type { Actor, Event, World } from '../world.js';

export type FxOutcome = 'finished' | 'cancelled';

interface Play {
  clip: string;
  resolve: (outcome: FxOutcome) => void;
  onMarker: ((name: string) => void) | undefined;
}

/** @internal Calls the game, whose exception must not cost other listeners their turn. */
export function notify<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    reportError(error);
  }
}

/** @internal The promises of one actor's plays, which it settles as the World ends them. */
export class Plays {
  private open: Play[] = [];

  constructor(
    private readonly world: World,
    private readonly actor: Actor,
  ) {}

  /** Call after World.play. */
  add(
    clip: string,
    { delay = 0, onMarker }: { delay?: number; onMarker?: (name: string) => void },
  ): Promise<FxOutcome> {
    if (delay === 0) {
      this.settle('cancelled', (play) => play.clip === clip);
    }
    return new Promise((resolve) => {
      this.open.push({ clip, resolve, onMarker });
      this.sought(clip);
      this.review();
    });
  }

  /** Call after World.seek, which may finish the clip without an event. */
  sought(clip: string): void {
    if (!this.world.playing(this.actor, clip)) {
      this.settle('finished', (play) => play.clip === clip);
    }
  }

  hear({ kind, clip, marker = '', count }: Event): void {
    const play = this.open.find((each) => each.clip === clip);
    if (kind === 'ended') {
      this.settle('finished', (each) => each === play);
    }
    for (let left = count; kind === 'marker' && play?.onMarker && left > 0; left--) {
      notify(play.onMarker, marker);
    }
  }

  /** Cancels those that the World no longer has. */
  review(): void {
    if (this.open.length > 0) {
      this.settle('cancelled', ({ clip }) => !this.world.playing(this.actor, clip));
    }
  }

  cancel(): void {
    this.settle('cancelled', () => true);
  }

  private settle(outcome: FxOutcome, isOver: (play: Play) => boolean): void {
    this.open = this.open.filter((play) => {
      const over = isOver(play);
      if (over) {
        play.resolve(outcome);
      }
      return !over;
    });
  }
}

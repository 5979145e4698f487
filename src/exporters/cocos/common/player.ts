// One actor's clips and values, by the rules of actorfx::World. It knows nothing of the engine.

import { Clock, toTicks } from "./clock";
import type { Clip, Definition, Parameter } from "./definition";
import { named, Phases, writeTrack, writeValue } from "./values";

export type Outcome = "finished" | "cancelled";

export interface Assignment {
  parameter: Parameter;
  value: number[];
}

interface Play {
  clip: Clip;
  /** Of its first loop, on its clock. */
  start: number;
  /** Ticks in one loop, at its speed. */
  period: number;
  started: boolean;
  overrides: Assignment[];
  listeners: ((outcome: Outcome) => void)[];
}

function loopLength(clip: Clip): number {
  return clip.yoyo ? 2 * clip.length : clip.length;
}

/** Times are in seconds. Arguments have been checked by the caller. */
export class Player {
  /** The clips that have ended, oldest first. The caller empties it. */
  readonly ended: string[] = [];

  private readonly definition: Definition;
  private readonly clock = new Clock();
  /** What shows where no clip drives a parameter. */
  private readonly own: Float32Array;
  private readonly shown: Float32Array;
  private readonly phases: Phases;
  /** Started ones lie in the order of their starts, so the latest is written last. */
  private readonly plays: Play[] = [];
  private rate = 1;

  constructor(definition: Definition) {
    let count = 0;
    for (const parameter of definition.parameters) count += parameter.initial.length;
    for (const phase of definition.phases) count += phase.count;
    this.definition = definition;
    this.own = new Float32Array(count);
    this.shown = new Float32Array(count);
    this.phases = new Phases(definition, this.own);
    for (const parameter of definition.parameters) this.own.set(parameter.initial, parameter.offset);
  }

  advance(seconds: number): void {
    this.clock.real += toTicks(seconds);
    this.settle();
  }

  /** How fast the actor's clock runs; 0 pauses it. */
  setRate(rate: number): void {
    this.rate = rate;
    this.clock.bend(rate);
  }

  hitStop(seconds: number): void {
    this.clock.bend(this.rate, toTicks(seconds));
  }

  play(
    clip: Clip,
    delay: number,
    speed: number,
    overrides: Assignment[],
    listener: (outcome: Outcome) => void,
  ): void {
    const period = clip.length === 0 ? 0 : Math.max(Math.round(loopLength(clip) / speed), 1);
    const start = this.now(clip) + toTicks(delay);
    this.plays.push({ clip, start, period, started: false, overrides, listeners: [listener] });
    this.settle();
  }

  /** Ends the plays of one clip, or of all. Nothing is held. */
  stop(clip?: Clip): void {
    for (const play of this.plays.slice()) {
      if (!clip || play.clip === clip) this.remove(play, "cancelled");
    }
  }

  playing(clip: Clip): boolean {
    return this.plays.some((play) => play.clip === clip);
  }

  /** False if the clip is not running. */
  seek(clip: Clip, seconds: number): boolean {
    const play = this.running(clip);
    const length = loopLength(clip);
    if (!play || length === 0) return play !== undefined;
    const position = toTicks(seconds);
    const loops = Math.floor(position / length);
    if (clip.loops > 0 && loops >= clip.loops) {
      this.finish(play, this.clock.real);
    } else {
      const within = Math.round((position % length) * (play.period / length));
      play.start = this.now(clip) - loops * play.period - Math.min(within, play.period - 1);
    }
    return true;
  }

  set({ parameter, value }: Assignment): void {
    this.phases.anchor(this.clock.now);
    writeValue(this.own, parameter, value);
  }

  /** The finished values, laid out by the definition's offsets. Valid until the next call. */
  values(): Float32Array {
    const shown = this.shown;
    shown.set(this.own);
    for (const play of this.plays) {
      if (!play.started) continue;
      const { clip, period } = play;
      const share = period > 0 ? ((this.now(clip) - play.start) % period) / period : 0;
      this.write(shown, play, (clip.yoyo ? 1 - Math.abs(2 * share - 1) : share) * clip.length);
    }
    this.phases.write(shown, this.clock.now);
    return shown;
  }

  private write(into: Float32Array, { clip, overrides }: Play, time: number): void {
    for (const track of clip.tracks) {
      const parameter = named(this.definition.parameters, track.parameter) as Parameter;
      writeTrack(into, parameter, track, time, clip.length);
    }
    for (const { parameter, value } of overrides) writeValue(into, parameter, value);
  }

  private now(clip: Clip): number {
    return clip.realClock ? this.clock.real : this.clock.now;
  }

  private running(clip: Clip): Play | undefined {
    return this.plays.find((play) => play.started && play.clip === clip);
  }

  /** The real time of a play's start or end, whichever comes next; Infinity until that is due. */
  private dueAt({ clip, start, period, started }: Play): number {
    if (started && clip.loops === 0) return Infinity;
    const time = started ? start + clip.loops * period : start;
    if (time > this.now(clip)) return Infinity;
    return clip.realClock ? time : this.clock.realAt(time);
  }

  /** Carries out every start and end that is due, in order of time. */
  private settle(): void {
    for (;;) {
      let first: Play | undefined;
      let earliest = Infinity;
      for (const play of this.plays) {
        const due = this.dueAt(play);
        // At one instant, ends come before starts, and starts in the order of their calls.
        if (due < earliest || (due === earliest && first && play.started && !first.started)) {
          first = play;
          earliest = due;
        }
      }
      if (!first) return;
      if (first.started) {
        this.ended.push(first.clip.name);
        this.finish(first, earliest);
      } else {
        this.start(first, earliest);
      }
    }
  }

  private start(play: Play, real: number): void {
    const earlier = this.running(play.clip);
    this.plays.splice(this.plays.indexOf(play), 1);
    if (earlier && play.clip.ignoreRetrigger) {
      earlier.listeners = earlier.listeners.concat(play.listeners);
      return;
    }
    if (earlier) this.remove(earlier, "cancelled");
    if (play.clip.reveals) this.reveal(real);
    play.started = true;
    this.plays.push(play);
  }

  /** Stops the clips that hide the actor, and lets go of the values that they hold. */
  private reveal(real: number): void {
    this.phases.anchor(this.clock.timeAt(Math.round(real)));
    const held = new Float32Array(this.own.length);
    for (const clip of this.definition.clips.filter((each) => each.hides)) {
      const play = this.running(clip);
      if (play) this.remove(play, "cancelled");
      for (const track of clip.tracks) {
        const parameter = named(this.definition.parameters, track.parameter) as Parameter;
        const { offset, initial } = parameter;
        writeTrack(held, parameter, track, clip.yoyo ? 0 : clip.length, clip.length);
        if (initial.every((_, i) => this.own[offset + i] === held[offset + i])) this.own.set(initial, offset);
      }
    }
  }

  private finish(play: Play, real: number): void {
    if (play.clip.hold) {
      this.phases.anchor(this.clock.timeAt(Math.round(real)));
      this.write(this.own, play, play.clip.yoyo ? 0 : play.clip.length);
    }
    this.remove(play, "finished");
  }

  private remove(play: Play, outcome: Outcome): void {
    this.plays.splice(this.plays.indexOf(play), 1);
    for (const listener of play.listeners) listener(outcome);
  }
}

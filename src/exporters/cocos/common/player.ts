// One actor's clips and values, by the rules of actorfx::World. It knows nothing of the engine.

import { Clock, rescale, toTicks } from "./clock";
import { TICKS_PER_SECOND } from "./definition";
import type { Clip, Definition, Parameter, Track } from "./definition";
import { lastPass, loopLength, trackTime, turnedStart } from "./play";
import type { Assignment, Listener, Outcome, Play } from "./play";
import { named, Phases, writeTrack, writeValue } from "./values";
import type { FlashLimit } from "./values";

export interface PlayOptions {
  delay: number;
  speed: number;
  reverse: boolean;
  overrides: Assignment[];
}

/** A marker that a play has passed, or else the end of its last loop. */
export interface ClipEvent {
  clip: string;
  marker?: string;
  listeners: Listener[];
  /** When, in real ticks. */
  real: number;
}

const NO_EVENTS: ClipEvent[] = [];

/** Times are in seconds. Arguments have been checked by the caller. */
export class Player {
  private readonly definition: Definition;
  private readonly clock = new Clock();
  /** What shows where no clip drives a parameter. */
  private readonly own: Float32Array;
  private readonly shown: Float32Array;
  /** What one play gives. */
  private readonly driven: Float32Array;
  private readonly phases: Phases;
  /** Started ones lie in the order of their starts, so the latest is written last. */
  private readonly plays: Play[] = [];
  /** In order of time. */
  private readonly events: ClipEvent[] = [];
  private limit: FlashLimit | null = null;
  /** Under a flash limit, the real time from which the actor may flash again. */
  private nextFlash = 0;

  constructor(definition: Definition) {
    let count = 0;
    for (const parameter of definition.parameters) count += parameter.initial.length;
    for (const phase of definition.phases) count += phase.count;
    this.definition = definition;
    this.own = new Float32Array(count);
    this.shown = new Float32Array(count);
    this.driven = new Float32Array(count);
    this.phases = new Phases(definition, this.own);
    for (const parameter of definition.parameters) this.own.set(parameter.initial, parameter.offset);
  }

  /** Returns what has happened since the last call. A marker comes once, at its last pass. */
  advance(seconds: number): ClipEvent[] {
    this.clock.real += toTicks(seconds);
    this.settle();
    return this.events.length > 0 ? this.events.splice(0) : NO_EVENTS;
  }

  /** How fast the actor's clock runs; 0 pauses it. */
  setRate(rate: number): void {
    this.clock.bend(rate);
  }

  hitStop(seconds: number): void {
    this.clock.bend(this.clock.rate, toTicks(seconds));
  }

  setFlashLimit(limit: FlashLimit | null): void {
    if (limit === this.limit) return;
    this.phases.anchor(this.clock.now);
    this.limit = this.phases.limit = limit;
  }

  play(clip: Clip, { delay, speed, reverse, overrides }: PlayOptions, listener: Listener): void {
    const period = clip.length === 0 ? 0 : Math.max(Math.round(loopLength(clip) / speed), 1);
    const start = this.now(clip) + toTicks(delay);
    const listeners = [listener];
    this.plays.push({
      clip,
      start,
      period,
      started: false,
      reverse,
      muted: false,
      marked: start - 1,
      fade: null,
      overrides,
      listeners,
    });
    this.settle();
  }

  /** Ends the plays of one clip, or of all. Nothing is held. */
  stop(clip?: Clip, fadeSeconds = 0): void {
    const fade = toTicks(fadeSeconds);
    for (const play of this.plays.filter((each) => !clip || each.clip === clip)) {
      const now = this.now(play.clip);
      if (fade === 0 || !play.started) {
        this.remove(play, "cancelled");
      } else if (!play.fade || now + fade < play.fade.end) {
        // A fade that is cut short goes on from the weight that it has reached.
        play.fade = {
          end: now + fade,
          length: play.fade ? rescale(fade, play.fade.end - now, play.fade.length) : fade,
        };
        for (const { settle } of play.listeners) settle("cancelled");
      }
    }
  }

  playing(clip: Clip): boolean {
    return this.plays.some((play) => play.clip === clip && !play.fade);
  }

  /** False if the clip is not running. */
  seek(clip: Clip, seconds: number): boolean {
    const play = this.started(clip);
    const length = loopLength(clip);
    if (!play || play.fade) return false;
    if (length === 0) return true;
    const position = toTicks(seconds);
    const loops = Math.floor(position / length);
    if (clip.loops > 0 && loops >= clip.loops) {
      this.finish(play, this.clock.real);
    } else {
      play.marked = this.now(clip);
      play.start =
        play.marked - loops * play.period - Math.min(rescale(position % length, length, play.period), play.period - 1);
    }
    return true;
  }

  set({ parameter, value }: Assignment): void {
    this.phases.anchor(this.clock.now);
    writeValue(this.own, parameter, value);
  }

  /** The finished values, laid out by the definition's offsets. Valid until the next call. */
  values(): Float32Array {
    const { shown, limit } = this;
    shown.set(this.own);
    for (const play of this.plays) {
      if (play.started) this.blend(play);
    }
    if (limit) {
      for (const { flashes, offset } of this.definition.parameters) {
        if (flashes) shown[offset] = Math.min(shown[offset], limit.strength);
      }
    }
    this.phases.write(shown, this.clock.now);
    return shown;
  }

  /** Lays a play over the values so far. */
  private blend(play: Play): void {
    const { clip, fade, overrides } = play;
    const { shown, driven } = this;
    const now = this.now(clip);
    const weight = fade ? (fade.end - now) / fade.length : 1;
    const take = ({ offset, initial }: Parameter): void => {
      for (let i = offset; i < offset + initial.length; i++) shown[i] = driven[i] * weight + shown[i] * (1 - weight);
    };
    for (const track of clip.tracks) {
      const parameter = this.parameterOf(track);
      if (overrides.some((override) => override.parameter === parameter)) continue;
      writeTrack(driven, parameter, track, trackTime(play, now), clip.length);
      if (this.limit && parameter.flashes) {
        const speed = clip.realClock ? 1 : Math.max(this.clock.rate, 1);
        const shortest = (speed / this.limit.rate) * TICKS_PER_SECOND;
        if (play.muted && now - play.start < shortest) continue;
        if (track.strobe && track.strobe.gap * play.period < shortest) driven[parameter.offset] = track.strobe.mean;
      }
      take(parameter);
    }
    for (const { parameter, value } of overrides) {
      writeValue(driven, parameter, value);
      take(parameter);
    }
  }

  private parameterOf(track: Track): Parameter {
    return named(this.definition.parameters, track.parameter) as Parameter;
  }

  private now(clip: Clip): number {
    return clip.realClock ? this.clock.real : this.clock.now;
  }

  private realAt(clip: Clip, time: number): number {
    return clip.realClock ? time : this.clock.realAt(time);
  }

  /** The clip's play that runs or fades. */
  private started(clip: Clip): Play | undefined {
    return this.plays.find((play) => play.started && play.clip === clip);
  }

  /** The time of a play's start or end, whichever comes next. */
  private nextTime({ clip, start, period, started, fade }: Play): number {
    if (fade) return fade.end;
    return !started ? start : clip.loops === 0 ? Infinity : start + clip.loops * period;
  }

  /** Carries out every start and end that is due, in order of time. */
  private settle(): void {
    for (;;) {
      let first: Play | undefined;
      let earliest = Infinity;
      for (const play of this.plays) {
        const time = this.nextTime(play);
        const due = time > this.now(play.clip) ? Infinity : this.realAt(play.clip, time);
        // At one instant, ends come before starts, and starts in the order of their calls.
        if (due < earliest || (due === earliest && first && play.started && !first.started)) {
          first = play;
          earliest = due;
        }
      }
      if (!first) break;
      if (first.fade) {
        this.remove(first, "cancelled");
      } else if (first.started) {
        this.raiseMarkers(first, this.nextTime(first));
        this.raise(first, earliest);
        this.finish(first, earliest);
      } else {
        this.start(first, earliest);
      }
    }
    for (const play of this.plays) this.raiseMarkers(play, this.now(play.clip));
  }

  private raise({ clip, listeners }: Play, real: number, marker?: string): void {
    let at = this.events.length;
    while (at > 0 && this.events[at - 1].real > real) at--;
    this.events.splice(at, 0, { clip: clip.name, marker, listeners, real });
  }

  private raiseMarkers(play: Play, time: number): void {
    if (!play.clip.markers || !play.started || play.fade) return;
    for (const [at, name] of play.clip.markers) {
      const passed = lastPass(play, at, time);
      if (passed > play.marked) this.raise(play, this.realAt(play.clip, passed), name);
    }
    play.marked = Math.max(time, play.marked);
  }

  private start(play: Play, real: number): void {
    const { clip } = play;
    const earlier = this.started(clip);
    const running = earlier?.fade ? undefined : earlier;
    const turnsRound = running !== undefined && running.reverse !== play.reverse;
    const time = play.start;
    this.plays.splice(this.plays.indexOf(play), 1);
    if (running && clip.ignoreRetrigger && !turnsRound) {
      running.listeners = running.listeners.concat(play.listeners);
      return;
    }
    if (this.limit && clip.flashes) {
      play.muted = Math.round(real) < this.nextFlash;
      if (!play.muted) this.nextFlash = Math.round(real) + toTicks(1 / this.limit.rate);
    }
    if (running && turnsRound) {
      play.marked = time;
      play.start = turnedStart(play, running);
    }
    if (earlier) {
      this.raiseMarkers(earlier, time);
      this.remove(earlier, "cancelled");
    }
    if (clip.reveals && !play.reverse) {
      this.reveal(Math.round(real), clip.realClock ? this.clock.timeAt(Math.round(real)) : time);
    }
    play.started = true;
    this.plays.push(play);
  }

  /** Stops the clips that hide the actor, and lets go of the values that they hold. */
  private reveal(real: number, time: number): void {
    this.phases.anchor(time);
    for (const clip of this.definition.clips.filter((each) => each.hides)) {
      const play = this.started(clip);
      if (play) {
        this.raiseMarkers(play, clip.realClock ? real : time);
        this.remove(play, "cancelled");
      }
      for (const track of clip.tracks) {
        const { offset, initial } = this.writeHeld(this.driven, clip, track, false);
        if (initial.every((_, i) => this.own[offset + i] === this.driven[offset + i])) this.own.set(initial, offset);
      }
    }
  }

  /** Writes what `hold` keeps of a track. */
  private writeHeld(into: Float32Array, clip: Clip, track: Track, reverse: boolean): Parameter {
    const parameter = this.parameterOf(track);
    if (clip.yoyo) writeTrack(into, parameter, track, 0, clip.length);
    else writeValue(into, parameter, track.keys[reverse ? 0 : track.keys.length - 1][2]);
    return parameter;
  }

  private finish(play: Play, real: number): void {
    if (play.clip.hold) {
      this.phases.anchor(this.clock.timeAt(Math.round(real)));
      for (const track of play.clip.tracks) this.writeHeld(this.own, play.clip, track, play.reverse);
      for (const { parameter, value } of play.overrides) writeValue(this.own, parameter, value);
    }
    this.remove(play, "finished");
  }

  private remove(play: Play, outcome: Outcome): void {
    this.plays.splice(this.plays.indexOf(play), 1);
    for (const { settle } of play.listeners) settle(outcome);
  }
}

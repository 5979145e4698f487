// One play of a clip, and where it stands at a time of its clock. Times are in ticks.

import { rescale } from "./clock";
import type { Clip, Parameter } from "./definition";

export type Outcome = "finished" | "cancelled";

export interface Assignment {
  parameter: Parameter;
  value: number[];
}

export interface Listener {
  settle: (outcome: Outcome) => void;
  onMarker?: (name: string) => void;
}

export interface Play {
  clip: Clip;
  /** Of its first loop. */
  start: number;
  /** Of one loop, at its speed. */
  period: number;
  started: boolean;
  reverse: boolean;
  /** Under a flash limit, it came too soon after the actor's last flash. */
  muted: boolean;
  /** Its markers have been raised up to and including this time. */
  marked: number;
  /** Once it has been stopped with a fade. */
  fade: { end: number; length: number } | null;
  overrides: Assignment[];
  listeners: Listener[];
}

export function loopLength(clip: Clip): number {
  return clip.yoyo ? 2 * clip.length : clip.length;
}

/** The time of the clip's tracks. A fade may outlast the clip, which then rests at its end. */
export function trackTime({ clip, start, period, reverse }: Play, time: number): number {
  const isOver = period === 0 || (clip.loops > 0 && time - start >= clip.loops * period);
  const share = isOver ? 1 : ((time - start) % period) / period;
  return (clip.yoyo ? 1 - Math.abs(2 * share - 1) : reverse ? 1 - share : share) * clip.length;
}

/** When the play last passed a marker, up to and including `time`; -Infinity if it has not. */
export function lastPass({ clip, start, period, reverse }: Play, marker: number, time: number): number {
  const length = loopLength(clip);
  const lastAt = (position: number): number => {
    const first = start + rescale(position, length, period);
    if (time < first) return -Infinity;
    return period === 0
      ? first
      : first + period * Math.min(Math.floor((time - first) / period), (clip.loops || Infinity) - 1);
  };
  // A yoyo passes it again on the way back, unless that is where it turns.
  if (clip.yoyo && marker > 0 && marker < clip.length) return Math.max(lastAt(marker), lastAt(length - marker));
  return lastAt(reverse && !clip.yoyo ? length - marker : marker);
}

/** The start that leaves `play` as far to go as `earlier`, which runs the other way, has come. */
export function turnedStart(play: Play, earlier: Play): number {
  const { period } = earlier;
  if (period === 0) return play.start;
  const loopsDone = Math.floor((play.start - earlier.start) / period);
  const within = play.start - earlier.start - loopsDone * period;
  const loopsBehind = play.clip.loops === 0 ? 0 : play.clip.loops - 1 - loopsDone;
  return play.start - rescale(period - within, period, play.period) - loopsBehind * play.period;
}

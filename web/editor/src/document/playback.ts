import type { Clip } from './material';

/** How a clip lies in time. Without a clip, or with one of no length, the clock simply runs. */
export interface Span {
  /** One loop, there and back for a yoyo. */
  period: number;
  /** All loops; Infinity if it never ends. */
  total: number;
}

const idlePeriod = 2;
/** Seconds for which a looping preview lingers on what a clip leaves behind. */
const rest = 0.5;

export function spanOf(clip: Clip | undefined): Span {
  if (!clip || clip.length === 0) {
    return { period: idlePeriod, total: Infinity };
  }
  const period = clip.length * (clip.yoyo ? 2 : 1);
  return { period, total: period * clip.loops };
}

/** Where `time` is on the ruler, which shows one loop. */
export function playheadAt({ period, total }: Span, time: number): number {
  if (time >= total) {
    return period;
  }
  return time <= period ? time : time % period;
}

/** Where `time` is among the keys: on the way back of a yoyo, the playhead's mirror image. */
export function keyTimeAt(clip: Clip | undefined, time: number): number {
  const span = spanOf(clip);
  const playhead = playheadAt(span, time);
  return clip?.yoyo && clip.length > 0 ? Math.min(playhead, span.period - playhead) : playhead;
}

/** Where playing stops when the preview does not loop. */
export function endOf({ period, total }: Span): number {
  return Number.isFinite(total) ? total : period;
}

export function advance(
  span: Span,
  time: number,
  seconds: number,
  loop: boolean,
): { time: number; playing: boolean } {
  const next = time + seconds;
  if (loop) {
    return { time: next > span.total + rest ? 0 : next, playing: true };
  }
  return { time: Math.min(next, endOf(span)), playing: next < endOf(span) };
}

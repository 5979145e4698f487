import { advance, endOf, playheadAt, spanOf } from '../document/playback';
import type { Point } from '../engine/engine';
import { clipOf, configure, getState, setState } from './store';

const currentSpan = () => spanOf(clipOf(getState()));

export function pause(): void {
  setState({ playing: false });
}

export function togglePlay(): void {
  const { playing, time, settings } = getState();
  const isOver = !playing && !settings.loop && time >= endOf(currentSpan());
  setState({ playing: !playing, time: isOver ? 0 : time });
}

/** Pauses at a place on the ruler. */
export function seek(time: number): void {
  const { period } = currentSpan();
  setState({ playing: false, time: Math.min(Math.max(time, 0), period), earlier: 0 });
}

export function stepBy(seconds: number): void {
  seek(playheadAt(currentSpan(), getState().time) + seconds);
}

export function rewind(): void {
  setState({ time: 0, earlier: 0 });
}

/** From its start; with `aim`, from that point of the actor. */
export function replay(aim?: Point): void {
  setState({ time: 0, earlier: 0, playing: true, aim });
}

/** For a clip that has just come onto the timeline. */
export function playAfresh(): void {
  setState({ selectedKey: undefined, selectedMarker: undefined });
  replay();
}

export function playClip(clip: string): void {
  configure({ clip });
  playAfresh();
}

export function tick(seconds: number): void {
  const { playing, time, earlier, settings } = getState();
  if (playing) {
    const step = seconds * settings.speed;
    const next = advance(currentSpan(), time, step, settings.loop);
    setState({ ...next, earlier: next.time < time ? earlier + time + step : earlier });
  }
}

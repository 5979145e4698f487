import { advance, endOf, playheadAt, spanOf } from '../document/playback';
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
  setState({ playing: false, time: Math.min(Math.max(time, 0), currentSpan().period) });
}

export function stepBy(seconds: number): void {
  seek(playheadAt(currentSpan(), getState().time) + seconds);
}

export function playClip(clip: string | undefined): void {
  configure({ clip });
  setState({ time: 0, playing: true, selectedKey: undefined });
}

export function tick(seconds: number): void {
  const { playing, time, settings } = getState();
  if (playing) {
    setState(advance(currentSpan(), time, seconds * settings.speed, settings.loop));
  }
}

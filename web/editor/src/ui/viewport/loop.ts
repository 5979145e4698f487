// The frame loop. It draws only when something has changed, so a paused editor costs nothing.

import { create } from 'zustand';
import type { Point, PreviewStats } from '../../engine/engine';
import { previewOf } from '../../state/preview';
import { engine, getState, setState, type State } from '../../state/store';
import { tick } from '../../state/transport';

interface Readout {
  stats?: PreviewStats;
  /** Milliseconds between frames, while playing. */
  interval?: number;
  /** Of the canvas, in its pixels. */
  size?: Point;
  /** The canvas pixel under the pointer, or under the keyboard's crosshair. */
  probe?: { x: number; y: number; isKeyboard: boolean };
  pixel?: number[];
}

export const useReadout = create<Readout>(() => ({}));

/** Of the last picture. `stats` lags behind a moving actor. */
let corners: PreviewStats['corners'] | undefined;

/** Where a canvas pixel lies in the actor's frame, if it does. */
export function shareOfActor({ x, y }: Point): Point | undefined {
  if (!corners) {
    return undefined;
  }
  const [from, to] = corners;
  const share = { x: (x - from.x) / (to.x - from.x), y: (y - from.y) / (to.y - from.y) };
  return [share.x, share.y].every((part) => part >= 0 && part <= 1) ? share : undefined;
}

/** After a stall or a spell in a hidden tab, the clip goes on from where it was. */
const longestStep = 0.25;
const statsMilliseconds = 250;

/** Even sides put the centre between pixels, so that at 100% texels land on pixels. */
function fit(canvas: HTMLCanvasElement): boolean {
  const evenPixels = (css = 0) => Math.max(2, 2 * Math.floor((css * devicePixelRatio) / 2));
  const [width, height] = [
    evenPixels(canvas.parentElement?.clientWidth),
    evenPixels(canvas.parentElement?.clientHeight),
  ];
  if (canvas.width === width && canvas.height === height) {
    return false;
  }
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, {
    width: `${String(width / devicePixelRatio)}px`,
    height: `${String(height / devicePixelRatio)}px`,
  });
  return true;
}

/** Returns the function that stops it. */
export function runLoop(canvas: HTMLCanvasElement): () => void {
  let drawn: State | undefined;
  let probed: Readout['probe'];
  let previous = performance.now();
  let period = { start: previous, frames: 0 };

  const draw = (state: State, now: number) => {
    const outcome = engine.draw(previewOf(state));
    const { probe } = useReadout.getState();
    const drawProblem = outcome.ok ? undefined : outcome.error;
    if (drawProblem?.message !== state.drawProblem?.message) {
      setState({ drawProblem });
    }
    period.frames += 1;
    if (outcome.ok) {
      corners = outcome.value.corners;
    }
    if (outcome.ok && (!state.playing || now - period.start >= statsMilliseconds)) {
      const interval =
        state.playing && drawn?.playing ? (now - period.start) / period.frames : undefined;
      useReadout.setState({
        stats: outcome.value,
        interval,
        size: { x: canvas.width, y: canvas.height },
      });
      period = { start: now, frames: 0 };
    }
    useReadout.setState({ pixel: probe && engine.pixel(probe.x, probe.y) });
    [drawn, probed] = [getState(), probe];
  };

  const frame = (now: number) => {
    request = requestAnimationFrame(frame);
    tick(Math.min(Math.max(now - previous, 0) / 1000, longestStep));
    previous = now;
    if (fit(canvas) || getState() !== drawn || useReadout.getState().probe !== probed) {
      draw(getState(), now);
    }
  };

  const redraw = () => (drawn = undefined);
  let request = requestAnimationFrame(frame);
  canvas.addEventListener('webglcontextrestored', redraw);
  return () => {
    cancelAnimationFrame(request);
    canvas.removeEventListener('webglcontextrestored', redraw);
  };
}

import type { Point } from '../../engine/engine';
import { hasBystander } from '../../state/preview';
import { getState, homeCamera, setState, type State } from '../../state/store';
import { clamp } from '../controls/drag';
import { useReadout } from './loop';

const zoomStops = [
  1 / 256,
  1 / 128,
  1 / 64,
  1 / 32,
  1 / 16,
  0.125,
  0.25,
  0.5,
  0.75,
  1,
  1.5,
  2,
  3,
  4,
  6,
  8,
  12,
  16,
  24,
  32,
];
const degreesPerPixel = 0.4;

const currentZoom = () => getState().zoom ?? useReadout.getState().stats?.zoom ?? 1;

/** The actor's middle, as the middle of the canvas lies between it and the bystander. */
function subjectAnchor(): Point {
  const { stats, size } = useReadout.getState();
  if (!stats || !size || !hasBystander(getState())) {
    return { x: 0, y: 0 };
  }
  const [first, second] = stats.corners;
  return { x: (first.x + second.x - size.x) / 2, y: (first.y + second.y - size.y) / 2 };
}

/** What is at `anchor`, in canvas pixels from the centre, stays there. */
export function zoomTo(wanted: number, anchor = subjectAnchor()): void {
  const { pan, settings } = getState();
  const [least, most] =
    settings.mode === 'stage' ? [0.25, 8] : [Math.min(...zoomStops), Math.max(...zoomStops)];
  // A picture that was fitted may lie beyond these.
  const zoom = clamp(wanted, Math.min(least, currentZoom()), Math.max(most, currentZoom()));
  const moved = (axis: 'x' | 'y') =>
    Math.round(anchor[axis] + ((pan[axis] - anchor[axis]) * zoom) / currentZoom());
  setState({ zoom, pan: { x: moved('x'), y: moved('y') } });
}

export function zoomBy(factor: number, anchor: Point): void {
  zoomTo(currentZoom() * factor, anchor);
}

export function zoomIn(): void {
  zoomTo(zoomStops.find((stop) => stop > currentZoom() * 1.01) ?? Infinity);
}

export function zoomOut(): void {
  zoomTo(zoomStops.findLast((stop) => stop < currentZoom() * 0.99) ?? 0);
}

export function zoomToFit(): void {
  setState(homeCamera);
}

/** Pans by CSS pixels from where the camera was in `from`. On the stage it orbits, unless `pans`. */
export function moveCamera(from: State, dx: number, dy: number, pans: boolean): void {
  const { settings, orbit, pan } = from;
  if (settings.mode === 'stage' && !pans) {
    setState({
      orbit: {
        yaw: orbit.yaw - dx * degreesPerPixel,
        pitch: clamp(orbit.pitch + dy * degreesPerPixel, 0, 85),
      },
    });
  } else {
    setState({
      pan: {
        x: Math.round(pan.x + dx * devicePixelRatio),
        y: Math.round(pan.y + dy * devicePixelRatio),
      },
    });
  }
}

import { getState, homeCamera, setState, type State } from '../../state/store';
import { clamp } from '../controls/drag';
import { useReadout } from './loop';

const zoomStops = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const degreesPerPixel = 0.4;

const currentZoom = () => getState().zoom ?? useReadout.getState().stats?.zoom ?? 1;

/** What is at `anchor`, in canvas pixels from the centre, stays there. */
export function zoomTo(wanted: number, anchor = { x: 0, y: 0 }): void {
  const { pan, settings } = getState();
  const zoom =
    settings.mode === 'stage'
      ? clamp(wanted, 0.25, 4)
      : clamp(wanted, Math.min(...zoomStops), Math.max(...zoomStops));
  const moved = (axis: 'x' | 'y') =>
    Math.round(anchor[axis] + ((pan[axis] - anchor[axis]) * zoom) / currentZoom());
  setState({ zoom, pan: { x: moved('x'), y: moved('y') } });
}

export function zoomBy(factor: number, anchor: { x: number; y: number }): void {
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

/** Orbits the stage, or pans the sprites, by CSS pixels from where the camera was in `from`. */
export function moveCamera({ settings, orbit, pan }: State, dx: number, dy: number): void {
  if (settings.mode === 'stage') {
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

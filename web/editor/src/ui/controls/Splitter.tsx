import { arrowOf, clamp, drag } from './drag';

interface Props {
  label: string;
  /** Along which the pane after it is measured. */
  axis: 'x' | 'y';
  size: number;
  min: number;
  max: number;
  onChange: (size: number) => void;
}

const keyPixels = 20;

export function Splitter({ label, axis, size, min, max, onChange }: Props) {
  const moveBy = (pixels: number) => onChange(clamp(Math.round(size - pixels), min, max));
  return (
    <div
      className={`splitter ${axis}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === 'x' ? 'vertical' : 'horizontal'}
      aria-valuenow={size}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => drag(event, (dx, dy) => moveBy(axis === 'x' ? dx : dy))}
      onKeyDown={(event) => {
        const arrow = arrowOf(event);
        if (arrow) {
          moveBy(arrow[axis] * keyPixels);
        }
      }}
    />
  );
}

import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { keyStep, round } from '../../document/track';
import { settle } from '../../state/store';
import { seek } from '../../state/transport';
import { arrowOf, drag } from '../controls/drag';
import { percent } from '../controls/number';

/** A press that moves less than this many pixels is a click. */
const dragThreshold = 3;

export const stepOf = (event: KeyboardEvent) =>
  (arrowOf(event)?.x ?? 0) * keyStep * (event.shiftKey ? 10 : 1);

export function timeUnder(lane: Element, clientX: number, range: number): number {
  const box = lane.getBoundingClientRect();
  return Math.max(0, round(((clientX - box.left) / box.width) * range, 2));
}

export function scrub(event: PointerEvent, range: number): void {
  const lane = event.currentTarget;
  seek(timeUnder(lane, event.clientX, range));
  drag(event, (_dx, _dy, { clientX }) => seek(timeUnder(lane, clientX, range)));
}

export interface Ruling {
  /** Seconds across a lane. */
  range: number;
  /** Keeps the ruler from rescaling under a dragged handle. */
  holdRange: (range: number | undefined) => void;
}

interface Props extends Ruling {
  className: string;
  label: string;
  time: number;
  isSelected: boolean;
  onSelect: () => void;
  onMove: (time: number, gesture?: string) => void;
  onRemove: () => void;
  children?: ReactNode;
}

/** A key or a marker, on its lane. */
export function Handle({ time, range, holdRange, onMove, ...props }: Props) {
  const onPointerDown = (event: PointerEvent) => {
    event.stopPropagation();
    const width = event.currentTarget.parentElement?.clientWidth ?? 1;
    let isDragging = false;
    seek(time);
    props.onSelect();
    holdRange(range);
    drag(
      event,
      (dx, _dy, { shiftKey }) => {
        isDragging ||= Math.abs(dx) >= dragThreshold;
        if (isDragging) {
          onMove(Math.max(round(time + (dx / width) * range, shiftKey ? 1 : 2), 0), 'handle');
        }
      },
      () => {
        holdRange(undefined);
        settle();
      },
    );
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    if (event.key === 'Delete' || event.key === 'Backspace') {
      event.currentTarget.closest('.lanes')?.querySelector<HTMLElement>('.ruler')?.focus();
      props.onRemove();
    } else if (event.key === 'Enter') {
      document.querySelector<HTMLElement>('.key-bar input')?.focus();
      event.preventDefault();
    } else if (stepOf(event) !== 0) {
      onMove(Math.max(round(time + stepOf(event)), 0));
    }
  };
  return (
    <span
      className={props.className}
      role="slider"
      tabIndex={0}
      aria-label={props.label}
      aria-valuemin={0}
      aria-valuemax={round(range, 2)}
      aria-valuenow={time}
      data-selected={props.isSelected || undefined}
      style={{ left: percent(time / range) }}
      onFocus={props.onSelect}
      onPointerDown={onPointerDown}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
    >
      {props.children}
    </span>
  );
}

import type { PointerEvent as ReactPointerEvent } from 'react';

/** Follows the pointer that just went down. `move` gets CSS pixels from where it started. */
export function drag(
  down: ReactPointerEvent,
  move: (dx: number, dy: number, event: PointerEvent) => void,
  end?: () => void,
): void {
  const listening = new AbortController();
  const { signal } = listening;
  const finish = () => {
    listening.abort();
    end?.();
  };
  down.currentTarget.setPointerCapture(down.pointerId);
  addEventListener(
    'pointermove',
    (event) => move(event.clientX - down.clientX, event.clientY - down.clientY, event),
    { signal },
  );
  addEventListener('pointerup', finish, { signal });
  addEventListener('pointercancel', finish, { signal });
}

const arrows = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/** The keyboard's way to drag: the direction of an arrow key, y down. */
export function arrowOf(event: { key: string }): { x: number; y: number } | undefined {
  return arrows.get(event.key);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

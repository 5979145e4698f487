export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** Names the drag or burst of typing that made `present`. Further steps of it replace `present`. */
  gesture?: string;
}

export const historyLimit = 200;

export function startHistory<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

export function record<T>(history: History<T>, next: T, gesture?: string): History<T> {
  const continues = gesture !== undefined && gesture === history.gesture;
  const past = continues ? history.past : [...history.past, history.present].slice(-historyLimit);
  return { past, present: next, future: [], gesture };
}

export function endGesture<T>(history: History<T>): History<T> {
  return { ...history, gesture: undefined };
}

export function undo<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  return present === undefined
    ? history
    : { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<T>(history: History<T>): History<T> {
  const [present, ...future] = history.future;
  return present === undefined
    ? history
    : { past: [...history.past, history.present], present, future };
}

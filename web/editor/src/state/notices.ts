import { create } from 'zustand';
import type { Problem } from '../engine/engine';

export interface Notice {
  tone: 'info' | 'warning' | 'error';
  title: string;
  detail?: string;
  action?: { label: string; run: () => void };
}

const mostShown = 3;
const infoMilliseconds = 7000;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }));
}

export function dismissAll(): void {
  useNotices.setState({ notices: [] });
}

/** Errors, warnings and questions stay until they are dismissed. */
export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.title !== notice.title), notice].slice(-mostShown),
  }));
  if (notice.tone === 'info' && !notice.action) {
    setTimeout(() => dismiss(notice), infoMilliseconds);
  }
}

export function notifyProblem(title: string, problem: Problem, action?: Notice['action']): void {
  notify({ tone: 'error', title, detail: problem.message, action });
}

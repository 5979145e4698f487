import { create } from 'zustand';
import type { Problem } from '../engine/engine';

export interface Notice {
  tone: 'info' | 'warning' | 'error';
  title: string;
  detail?: string;
  actions?: { label: string; run: () => void }[];
  /** Its cause outlasts a change to the project. Any other notice goes with the next one. */
  stays?: boolean;
}

const mostShown = 3;
const infoMilliseconds = 7000;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

function keepOnly(isKept: (notice: Notice) => boolean | undefined): void {
  const { notices } = useNotices.getState();
  if (!notices.every(isKept)) {
    useNotices.setState({ notices: notices.filter(isKept) });
  }
}

export const dismiss = (notice: Notice | undefined) => keepOnly((other) => other !== notice);
export const dismissOutdated = () => keepOnly(({ stays }) => stays);
export const isShown = (notice: Notice) => useNotices.getState().notices.includes(notice);

/** Plain news goes by itself. */
export function notify(notice: Notice): Notice {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.title !== notice.title), notice].slice(-mostShown),
  }));
  if (notice.tone === 'info' && !notice.actions) {
    setTimeout(() => dismiss(notice), infoMilliseconds);
  }
  return notice;
}

export function notifyProblem(title: string, problem: Problem, actions?: Notice['actions']): void {
  notify({ tone: 'error', title, detail: problem.message, actions });
}

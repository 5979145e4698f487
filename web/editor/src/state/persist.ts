// Text and settings go to localStorage, which is written at once and so survives any reload.
// Files are too large for it, and go to IndexedDB when they change.

import { createStore, get, set } from 'idb-keyval';
import type { Project } from '../document/project';
import type { Files } from '../engine/engine';
import { notify } from './notices';
import { projectOf, type Settings, type State, useEditor } from './store';

const storageKey = 'actorfx-editor-1';
const fileStore = () => createStore(storageKey, 'files');

interface Stored {
  project: Omit<Project, 'files'>;
  settings: Partial<Settings>;
}

/** What was open last time, laid over `fresh`. */
export async function restore(
  fresh: Project,
): Promise<{ project: Project; settings: Partial<Settings> }> {
  let stored: Stored | null = null;
  let files = fresh.files;
  try {
    stored = JSON.parse(localStorage.getItem(storageKey) ?? 'null') as Stored | null;
    files = (await get<Files>('files', fileStore())) ?? files;
  } catch {
    warn();
  }
  const project = { ...fresh, ...stored?.project, files };
  if (!files.has(project.sprite)) {
    // The page was closed before its files were written.
    Object.assign(project, {
      files: new Map([...fresh.files, ...files]),
      sprite: fresh.sprite,
      grid: undefined,
    });
  }
  return {
    project: { ...project, model: files.has(project.model ?? '') ? project.model : undefined },
    settings: stored?.settings ?? {},
  };
}

let hasWarned = false;

function warn(): void {
  if (!hasWarned) {
    notify({
      tone: 'warning',
      title: 'This browser is not keeping your work',
      detail: 'Its storage is full or turned off. Save before you close or reload the page.',
    });
  }
  hasWarned = true;
}

async function store(state: State, previous: State): Promise<void> {
  const { files, ...project } = projectOf(state);
  localStorage.setItem(
    storageKey,
    JSON.stringify({ project, settings: state.settings } satisfies Stored),
  );
  if (files !== projectOf(previous).files) {
    await set('files', files, fileStore());
  }
}

export function keepStored(): void {
  useEditor.subscribe((state, previous) => {
    if (projectOf(state) !== projectOf(previous) || state.settings !== previous.settings) {
      store(state, previous).catch(warn);
    }
  });
}

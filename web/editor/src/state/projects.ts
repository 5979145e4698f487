// Each tab has one project open. Of two tabs that show the same, the later works on a copy.

import { type History, startHistory } from '../document/history';
import type { Project } from '../document/project';
import { isDemo, starterProject } from '../files/starter';
import { listed, t } from '../words';
import { isUntouched } from './stock';
import { dismiss, type Notice, notify } from './notices';
import {
  adoptFirstRelease,
  listRecords,
  newId,
  readRecord,
  recordOf,
  sweep,
  workOf,
  writeFiles,
  writeRecord,
} from './storage';
import {
  commit,
  defaultSettings,
  getState,
  offerUndo,
  projectOf,
  type Settings,
  showWork,
  type State,
  type Step,
  useEditor,
} from './store';

interface Opened {
  id: string;
  /** Of the record, when this tab last read or wrote it. */
  revision?: string;
  /** Another tab had it open first. */
  isShared?: boolean;
}

const tabKey = 'actorfx-editor-2:project';

let current: Opened = { id: newId() };
let release: (() => void) | undefined;
let writing = 0;
let failure: Notice | undefined;
/** The steps of the projects that this tab has left, so that undo still works on coming back. */
const histories = new Map<string, { revision?: string; history: History<Step> }>();

export const currentProjectId = () => current.id;
/** Whether closing the page now would lose work. */
export const isUnkept = () => writing > 0 || failure !== undefined;

function warn(): void {
  failure ??= notify({
    tone: 'warning',
    title: t('This browser is not keeping your work'),
    detail: t('Its storage is full or turned off. Save before you close or reload the page.'),
    stays: true,
  });
}

/** Where there are no locks, revisions alone keep two tabs from overwriting each other. */
function claim(opened: Opened): void {
  current = opened;
  release?.();
  const released = new Promise<void>((resolve) => (release = resolve));
  (navigator.locks as LockManager | undefined)
    ?.request(`${tabKey}:${opened.id}`, { ifAvailable: true }, (lock) => {
      opened.isShared = lock === null;
      return lock && released;
    })
    .catch(() => undefined);
  try {
    sessionStorage.setItem(tabKey, opened.id);
  } catch {
    warn();
  }
}

async function keep(state: State, previous?: State): Promise<void> {
  const project = projectOf(state);
  const before = previous && projectOf(previous);
  let stored = readRecord(current.id);
  if (stored && (current.isShared || stored.revision !== current.revision)) {
    if (project === before) {
      return;
    }
    claim({ id: newId() });
    stored = undefined;
    notify({
      tone: 'info',
      title: t('This tab now works on a copy'),
      detail: t('Another tab has {name} open. Both are kept under Projects.', {
        name: project.name,
      }),
      stays: true,
    });
  }
  const record =
    stored && project === before && !failure
      ? { ...stored, settings: state.settings }
      : recordOf({ project, settings: state.settings });
  writeRecord(current.id, record);
  current.revision = record.revision;
  if (!stored || failure || project.files !== before?.files) {
    ++writing;
    await writeFiles(project.files).finally(() => --writing);
    dismiss(failure);
    failure = undefined;
  }
}

let isSwitching = false;

const untitled = 'untitled';

/** A project of the editor's own name, text and art holds nothing worth keeping. */
const isBlank = ({ name, text, files }: Project) =>
  [starterProject.name, untitled].includes(name) &&
  isUntouched(text) &&
  [...files.values()].every(isDemo);

function switchTo(opened: Opened, history: History<Step>, settings: Settings): void {
  const state = getState();
  histories.set(current.id, { revision: current.revision, history: state.history });
  if (
    current.revision &&
    !current.isShared &&
    isBlank(projectOf(state)) &&
    !state.history.past[0]
  ) {
    writeRecord(current.id, undefined);
  }
  claim(opened);
  isSwitching = true;
  showWork(history, settings);
  isSwitching = false;
}

/** Says whether there is such a project. */
export async function openProject(id: string): Promise<boolean> {
  const record = readRecord(id);
  if (!record) {
    return false;
  }
  const { project, settings, lost } = await workOf(record);
  const known = histories.get(id);
  const history = known?.revision === record.revision ? known.history : startHistory({ project });
  switchTo({ id, revision: record.revision }, history, settings);
  if (lost.length > 0) {
    notify({
      tone: 'warning',
      title: t('The browser did not keep {names}', { names: listed(lost) }),
      detail: t('Open them again.'),
    });
  }
  return true;
}

/** The present one is kept, and the user is told where. */
export function startProject(project: Project, view: Partial<Settings> = {}): void {
  const state = getState();
  const left = { ...projectOf(state), id: current.id };
  if (failure || isBlank(left)) {
    commit(project, { view: { clip: undefined, ...view } });
    if (!isBlank(left)) {
      offerUndo(t('Replaced {names}', { names: left.name }));
    }
    return;
  }
  const settings = { ...state.settings, clip: undefined, ...view };
  switchTo({ id: newId() }, startHistory({ project }), settings);
  keep(getState()).catch(warn);
  notify({
    tone: 'info',
    title: t('This is a new project'),
    detail: t('{name} is kept under Projects.', { name: left.name }),
    actions: [{ label: t('Go back'), run: () => void openProject(left.id) }],
  });
}

/** An empty material, on the same actor. */
export function newProject(): void {
  startProject({ ...projectOf(getState()), name: untitled, text: '' });
}

/** Returns the function that brings it back. */
export function deleteProject(id: string): () => void {
  const record = readRecord(id);
  writeRecord(id, undefined);
  return () => writeRecord(id, record);
}

/** Opens this tab's project, else the last changed, else the starting one; and keeps it stored. */
export async function resumeProject(): Promise<void> {
  let candidates: string[] = [];
  try {
    await adoptFirstRelease().catch(warn);
    candidates = [sessionStorage.getItem(tabKey) ?? '', ...listRecords().map(({ id }) => id)];
    await sweep();
  } catch {
    warn();
  }
  const id = candidates.find(readRecord);
  if (id === undefined || !(await openProject(id))) {
    switchTo({ id: newId() }, startHistory({ project: starterProject }), defaultSettings);
  }
  useEditor.subscribe((state, previous) => {
    const isChanged =
      projectOf(state) !== projectOf(previous) || state.settings !== previous.settings;
    if (isChanged && !isSwitching) {
      keep(state, previous).catch(warn);
    }
  });
}

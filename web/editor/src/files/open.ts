// Files that are opened together are tried on the engine first, and then taken all or not at all.

import type { ParamRef } from '../document/material';
import { baseName, findFile, sameName } from '../document/paths';
import { knownExtensions } from '../document/project';
import type { Files } from '../engine/engine';
import { greetArt, showProblem, viewOfArt } from '../state/actions';
import { dismiss, isShown, type Notice, notify, notifyProblem } from '../state/notices';
import { startProject } from '../state/projects';
import { commit, getState, projectOf, undoStep } from '../state/store';
import { synced, withEngine } from '../state/sync';
import { playAfresh } from '../state/transport';
import { listed, t } from '../words';
import { arrange, type Arrangement, type OpenOptions } from './arrange';
import { FileError, type Incoming, loose, readFiles } from './read';

/** Files that were refused for want of another. They wait while their notice is shown. */
let waiting: { files: Files; missing: string[]; notice: Notice } | undefined;

/** A file that is asked for takes the path by which it is named, and joins those that wait for it. */
function withAwaited(files: Files): Files {
  const waited = waiting && isShown(waiting.notice) ? waiting : undefined;
  const missing = waited?.missing ?? getState().problem?.missing ?? [];
  const awaitedAs = (key: string) => missing.find((path) => sameName(path, key));
  if (![...files.keys()].some(awaitedAs)) {
    return files;
  }
  const placed = [...files].map(
    ([key, bytes]) => [key === baseName(key) ? (awaitedAs(key) ?? key) : key, bytes] as const,
  );
  return new Map([...(waited?.files ?? []), ...placed]);
}

const mostNamed = 6;
const some = (paths: string[]) => listed(paths.slice(0, mostNamed)) + (paths[mostNamed] ? '…' : '');

function adopt(arranged: Arrangement, files: Files, unread: string[]): void {
  const { project, isNew, art, replaced, reused, spare, skipped } = arranged;
  const unknown = [...unread, ...arranged.alien];
  dismiss(waiting?.notice);
  const view = art && viewOfArt(art);
  if (isNew) {
    startProject(project, view);
    playAfresh();
  } else {
    commit(project, { view });
  }
  if (art) {
    void greetArt(art);
  }
  if (reused.length > 0) {
    notify({
      tone: 'info',
      title: t('It uses {names}, opened earlier', { names: some(reused) }),
      detail: t('If there is a newer version, open that too.'),
    });
  }
  if (replaced.length > 0) {
    const keepBoth = () => {
      undoStep();
      void reporting([...files.keys()], offer(files, [], { keepsBoth: true }));
    };
    notify({
      tone: 'info',
      title: t('Replaced {names}', { names: some(replaced) }),
      actions: [
        { label: t('Keep both'), run: keepBoth },
        { label: t('Undo'), run: undoStep },
      ],
    });
  }
  const remarks = [
    spare[0] && t('{names}: under Files, to choose from.', { names: some(spare) }),
    skipped[0] &&
      t('{names}: not opened, as a project has one material.', { names: some(skipped) }),
    unknown[0] && t('{names}: not a kind of file that the editor reads.', { names: some(unknown) }),
  ].filter(Boolean);
  if (remarks.length > 0) {
    const tone = skipped.length + unknown.length > 0 ? 'warning' : 'info';
    notify({ tone, title: t('Not every file is on show'), detail: remarks.join(' ') });
  }
}

const refusal = (paths: string[]) =>
  paths.length === 1
    ? t('{name} was not opened', { name: paths.join() })
    : t('These files were not opened');

async function offer(files: Files, unknown: string[], options: OpenOptions, anyway = false) {
  await synced();
  const arranged = await withEngine(() => arrange(files, options));
  const { fault } = arranged;
  if (!fault || (anyway && fault.isInText)) {
    adopt(arranged, files, unknown);
    if (fault) {
      showProblem(fault.problem);
    }
    return;
  }
  const { problem, isInText } = fault;
  const again = (more: OpenOptions, isForced?: boolean) => () =>
    void reporting([...files.keys()], offer(files, unknown, { ...options, ...more }, isForced));
  const actions = isInText ? [{ label: t('Open it anyway'), run: again({}, true) }] : [];
  const [name] = problem.missing ?? [];
  if (!problem.missing || name === undefined) {
    notifyProblem(refusal([...files.keys()]), problem, actions);
    return;
  }
  const older = projectOf(getState()).files;
  if (!isInText && problem.missing.some((path) => findFile(older, path))) {
    actions.push({ label: t('Use the one that is here'), run: again({ usesOlder: true }) });
  }
  const notice: Notice = {
    tone: 'warning',
    title: t('Another file is needed'),
    detail: t('Drop {name} in, to open {names}.', { name, names: some([...files.keys()]) }),
    // Pressing an action dismisses the notice, and with that the files would stop waiting.
    actions: [{ label: t('Choose it…'), run: () => notify(notice) && chooseFiles() }, ...actions],
    stays: true,
  };
  waiting = { files, missing: problem.missing, notice: notify(notice) };
}

async function reporting(names: string[], opening: Promise<void>): Promise<void> {
  try {
    await opening;
  } catch (error) {
    if (!(error instanceof FileError)) {
      throw error;
    }
    notify({ tone: 'error', title: refusal(names), detail: error.message });
  }
}

export function openFiles(incoming: readonly Incoming[], options: OpenOptions = {}): Promise<void> {
  return reporting(
    incoming.map(({ file }) => file.name),
    readFiles(incoming).then(({ files, unknown }) =>
      offer(options.slot ? files : withAwaited(files), unknown, options),
    ),
  );
}

function choose(
  what: { multiple?: boolean; accept?: string; webkitdirectory?: boolean },
  slot?: ParamRef,
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...what });
  input.onchange = () => void openFiles(loose(input.files ?? []), { slot });
  input.click();
}

export function chooseFiles(slot?: ParamRef): void {
  choose(
    { multiple: !slot, accept: slot ? '.png,.jpg,.jpeg,.webp' : knownExtensions.join() },
    slot,
  );
}

export function chooseFolder(): void {
  choose({ webkitdirectory: true });
}

export function openDropped({ items, files }: DataTransfer, slot: ParamRef | undefined): void {
  // Chromium lets no page from disk into a folder that is dropped on it.
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    notify({
      tone: 'warning',
      title: t('A folder has to be chosen, not dropped'),
      actions: [{ label: t('Open a folder…'), run: chooseFolder }],
    });
  } else {
    void openFiles(loose(files), { slot });
  }
}

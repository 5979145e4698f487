import { zipSync } from 'fflate';
import { materialFile, pathsOfKind } from '../document/project';
import type { BakeOptions, Files, Outcome, Output, SheetOptions, Target } from '../engine/engine';
import { showProblem } from '../state/actions';
import { notify, notifyProblem } from '../state/notices';
import { artProblemOf } from '../state/preview';
import { engine, getState, projectOf, type State } from '../state/store';
import { synced } from '../state/sync';
import { listed, t } from '../words';
import { actorFile, bundle, packedPath, type SavedActor } from './bundle';
import { isDemo } from './starter';

const downloadMilliseconds = 60_000;
const mostFilesNamed = 5;

function download(name: string, content: Uint8Array | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: 'application/octet-stream' }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds);
}

function downloadZip(name: string, files: Files): void {
  download(name, zipSync(Object.fromEntries(files)));
  const detail =
    files.size > mostFilesNamed ? t('{count} files', { count: files.size }) : listed(files.keys());
  notify({ tone: 'info', title: t('Saved {name}', { name }), detail });
}

/** The text as it stands, errors and all. */
export function saveText(): void {
  const project = projectOf(getState());
  download(materialFile(project), project.text);
  notify({ tone: 'info', title: t('Saved {name}', { name: materialFile(project) }) });
}

/** What Save writes. With the actor, opening it again gives the same preview. */
export function savedFiles(state: State, withActor: boolean): Map<string, Uint8Array> {
  const project = projectOf(state);
  const isOwn = (key = '') => !isDemo(project.files.get(key));
  const hasModel = project.model !== undefined && isOwn(project.model);
  const art = [state.spriteInfo, hasModel ? state.modelInfo : undefined].flatMap(
    (info) => info?.files.map(({ key }) => key) ?? [],
  );
  // The very line that is broken may name a file, so then none of the user's is left behind.
  const doubtful = state.readable ? [] : pathsOfKind(project.files, 'image', 'effect');
  const files = bundle(project, state.named, [
    ...doubtful.filter((key) => isOwn(key) && !art.includes(key)),
    ...(withActor ? [project.sprite, ...art] : []),
  ]);
  if (withActor) {
    const actor: SavedActor = {
      sprite: packedPath(project.sprite),
      model: hasModel ? packedPath(project.model ?? '') : undefined,
      grid: project.grid,
      hidden: project.hidden,
    };
    files.set(actorFile, new TextEncoder().encode(JSON.stringify(actor)));
  }
  return files;
}

/** The `.fx.toml`, in a zip if other files go with it. */
export async function save(withActor = false): Promise<void> {
  await synced();
  const state = getState();
  const files = savedFiles(state, withActor);
  if (files.size > 1) {
    downloadZip(`${projectOf(state).name}.zip`, files);
  } else {
    saveText();
  }
  const { problem } = state;
  if (problem) {
    notify({
      tone: 'warning',
      title: t('The saved material has an error'),
      detail: problem.message,
      actions: [{ label: t('Show the line'), run: () => showProblem(problem) }],
    });
  }
}

/** The last good material or art would not be what the project says, so an error stops an export. */
async function exportAs(
  suffix: string,
  art: Target | undefined,
  make: () => Promise<Outcome<Output>>,
): Promise<void> {
  await synced();
  const { problem } = getState();
  if (problem) {
    notifyProblem(t('Nothing was exported'), problem, [
      { label: t('Show the line'), run: () => showProblem(problem) },
    ]);
    return;
  }
  const error = art && artProblemOf(getState(), art);
  const output: Outcome<Output> = error ? { ok: false, error } : await make();
  if (!output.ok) {
    notifyProblem(t('Nothing was exported'), output.error);
    return;
  }
  const { files, warnings } = output.value;
  const name = `${projectOf(getState()).name}-${suffix}.zip`;
  downloadZip(name, new Map(files.map(({ path, bytes }) => [path, bytes])));
  if (warnings.length > 0) {
    const detail = warnings.map(({ message }) => message).join(' ');
    notify({ tone: 'warning', title: t('Check {name}', { name }), detail });
  }
}

export function exportSheet(options: SheetOptions): Promise<void> {
  return exportAs('sheet', options.target ?? 'sprite', () => engine.sheet(options));
}

export function exportBake(options: BakeOptions): Promise<void> {
  return exportAs(options.form, options.target, () => engine.bake(options));
}

export function exportCocos(target: Target): Promise<void> {
  return exportAs(`cocos-${target}`, undefined, () => engine.exportCocos(target));
}

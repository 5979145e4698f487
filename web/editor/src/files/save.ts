import { zipSync } from 'fflate';
import { materialFile } from '../document/project';
import type { Files, Outcome, Output, SheetOptions, Target } from '../engine/engine';
import { showProblem } from '../state/actions';
import { notify, notifyProblem } from '../state/notices';
import { engine, getState, projectOf } from '../state/store';
import { synced } from '../state/sync';
import { bundle } from './bundle';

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
    files.size > mostFilesNamed ? `${String(files.size)} files` : [...files.keys()].join(', ');
  notify({ tone: 'info', title: `Saved ${name}`, detail });
}

/** The text as it stands, errors and all. */
export function saveText(): void {
  const project = projectOf(getState());
  download(materialFile(project), project.text);
  notify({ tone: 'info', title: `Saved ${materialFile(project)}` });
}

/** The `.fx.toml`, in a zip if it has textures or effect files. */
export async function save(): Promise<void> {
  await synced();
  const state = getState();
  const project = projectOf(state);
  const used = state.info?.files ?? [];
  if (state.readable && used.length > 0) {
    downloadZip(`${project.name}.zip`, bundle(project, used));
  } else {
    saveText();
  }
}

/** An export of the last good material would not be what the text says, so an error stops it. */
async function exportAs(suffix: string, make: () => Promise<Outcome<Output>>): Promise<void> {
  await synced();
  const { problem } = getState();
  if (problem) {
    notifyProblem('Nothing was exported', problem, {
      label: 'Show the line',
      run: () => showProblem(problem),
    });
    return;
  }
  const output = await make();
  if (!output.ok) {
    notifyProblem('Nothing was exported', output.error);
    return;
  }
  const { files, warnings } = output.value;
  const name = `${projectOf(getState()).name}-${suffix}.zip`;
  downloadZip(name, new Map(files.map(({ path, bytes }) => [path, bytes])));
  if (warnings.length > 0) {
    const detail = warnings.map(({ message }) => message).join(' ');
    notify({ tone: 'warning', title: `Check ${name}`, detail });
  }
}

export function exportSheet(options: SheetOptions): Promise<void> {
  return exportAs('sheet', () => engine.sheet(options));
}

export function exportCocos(target: Target): Promise<void> {
  return exportAs(`cocos-${target}`, () => engine.exportCocos(target));
}

// Files that are opened together are tried on the engine first, and then taken all or not at all.

import { type ParamRef, setParam } from '../document/material';
import {
  decodeText,
  kindOf,
  knownExtensions,
  materialFile,
  pathsOfKind,
  type Project,
  sameName,
  stemOf,
} from '../document/project';
import { entriesAt, readToml } from '../document/toml';
import type { Files, Problem } from '../engine/engine';
import { showArt, showProblem, withEffect } from '../state/actions';
import { dismissAll, notify, notifyProblem } from '../state/notices';
import { commit, engine, getState, projectOf } from '../state/store';
import { withEngine } from '../state/sync';
import { playClip } from '../state/transport';
import { FileError, readFiles } from './read';

interface Opened {
  project: Project;
  /** What the preview should turn to. */
  art?: 'sprite' | 'model';
}

/** The paths that a material names. */
function namedFiles(text: string): string[] {
  try {
    const values = entriesAt(readToml(text), ['effects']).flatMap(([, params]) =>
      entriesAt(params),
    );
    return values.flatMap(([, value]) => (typeof value === 'string' ? [value] : []));
  } catch {
    return [];
  }
}

/** Decides what each file is for. An image is the sprite unless something else has a use for it. */
function arrange(current: Project, added: Files, slot: ParamRef | undefined): Opened {
  const project = { ...current, files: new Map([...current.files, ...added]) };
  const [material] = pathsOfKind(added, 'material');
  if (material !== undefined) {
    project.name = stemOf(material);
    project.text = decodeText(added.get(material));
  }
  for (const path of pathsOfKind(added, 'material')) {
    project.files.delete(path);
  }

  const named = namedFiles(project.text);
  const isNamed = (path: string) => named.some((name) => sameName(name, path));
  const newEffects = pathsOfKind(added, 'effect').filter((path) => !isNamed(path));
  const images = pathsOfKind(added, 'image');
  if (material === undefined && (newEffects.length > 0 || slot) && !getState().readable) {
    throw new FileError(`${materialFile(current)}: its text has an error. Correct that first.`);
  }
  for (const path of material === undefined ? newEffects : []) {
    const name = stemOf(path)
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/^[\d_]+|_$/g, '');
    project.text = withEffect(project.text, name.toLowerCase() || 'custom', path);
  }
  if (slot && images[0] !== undefined) {
    return { project: { ...project, text: setParam(project.text, slot, images[0]) } };
  }

  const [model] = pathsOfKind(added, 'model');
  const atlas =
    kindOf(current.sprite) === 'atlas' ? decodeText(current.files.get(current.sprite)) : '';
  const spare =
    model === undefined ? images.filter((path) => !isNamed(path) && !atlas.includes(path)) : [];
  const sprite = pathsOfKind(added, 'atlas')[0] ?? spare[0];
  return {
    project: { ...project, sprite: sprite ?? project.sprite, model: model ?? project.model },
    art: model === undefined ? (sprite === undefined ? undefined : 'sprite') : 'model',
  };
}

interface Fault {
  problem: Problem;
  /** The code pane can mend text, so that may be opened anyway. */
  isInText: boolean;
}

async function tryOut({ project }: Opened, added: Files): Promise<Fault | undefined> {
  for (const path of pathsOfKind(added, 'image', 'atlas', 'model')) {
    const art = await (kindOf(path) === 'model'
      ? engine.loadModel(path, project.files)
      : engine.loadSprite(path, project.files));
    if (!art.ok) {
      return { problem: art.error, isInText: false };
    }
  }
  const material = await engine.compile(project.text, materialFile(project), project.files);
  const wasBroken = getState().problem !== undefined && project.text === projectOf(getState()).text;
  return material.ok || wasBroken ? undefined : { problem: material.error, isInText: true };
}

/** Files that were refused for want of another, which may well be the next to come. */
let waiting: { files: Files; missing: string[] } | undefined;

function withWaitingFiles(files: Files): Files {
  const isAwaited = (path: string) => waiting?.missing.some((name) => sameName(name, path));
  return waiting && [...files.keys()].some(isAwaited)
    ? new Map([...waiting.files, ...files])
    : files;
}

function adopt({ project, art }: Opened, added: Files): void {
  waiting = undefined;
  dismissAll();
  if (art) {
    showArt(project, art);
  } else {
    commit(project);
  }
  if (pathsOfKind(added, 'material').length > 0) {
    playClip(undefined);
  }
}

/** `slot` is the texture parameter on which they were dropped, if any. */
export async function openFiles(files: readonly File[], slot?: ParamRef): Promise<void> {
  const title =
    files.length === 1 ? `${files[0]?.name ?? ''} was not opened` : 'These files were not opened';
  try {
    const read = await readFiles(files);
    const added = slot ? read : withWaitingFiles(read);
    const opened = arrange(projectOf(getState()), added, slot);
    const fault = await withEngine(() => tryOut(opened, added));
    if (!fault) {
      adopt(opened, added);
      return;
    }
    const { problem, isInText } = fault;
    const openAnyway = {
      label: 'Open it anyway',
      run() {
        adopt(arrange(projectOf(getState()), added, slot), added);
        showProblem(problem);
      },
    };
    if (problem.missing) {
      waiting = { files: added, missing: problem.missing };
      notify({
        tone: 'warning',
        title: 'Another file is needed',
        detail: `Drop ${problem.missing[0] ?? ''} in, to open ${[...added.keys()].join(', ')}.`,
        action: isInText ? openAnyway : { label: 'Choose it…', run: () => chooseFiles() },
      });
    } else {
      notifyProblem(title, problem, isInText ? openAnyway : undefined);
    }
  } catch (error) {
    if (!(error instanceof FileError)) {
      throw error;
    }
    notify({ tone: 'error', title, detail: error.message });
  }
}

export function chooseFiles(slot?: ParamRef): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = !slot;
  input.accept = slot ? '.png,.jpg,.jpeg,.webp' : knownExtensions.join();
  input.onchange = () => void openFiles([...(input.files ?? [])], slot);
  input.click();
}

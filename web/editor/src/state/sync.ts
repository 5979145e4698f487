// Keeps the engine's material, sprite and model the same as the project's.

import { materialFile, type Project } from '../document/project';
import { notifyProblem } from './notices';
import { engine, getState, projectOf, setState, useEditor } from './store';

let loaded: Project | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** A changed effect file is no reason to load the art again. */
function sameArt(a: Project | undefined, b: Project): boolean {
  return (
    a?.sprite === b.sprite &&
    a.model === b.model &&
    a.grid === b.grid &&
    [...b.files].every(([path, bytes]) => /\.glsl$/i.test(path) || a.files.get(path) === bytes)
  );
}

async function loadArt({ sprite, model, grid, files }: Project): Promise<void> {
  const spriteInfo = await engine.loadSprite(sprite, files, grid);
  if (spriteInfo.ok) {
    setState({ spriteInfo: spriteInfo.value });
  } else {
    notifyProblem('The sprite cannot be shown', spriteInfo.error);
  }
  const modelInfo = model === undefined ? undefined : await engine.loadModel(model, files);
  if (modelInfo?.ok === false) {
    notifyProblem('The model cannot be shown', modelInfo.error);
  }
  setState({ modelInfo: modelInfo?.ok ? modelInfo.value : undefined });
}

async function catchUp(): Promise<void> {
  const [previous, project] = [loaded, projectOf(getState())];
  if (previous === project) {
    return;
  }
  loaded = project;
  if (!sameArt(previous, project)) {
    await loadArt(project);
  }
  const material = await engine.compile(project.text, materialFile(project), project.files);
  setState(
    material.ok ? { info: material.value, problem: undefined } : { problem: material.error },
  );
}

function enqueue<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  // The caller gets the error.
  queue = result.catch(() => undefined);
  return result;
}

/** Resolves once the engine has the present project. Edits made meanwhile are loaded as one. */
export function synced(): Promise<void> {
  return enqueue(catchUp);
}

/** Lets `work` try files on the engine, and then puts the project's own back. */
export async function withEngine<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await enqueue(work);
  } finally {
    loaded = undefined;
    void synced();
  }
}

export function keepSynced(): Promise<void> {
  useEditor.subscribe((state, previous) => {
    if (projectOf(state) !== projectOf(previous)) {
      void synced();
    }
  });
  return synced();
}

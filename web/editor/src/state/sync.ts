// Keeps the engine's material, sprite and model the same as the project's.

import { materialFile, type Project } from '../document/project';
import type { Problem } from '../engine/engine';
import { partsFile } from '../files/starter';
import { previewText } from './aim';
import { engine, getState, projectOf, readingOf, setState, useEditor } from './store';

let loaded: Project | undefined;
/** The text that the preview shows, where that is not the project's. */
let variant: string | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** A changed effect file is no reason to load the art again. */
function sameArt(a: Project | undefined, b: Project): boolean {
  const holds = (all: Project, some: Project) =>
    [...some.files].every(
      ([path, bytes]) => /\.glsl$/i.test(path) || all.files.get(path) === bytes,
    );
  return (
    a?.sprite === b.sprite &&
    a.model === b.model &&
    a.grid === b.grid &&
    a.hidden === b.hidden &&
    holds(a, b) &&
    holds(b, a)
  );
}

async function loadArt({ sprite, model, hidden, grid, files }: Project): Promise<void> {
  const flat = await engine.loadSprite(sprite, files, grid);
  setState({
    spriteInfo: flat.ok ? flat.value : undefined,
    spriteProblem: flat.ok ? undefined : flat.error,
  });
  const solid = model === undefined ? undefined : await engine.loadModel(model, files, hidden);
  setState({
    modelInfo: solid?.ok ? solid.value : undefined,
    modelProblem: solid?.ok === false ? solid.error : undefined,
  });
}

const mostLinesDropped = 40;

/** With no last good material to show, this makes one: the text less the lines that are refused. */
async function salvage(project: Project, first: Problem): Promise<void> {
  const name = materialFile(project);
  const lines = project.text.split('\n');
  for (let problem = first, tries = 0; tries < mostLinesDropped; ++tries) {
    const { file, line } = problem;
    // An open bracket is blamed on a later line, and a bad effect file on no line of this one.
    const blamed = lines.findLastIndex((text, index) =>
      file === name ? index < line && text.trim() !== '' : text.includes(file),
    );
    if (blamed < 0) {
      break;
    }
    lines[blamed] = '';
    const material = await engine.compile(lines.join('\n'), name, project.files);
    if (material.ok) {
      const { readable, named } = getState();
      const reading = readable ? {} : { ...readingOf(lines.join('\n')), readable, named };
      setState({ ...reading, info: { ...material.value, warnings: [] } });
      return;
    }
    problem = material.error;
  }
  await engine.compile('', name, project.files);
}

async function load(project: Project): Promise<void> {
  const previous = loaded;
  [loaded, variant] = [project, undefined];
  if (!sameArt(previous, project) || !getState().spriteInfo) {
    await loadArt(project);
  }
  const material = await engine.compile(project.text, materialFile(project), project.files);
  if (!material.ok && !getState().info) {
    await salvage(project, material.error);
  }
  setState(
    material.ok ? { info: material.value, problem: undefined } : { problem: material.error },
  );
}

async function catchUp(): Promise<void> {
  const project = projectOf(getState());
  if (loaded !== project) {
    await load(project);
  }
  const wanted = projectOf(getState()) === project ? previewText(getState()) : variant;
  if (wanted !== variant) {
    variant = wanted;
    await engine.compileVariant(wanted ?? project.text, materialFile(project), project.files);
    // A new state, so that a paused preview is drawn again.
    setState({});
  }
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
    if (projectOf(state) !== projectOf(previous) || state.aim !== previous.aim) {
      void synced();
    }
  });
  void engine.loadParts(partsFile[0], new Map([partsFile]));
  return synced();
}

// Decides what each opened file is for, and tries it on the engine. Nothing here changes the state.

import { type ParamRef, setParam } from '../document/material';
import { findFile, freePath, relativeTo, samePath, stemOf } from '../document/paths';
import {
  decodeText,
  kindOf,
  materialFile,
  pathsOfKind,
  type Project,
  sameBytes,
} from '../document/project';
import type { Files, Input, Problem } from '../engine/engine';
import { type Art, withEffect } from '../state/actions';
import { engine, getState, projectOf } from '../state/store';
import { t } from '../words';
import { actorFile, type SavedActor } from './bundle';
import { FileError } from './read';
import { isDemo } from './starter';

export interface OpenOptions {
  /** The texture parameter on which the files were dropped. */
  slot?: ParamRef | undefined;
  /** A file whose name is taken gets another, instead of replacing the one that has it. */
  keepsBoth?: boolean;
  /** An atlas or a model may read the files that the project already had. */
  usesOlder?: boolean;
}

export interface Arrangement {
  project: Project;
  /** It has another material. */
  isNew: boolean;
  /** What the preview should turn to. */
  art?: Art | undefined;
  /** Files of the user's whose place a new one takes. */
  replaced: string[];
  /** Files that the project had, and that the new art reads. */
  reused: string[];
  /** Art that is only added to the files, and materials beyond the first. */
  spare: string[];
  skipped: string[];
  /** JSON or XML that is about something else. */
  alien: string[];
  /** What stands in the way. The code pane can mend text, so that may be opened anyway. */
  fault?: { problem: Problem; isInText: boolean };
}

/** The keys that the files get: seen from the material, and those of the files that they replace. */
function place(opened: Files, material: string, present: Files, keepsBoth: boolean): Files {
  const placed = new Map<string, Uint8Array>();
  for (const [from, bytes] of opened) {
    const path = relativeTo(material, from);
    const rival = [...present.keys()].find((key) => samePath(key, path));
    if (rival !== undefined && keepsBoth && !sameBytes(bytes, present.get(rival))) {
      placed.set(freePath(path, [...present.keys(), ...placed.keys()]), bytes);
    } else if (kindOf(path) !== 'material') {
      placed.set(rival ?? path, bytes);
    }
  }
  return placed;
}

function savedActor(bytes: Uint8Array | undefined): Partial<SavedActor> {
  try {
    const { sprite, model, grid, hidden } = JSON.parse(decodeText(bytes)) as SavedActor;
    return {
      sprite: String(sprite),
      model: model && String(model),
      grid,
      hidden: hidden?.map(String),
    };
  } catch {
    return {};
  }
}

function withNewEffects(text: string, paths: string[]): string {
  return paths.reduce((result, path) => {
    const name = stemOf(path)
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/^[\d_]+|_$/g, '');
    return withEffect(result, name.toLowerCase() || 'custom', path);
  }, text);
}

/** Loads each sprite and model that the added files make. An image that is `inUse` is neither. */
async function sortArt(added: Files, within: Files, inUse: string[]) {
  const free = new Map(
    [...within].filter(([key]) => kindOf(key) !== 'image' || !inUse.includes(key)),
  );
  const sorted = await engine.sortInputs(free);
  const inputs = sorted.ok
    ? sorted.value.filter(({ files }) => files.some((key) => added.has(key)))
    : [];
  const read = new Set<string>();
  const found = { sprite: [] as string[], model: [] as string[], alien: [] as string[], read };
  // An image that came without its folder is known to be a texture only once its model is read.
  const isImage = ({ path }: Input) => kindOf(path) === 'image';
  for (const input of [...inputs.filter((each) => !isImage(each)), ...inputs.filter(isImage)]) {
    const { path, isModel } = input;
    if (isImage(input) && read.has(path)) {
      continue;
    }
    const loaded = await (isModel
      ? engine.loadModel(path, within)
      : engine.loadSprite(path, within));
    if (!loaded.ok) {
      return { ...found, problem: loaded.error };
    }
    found[isModel ? 'model' : 'sprite'].push(path);
    loaded.value.files.forEach(({ key }) => read.add(key));
  }
  for (const path of pathsOfKind(added, 'image', 'atlas').filter((key) => !read.has(key))) {
    const loaded = await engine.loadSprite(path, within);
    if (kindOf(path) === 'atlas' && added.size > 1) {
      found.alien.push(path);
    } else if (!loaded.ok) {
      return { ...found, problem: loaded.error };
    }
  }
  return { ...found, problem: sorted.ok ? undefined : sorted.error };
}

/** It leaves the engine with whatever it tried last, so call it through `withEngine`. */
export async function arrange(opened: Files, options: OpenOptions): Promise<Arrangement> {
  const state = getState();
  const current = projectOf(state);
  const [material, ...skipped] = pathsOfKind(opened, 'material');
  const isNew = material !== undefined;
  const slot = isNew ? undefined : options.slot;
  const keepsBoth = options.keepsBoth ?? slot !== undefined;
  const added = new Map(place(opened, material ?? '', current.files, keepsBoth));
  const saved = savedActor(added.get(actorFile));
  added.delete(actorFile);

  const project = { ...current, files: new Map([...current.files, ...added]) };
  if (isNew) {
    Object.assign(project, { name: stemOf(material), text: decodeText(opened.get(material)) });
  }
  const named = engine.outline(project.text).named.flatMap(({ path }) => {
    // A file that comes with the material goes before an older one that has its exact path.
    const key = (isNew ? findFile(added, path) : undefined) ?? findFile(project.files, path);
    const older = findFile(project.files, path);
    if (older !== undefined && older !== key && !added.has(older)) {
      project.files.delete(older);
    }
    return key ?? [];
  });
  const effects = isNew ? [] : pathsOfKind(added, 'effect').filter((key) => !named.includes(key));
  const [texture] = slot ? pathsOfKind(added, 'image') : [];
  if ((effects.length > 0 || texture !== undefined) && !state.readable) {
    throw new FileError(
      t('{name}: its text has an error. Correct that first.', { name: materialFile(current) }),
    );
  }
  project.text = withNewEffects(project.text, effects);
  if (slot && texture !== undefined) {
    project.text = setParam(project.text, slot, texture);
    named.push(texture);
  }

  // A descriptor is not cut against an older image that happens to have the name, unless that is
  // the one on show or the descriptor is a new version of its own.
  const artFiles = [state.spriteInfo, state.modelInfo].map((info) =>
    (info?.files ?? []).map(({ key }) => key).filter((key) => !isDemo(current.files.get(key))),
  );
  const companions = artFiles
    .filter((keys) => keys.length === 1 || added.has(keys[0] ?? ''))
    .flat();
  const within = new Map(
    [...project.files].filter(
      ([key]) => options.usesOlder || added.has(key) || companions.includes(key),
    ),
  );
  const pages = artFiles.flatMap((keys) => (keys.length > 1 ? keys : []));
  const found = await sortArt(added, within, [...named, ...pages]);
  const [sprite, model] = [saved.sprite ?? found.sprite[0], saved.model ?? found.model[0]];
  if (sprite !== undefined) {
    const grid = saved.grid ?? (sprite === current.sprite && !isNew ? current.grid : undefined);
    Object.assign(project, { sprite, grid });
  }
  if (model !== undefined) {
    Object.assign(project, { model, hidden: saved.hidden });
  }
  found.alien.forEach((key) => project.files.delete(key));

  const compiled = await engine.compile(project.text, materialFile(project), project.files);
  const wasBroken = state.problem !== undefined && project.text === current.text;
  const problem = found.problem ?? (compiled.ok || wasBroken ? undefined : compiled.error);
  const isReplaced = (key: string, bytes = current.files.get(key)) =>
    !isNew && bytes && !isDemo(bytes) && !sameBytes(bytes, added.get(key));
  return {
    project,
    isNew,
    art: sprite !== undefined ? 'sprite' : model !== undefined ? 'model' : undefined,
    replaced: [...added.keys()].filter((key) => isReplaced(key)),
    spare: [...found.sprite, ...found.model].filter((key) => key !== sprite && key !== model),
    reused: [...found.read].filter((key) => !added.has(key)),
    skipped,
    alien: found.alien,
    fault: problem && { problem, isInText: !found.problem },
  };
}

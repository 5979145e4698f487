// Projects in the browser. Text and view go to localStorage, which is written at once and so
// survives any reload. Other files are too large for it: they go to IndexedDB, each under an id of
// its own that the project's record names, so no record can meet the files of another.

import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import { findFile } from '../document/paths';
import { decodeText, kindOf, type Project, sameBytes } from '../document/project';
import type { Files } from '../engine/engine';
import { starterProject } from '../files/starter';
import { defaultSettings, engine, type Settings } from './store';

export interface Work {
  project: Project;
  settings: Settings;
}

export interface Stored {
  /** New with each change of the project, so that a tab can tell that another has made one. */
  revision: string;
  /** When that was, as `Date.now` gives it. */
  changed: number;
  project: Omit<Project, 'files'>;
  settings: Partial<Settings>;
  files: [path: string, content: { text: string } | { id: string }][];
}

const database = 'actorfx-editor-2';
const recordPrefix = `${database}:project:`;
const demoPrefix = 'demo:';

let opened: ReturnType<typeof createStore> | undefined;
const fileStore = () => (opened ??= createStore(database, 'files'));

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

const ids = new WeakMap(
  [...starterProject.files].map(([path, bytes]) => [bytes, demoPrefix + path]),
);

function idOf(bytes: Uint8Array): string {
  const id = ids.get(bytes) ?? newId();
  ids.set(bytes, id);
  return id;
}

export function readRecord(id: string): Stored | undefined {
  try {
    return (JSON.parse(localStorage.getItem(recordPrefix + id) ?? 'null') as Stored) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes it. Its files stay until the next `sweep`. */
export function writeRecord(id: string, record: Stored | undefined): void {
  if (record) {
    localStorage.setItem(recordPrefix + id, JSON.stringify(record));
  } else {
    localStorage.removeItem(recordPrefix + id);
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** The last changed comes first. */
export function listRecords(): (Stored & { id: string })[] {
  return storedKeys()
    .filter((key) => key.startsWith(recordPrefix))
    .flatMap((key) => {
      const id = key.slice(recordPrefix.length);
      const record = readRecord(id);
      return record ? [{ ...record, id }] : [];
    })
    .sort((a, b) => b.changed - a.changed);
}

export function recordOf({ project: { files, ...project }, settings }: Work): Stored {
  return {
    revision: newId(),
    changed: Date.now(),
    project,
    settings,
    files: [...files].map(([path, bytes]) => [
      path,
      kindOf(path) === 'effect' ? { text: decodeText(bytes) } : { id: idOf(bytes) },
    ]),
  };
}

export async function writeFiles(files: Files): Promise<void> {
  const present = new Set(await keys(fileStore()));
  const entries = [...files]
    .filter(([path]) => kindOf(path) !== 'effect')
    .map(([, bytes]): [string, Uint8Array] => [idOf(bytes), bytes])
    .filter(([id]) => !present.has(id) && !id.startsWith(demoPrefix));
  await setMany(entries, fileStore());
}

/** `lost` names the files that were not yet written when the page was closed. */
export async function workOf(record: Stored): Promise<Work & { lost: string[] }> {
  const wanted = record.files.map(([, content]) => ('id' in content ? content.id : ''));
  const found = await getMany<Uint8Array | undefined>(wanted, fileStore()).catch(() => []);
  const files = new Map<string, Uint8Array>();
  for (const [index, [path, content]] of record.files.entries()) {
    if ('text' in content) {
      files.set(path, new TextEncoder().encode(content.text));
      continue;
    }
    const bytes = found[index] ?? starterProject.files.get(content.id.slice(demoPrefix.length));
    if (bytes) {
      files.set(path, bytes);
      ids.set(bytes, content.id);
    }
  }
  return {
    project: { ...record.project, files },
    settings: { ...defaultSettings, ...record.settings },
    lost: record.files.map(([path]) => path).filter((path) => !files.has(path)),
  };
}

/** Frees the files that no project has any more. */
export async function sweep(): Promise<void> {
  const stored = await keys<string>(fileStore());
  const used = new Set(
    listRecords().flatMap(({ files }) => files.map(([, content]) => 'id' in content && content.id)),
  );
  await delMany(
    stored.filter((id) => !used.has(id)),
    fileStore(),
  );
}

const firstRelease = 'actorfx-editor-1';

/** Makes a project of the one piece of work that version 1.0 kept, and leaves that as it is. */
export async function adoptFirstRelease(): Promise<void> {
  const json = localStorage.getItem(firstRelease);
  const adoptedKey = `${database}:adopted`;
  if (json === null || json === localStorage.getItem(adoptedKey)) {
    return;
  }
  const { project, settings } = JSON.parse(json) as Pick<Stored, 'project' | 'settings'>;
  const kept = await get<Files>('files', createStore(firstRelease, 'files'));
  const files = new Map(kept ?? starterProject.files);
  for (const [path, demo] of starterProject.files) {
    if (sameBytes(demo, files.get(path))) {
      files.set(path, demo);
    }
  }
  // It knew files by name alone, so one could serve several paths.
  const paths = new Set(engine.outline(project.text).named.map(({ path }) => path));
  const keysOf = [...paths].map((path) => [path, findFile(files, path) ?? ''] as const);
  for (const [path, key] of keysOf) {
    const bytes = files.get(key);
    if (bytes && keysOf.filter(([, other]) => other === key).length > 1) {
      files.set(path, bytes);
    }
  }
  const work = { project: { ...project, files }, settings: { ...defaultSettings, ...settings } };
  const record = recordOf(work);
  await writeFiles(files);
  writeRecord(newId(), record);
  localStorage.setItem(adoptedKey, json);
}

import { baseName, findFile, freePath, samePath, tidyPath } from '../document/paths';
import { materialFile, type Project } from '../document/project';
import { setValue } from '../document/toml-edit';
import type { Outline } from '../engine/engine';

/** In a saved zip that holds the actor too: which file that is, and how it is cut. */
export const actorFile = 'actorfx-editor.json';
export type SavedActor = Pick<Project, 'sprite' | 'model' | 'grid' | 'hidden'>;

/** Absolute, above the material's folder, or in a form that an archive cannot hold. */
const leavesFolder = (path: string) => /^\/|^\w:|\\|(^|\/)\.\.(\/|$)/.test(path);

/** Where a file of the project lies in an archive, if no path in the text decides that. */
export const packedPath = (key: string) => key.replace(/^(\.\.\/)+/, '').replace(/^\w:\//, '');

/**
 * The material, the files that it names and those `also`, as a folder that works wherever it is
 * put. A named file from outside that folder is moved into it, and the text is changed to match.
 */
export function bundle(
  project: Project,
  named: Outline['named'],
  also: readonly string[] = [],
): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const pack = (wanted: string, bytes: Uint8Array) => {
    const rivals = [...files.keys()].filter((path) => files.get(path) !== bytes);
    const free = freePath(wanted, rivals);
    const path = [...files.keys()].find((other) => samePath(other, free)) ?? free;
    files.set(path, bytes);
    return path;
  };
  const packNamed = ({ path }: { path: string }, wanted: string) => {
    const bytes = project.files.get(findFile(project.files, path) ?? '');
    return bytes && pack(wanted, bytes);
  };
  let text = project.text;
  // Those that stay where they are go first, so that it is the others that give way.
  for (const file of named.filter(({ path }) => !leavesFolder(path))) {
    packNamed(file, tidyPath(file.path));
  }
  for (const [key, bytes] of [...project.files].filter(([key]) => also.includes(key))) {
    pack(packedPath(key), bytes);
  }
  for (const file of named.filter(({ path }) => leavesFolder(path))) {
    const path = packNamed(file, baseName(file.path));
    try {
      text = path === undefined ? text : setValue(text, file.at, path);
    } catch {
      // The text is not TOML. The editor finds the file by its name all the same.
    }
  }
  return new Map([[materialFile(project), new TextEncoder().encode(text)], ...files]);
}

// Paths as files name each other, and as the project keeps them: with "/", from the material.

import type { Files } from '../engine/engine';

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? '';
}

export function stemOf(path: string): string {
  return baseName(path).replace(/(\.fx)?\.\w+$/i, '');
}

/** Without `.`, and without `..` except at its start. */
export function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/).filter((part) => part !== '' && part !== '.')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') {
      parts.pop();
    } else {
      parts.push(part);
    }
  }
  return parts.join('/');
}

/** Files from Windows and macOS name each other in any case, and in either Unicode form. */
const plain = (path: string) => tidyPath(path).normalize().toLowerCase();

export const samePath = (a: string, b: string) => plain(a) === plain(b);
export const sameName = (a: string, b: string) => samePath(baseName(a), baseName(b));

/** `path` as seen from the folder of the file `from`. */
export function relativeTo(from: string, path: string): string {
  const [folders, parts] = [from.split('/').slice(0, -1), path.split('/')];
  const differs = folders.findIndex((folder, index) => folder !== parts[index]);
  const shared = differs < 0 ? folders.length : differs;
  return [...folders.slice(shared).map(() => '..'), ...parts.slice(shared)].join('/');
}

/**
 * The key that serves a path. A file that was dropped alone has lost its folders, so failing the
 * path itself, one that ends it will do, or that it ends. `fire/a.png` never serves `ice/a.png`.
 */
export function findFile(files: Files, path: string): string | undefined {
  if (files.has(path)) {
    return path;
  }
  const tail = (whole: string) => `/${plain(whole).replace(/^(\.\.\/)+/, '')}`;
  const keys = [...files.keys()].filter((key) => sameName(key, path));
  return (
    keys.find((key) => samePath(key, path)) ??
    keys
      .sort((a, b) => b.length - a.length)
      .find((key) => tail(path).endsWith(tail(key)) || tail(key).endsWith(tail(path)))
  );
}

/** `path`, or the first of `a-2.png`, `a-3.png`… that is not taken. */
export function freePath(path: string, taken: Iterable<string>): string {
  const others = [...taken];
  let candidate = path;
  for (let number = 2; others.some((other) => samePath(other, candidate)); ++number) {
    candidate = path.replace(/(\.\w+)?$/, `-${String(number)}$&`);
  }
  return candidate;
}

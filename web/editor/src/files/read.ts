import { unzipSync } from 'fflate';
import { baseName, freePath, tidyPath } from '../document/paths';
import { kindOf } from '../document/project';
import { t } from '../words';

/** A file that cannot be opened. The message names it, the cause and the cure. */
export class FileError extends Error {}

const mebibyte = 1024 * 1024;
const binaryLimit = 512 * mebibyte;
const textLimit = 64 * mebibyte;

function checkSize(name: string, size: number): void {
  const kind = kindOf(name);
  const limit =
    kind === 'material' || kind === 'effect' || kind === 'atlas' ? textLimit : binaryLimit;
  if (size > limit) {
    throw new FileError(
      t('{name}: it holds more than {size} MiB. Use a smaller file.', {
        name,
        size: limit / mebibyte,
      }),
    );
  }
}

/** What systems leave in folders and archives, such as the `._NAME` beside each file from macOS. */
const isLitter = (path: string) => /^(\.|thumbs\.db$|$)/i.test(baseName(path));

function unpack(name: string, archive: Uint8Array, unknown: string[]): [string, Uint8Array][] {
  let total = 0;
  try {
    const entries = unzipSync(archive, {
      filter(entry) {
        checkSize(entry.name, entry.originalSize);
        checkSize(name, (total += entry.originalSize));
        const isUsable = (kindOf(entry.name) ?? 'archive') !== 'archive';
        if (!isUsable && !isLitter(entry.name)) {
          unknown.push(entry.name);
        }
        return isUsable && !isLitter(entry.name);
      },
    });
    return Object.entries(entries);
  } catch (error) {
    throw error instanceof FileError
      ? error
      : new FileError(t('{name}: it is not a whole zip archive. Pack it again.', { name }));
  }
}

/** A file, and where it lay in what was chosen. */
export interface Incoming {
  file: File;
  path: string;
}

export const loose = (files: Iterable<File>): Incoming[] =>
  [...files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

const mostFiles = 2000;

/** The bytes of the files that the editor can use, by path. An archive gives those inside it. */
export async function readFiles(
  incoming: readonly Incoming[],
): Promise<{ files: Map<string, Uint8Array>; unknown: string[] }> {
  if (incoming.length > mostFiles) {
    throw new FileError(
      t('That is more than {count} files. Open fewer at once.', { count: mostFiles }),
    );
  }
  const files = new Map<string, Uint8Array>();
  const unknown = incoming
    .filter(({ path }) => !kindOf(path) && !isLitter(path))
    .map(({ path }) => tidyPath(path));
  for (const { file, path } of incoming.filter(({ path }) => kindOf(path) && !isLitter(path))) {
    const { name } = file;
    checkSize(name, file.size);
    const buffer = await file.arrayBuffer().catch(() => {
      throw new FileError(
        t('{name}: it cannot be read. Check that it is a file, and still there.', { name }),
      );
    });
    const bytes = new Uint8Array(buffer);
    const contents =
      kindOf(name) === 'archive' ? unpack(name, bytes, unknown) : [[path, bytes] as const];
    for (const [inner, content] of contents) {
      files.set(freePath(tidyPath(inner), files.keys()), content);
    }
  }
  if (files.size === 0) {
    throw new FileError(
      t(
        '{name}: the editor does not read this kind of file. Open an image, an atlas, a model (.glb, .gltf), a material (.fx.toml), an effect (.glsl), or a zip of those.',
        { name: incoming[0]?.file.name ?? '' },
      ),
    );
  }
  return { files, unknown };
}

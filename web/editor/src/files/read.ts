import { unzipSync } from 'fflate';
import { baseName, kindOf } from '../document/project';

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
      `${name}: it holds more than ${String(limit / mebibyte)} MiB. Use a smaller file.`,
    );
  }
}

/** macOS adds a `._NAME` beside each file of an archive. */
const isUsable = (path: string) => kindOf(path) !== undefined && !baseName(path).startsWith('._');

function unpack(name: string, archive: Uint8Array): [string, Uint8Array][] {
  let total = 0;
  try {
    const entries = unzipSync(archive, {
      filter(entry) {
        checkSize(entry.name, entry.originalSize);
        checkSize(name, (total += entry.originalSize));
        return isUsable(entry.name) && kindOf(entry.name) !== 'archive';
      },
    });
    return Object.entries(entries);
  } catch (error) {
    throw error instanceof FileError
      ? error
      : new FileError(`${name}: it is not a whole zip archive. Pack it again.`);
  }
}

/** The bytes of the files that the editor can use, by name. An archive gives those inside it. */
export async function readFiles(files: readonly File[]): Promise<Map<string, Uint8Array>> {
  const result = new Map<string, Uint8Array>();
  for (const file of files.filter(({ name }) => isUsable(name))) {
    checkSize(file.name, file.size);
    const buffer = await file.arrayBuffer().catch(() => {
      throw new FileError(
        `${file.name}: it cannot be read. Check that it is a file, and still there.`,
      );
    });
    const bytes = new Uint8Array(buffer);
    for (const [path, content] of kindOf(file.name) === 'archive'
      ? unpack(file.name, bytes)
      : [[file.name, bytes] as const]) {
      if (result.has(baseName(path))) {
        throw new FileError(
          `${path}: another of these files has the same name. Rename one of them.`,
        );
      }
      result.set(baseName(path), content);
    }
  }
  if (result.size === 0) {
    throw new FileError(
      `${files[0]?.name ?? 'The file'}: the editor does not read this kind of file. Open a PNG, JPEG or WebP image, ` +
        'an atlas (.json, .plist), a model (.glb, .gltf), a material (.fx.toml) or an effect (.glsl).',
    );
  }
  return result;
}

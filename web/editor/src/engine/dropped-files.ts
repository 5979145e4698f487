import { imageArguments, type Argument, type HostFiles } from '../../../src/bridge/module.js';
import type { Waiter } from '../../../src/bridge/waiting-files.js';
import { ActorfxError } from '../../../src/error.js';
import { decodeImage, type Image } from '../../../src/image.js';
import { findFile, samePath, tidyPath } from '../document/paths.js';
import { animatedType, decodeAnimation, xmlToJson } from './decoders.js';
import type { Files, FilesRead } from './engine.js';
import { withoutExif } from './exif.js';

const decoded = new WeakMap<Uint8Array, Image>();

/** As HostRequest in web/bindings/bridge/call.hpp. */
const requests = { list: 3, xml: 4 };

const absent = 'it is not in the editor';

/** The failure of a load that would go further with one of these files. */
export class MissingFile extends ActorfxError {
  constructor(
    { cause, file, line }: ActorfxError,
    readonly names: string[],
  ) {
    super(cause, 'Drop it in', file, line);
  }
}

/** Serves the editor's files to one attempt at loading, and notes which of them it read. */
export class DroppedFiles implements HostFiles {
  readonly read: FilesRead = [];
  private readonly missing: string[] = [];
  private embedded = 0;

  constructor(
    private readonly files: Files,
    private readonly wait: Waiter,
  ) {}

  text(path: string): Uint8Array {
    return this.find(path);
  }

  image(path: string): Image {
    const bytes = this.find(path);
    const image =
      decoded.get(bytes) ??
      this.wait(`image ${path}`, () => decodeImage(new Blob([withoutExif(bytes)]), path));
    decoded.set(bytes, image);
    return image;
  }

  decode(bytes: Uint8Array<ArrayBuffer>, name: string): Image {
    // Every attempt meets a model's images in the same order.
    return this.wait(`inside ${String(this.embedded++)}`, () =>
      decodeImage(new Blob([withoutExif(bytes)]), name),
    );
  }

  answer(request: number, path: string, bytes: Uint8Array): Argument[] {
    if (request === requests.xml) {
      return [xmlToJson(bytes)];
    }
    if (request === requests.list) {
      const inside = [...this.files.keys()].filter((key) => key.startsWith(path));
      if (inside.length === 0) {
        throw new ActorfxError(absent, '');
      }
      const names = new Set(inside.map((key) => key.slice(path.length).replace(/\/.*/, '/')));
      return [names.size, ...[...names].sort()];
    }
    const file = this.find(path);
    const type = animatedType(file);
    const { plays, frames } =
      type === undefined
        ? { plays: 0, frames: [{ image: this.image(path), seconds: 0 }] }
        : this.wait(`frames ${path}`, () => decodeAnimation(file, type));
    const each = frames.flatMap(({ image, seconds }) => [seconds, ...imageArguments(image)]);
    return [plays, frames.length, ...each];
  }

  /** The error of a failed load, as a MissingFile if that is what it is. */
  explain(error: unknown): unknown {
    return error instanceof ActorfxError && error.cause.includes(absent)
      ? new MissingFile(error, this.missing)
      : error;
  }

  private find(path: string): Uint8Array {
    const key = findFile(this.files, path);
    // One file without its folders cannot stand for both fire/noise.png and ice/noise.png.
    const isTaken = this.read.some((file) => file.key === key && !samePath(file.path, path));
    const isServed = key !== undefined && (samePath(key, path) || !isTaken);
    const bytes = isServed ? this.files.get(key) : undefined;
    if (key === undefined || bytes === undefined) {
      this.missing.push(tidyPath(path));
      throw new ActorfxError(absent, '');
    }
    if (!this.read.some((file) => file.path === path)) {
      this.read.push({ path, key });
    }
    return bytes;
  }
}

import type { HostFiles } from '../../../src/bridge/module.js';
import type { Waiter } from '../../../src/bridge/waiting-files.js';
import { ActorfxError } from '../../../src/error.js';
import { decodeImage, type Image } from '../../../src/image.js';
import type { Files, MaterialInfo } from './engine.js';
import { plistToJson } from './plist.js';

const decoded = new WeakMap<Uint8Array, Image>();

function lastPart(path: string): string {
  return path
    .replace(/^.*[/\\]/, '')
    .normalize()
    .toLowerCase();
}

/** Serves the editor's files to one attempt at loading, and notes which of them it read. */
export class DroppedFiles implements HostFiles {
  readonly read: MaterialInfo['files'] = [];
  private embedded = 0;

  constructor(
    private readonly files: Files,
    private readonly wait: Waiter,
  ) {}

  text(path: string): string | Uint8Array {
    const bytes = this.find(path);
    return /\.plist$/i.test(path) ? plistToJson(bytes) : bytes;
  }

  image(path: string): Image {
    const bytes = this.find(path);
    const image =
      decoded.get(bytes) ??
      this.wait(`image ${path}`, () => decodeImage(new Blob([bytes.slice()]), path));
    decoded.set(bytes, image);
    return image;
  }

  decode(bytes: Uint8Array<ArrayBuffer>, name: string): Image {
    // Every attempt meets a model's images in the same order.
    return this.wait(`inside ${String(this.embedded++)}`, () =>
      decodeImage(new Blob([bytes]), name),
    );
  }

  private find(path: string): Uint8Array {
    const key = this.files.has(path)
      ? path
      : [...this.files.keys()].find((known) => lastPart(known) === lastPart(path));
    const bytes = key === undefined ? undefined : this.files.get(key);
    if (key === undefined || bytes === undefined) {
      throw new ActorfxError('This file is not in the editor', 'Drop it in');
    }
    if (!this.read.some((file) => file.path === path)) {
      this.read.push({ path, key });
    }
    return bytes;
  }
}

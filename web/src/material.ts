import { withWaiting } from './bridge/waiting-files.js';
import type { ActorfxError } from './error.js';
import { decodeImage, readImage, type Image, type ImageSource } from './image.js';
import { call, fetchFile, Pointer } from './runtime.js';

/** Effects, their shared values and their clips. Immutable, and shared by worlds and devices. */
export class Material {
  /** @internal */
  constructor(
    /** @internal */
    readonly pointer: Pointer,
    /** The file name that it was given. */
    readonly name: string,
    /** Values that were clamped, and settings that will look wrong. */
    readonly warnings: readonly ActorfxError[],
  ) {}

  /** Lets go of it sooner than the garbage collector would. Its actors keep working. */
  dispose(): void {
    if (this.pointer.alive) {
      call('material_destroy', [this.pointer.take()]);
    }
  }
}

/**
 * How a material reaches the files that it names. Paths are already joined to the folder of the
 * file that names them. Throw if there is no such file.
 */
export interface FileReader {
  text(path: string): string;
  image(path: string): ImageSource;
}

/** Reads the text of a `.fx.toml` file, such as `use = ["hit", "die"]`. `name` is its path. */
export function parseMaterial(text: string, name = 'material', files?: FileReader): Material {
  const out = call(
    'material_parse',
    [text, name],
    files && {
      files: { text: (path) => files.text(path), image: (path) => readImage(files.image(path)) },
    },
  );
  const pointer = new Pointer('Material', out.number()).collectWith('material_destroy');
  return new Material(
    pointer,
    name,
    out.all(() => out.error()),
  );
}

/** Fetches an image and decodes it to the bytes that the command line sees. */
export async function loadImage(url: string | URL): Promise<Image> {
  return decodeImage(await (await fetchFile(url)).blob(), String(url));
}

/** Fetches a `.fx.toml` file and the files that it names. */
export async function loadMaterial(url: string | URL): Promise<Material> {
  const response = await fetchFile(url);
  const text = await response.text();
  const base = new URL(response.url);
  const name = base.protocol === 'data:' ? 'material' : fileNameOf(base);
  const locate = (path: string): URL =>
    new URL(path.split('/').map(encodeURIComponent).join('/'), base);
  return withWaiting((get) =>
    parseMaterial(text, name, {
      text: (path) => get(`text ${path}`, async () => (await fetchFile(locate(path))).text()),
      image: (path) => get(`image ${path}`, async () => loadImage(locate(path))),
    }),
  );
}

function fileNameOf(url: URL): string {
  const name = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

import type { Files, Grid } from '../engine/engine';

/** Everything that undo restores. */
export interface Project {
  /** The material's file name, without `.fx.toml`. */
  name: string;
  /** The material. Every control reads and writes this text. */
  text: string;
  files: Files;
  /** Keys of `files`. A sprite of numbered images is a pattern, such as `walk%d.png`. */
  sprite: string;
  model?: string | undefined;
  /** Parts of the model that are left out. */
  hidden?: string[] | undefined;
  /** How to cut the sprite, if it is a strip with no descriptor. */
  grid?: Grid | undefined;
}

export type FileKind = 'material' | 'effect' | 'image' | 'atlas' | 'model' | 'buffer' | 'archive';

const kindsByExtension = new Map<string, FileKind>([
  ['toml', 'material'],
  ['glsl', 'effect'],
  ['png', 'image'],
  ['jpg', 'image'],
  ['jpeg', 'image'],
  ['webp', 'image'],
  ['gif', 'image'],
  ['apng', 'image'],
  ['json', 'atlas'],
  ['xml', 'atlas'],
  ['atlas', 'atlas'],
  ['plist', 'atlas'],
  ['glb', 'model'],
  ['gltf', 'model'],
  ['bin', 'buffer'],
  ['zip', 'archive'],
]);

export const knownExtensions = [...kindsByExtension.keys(), 'txt'].map(
  (extension) => `.${extension}`,
);

export function kindOf(path: string): FileKind | undefined {
  const name = path.toLowerCase().replace(/\.atlas\.txt$/, '.atlas');
  return kindsByExtension.get(/\.(\w+)$/.exec(name)?.[1] ?? '');
}

export function pathsOfKind(files: Files, ...kinds: FileKind[]): string[] {
  return [...files.keys()].filter((path) => kinds.some((kind) => kind === kindOf(path)));
}

export function materialFile(project: Project): string {
  return `${project.name}.fx.toml`;
}

/** Drops a BOM, and turns CRLF into LF. */
export function decodeText(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

export function withTextFile(project: Project, path: string, text: string): Project {
  return { ...project, files: new Map(project.files).set(path, new TextEncoder().encode(text)) };
}

export function sameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, index) => byte === b[index]);
}

import { baseName, materialFile, type Project, sameName } from '../document/project';
import { entriesAt, readToml } from '../document/toml';
import { setValue } from '../document/toml-edit';
import type { MaterialInfo } from '../engine/engine';

/** Absolute, above the material's folder, or in a form that an archive cannot hold. */
const leavesFolder = (path: string) => /^\/|^\w:|\\|(^|\/)\.\.(\/|$)/.test(path);

/**
 * The material and the files that it reads, by path, as a folder that works wherever it is put.
 * A file from outside that folder is moved into it, and its path in the text is changed to match.
 */
export function bundle(project: Project, used: MaterialInfo['files']): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  let text = project.text;
  for (const [instance, params] of entriesAt(readToml(text), ['effects'])) {
    for (const [param, written] of entriesAt(params)) {
      if (typeof written !== 'string') {
        continue;
      }
      const bytes = project.files.get(
        used.find(({ path }) => sameName(path, written))?.key ?? '',
      );
      if (bytes) {
        const path = leavesFolder(written) ? baseName(written) : written;
        text = setValue(text, ['effects', instance, param], path);
        files.set(path.replace(/^(\.\/)+/, ''), bytes);
      }
    }
  }
  return new Map([[materialFile(project), new TextEncoder().encode(text)], ...files]);
}

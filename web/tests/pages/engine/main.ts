// Gives the tests, which run inside the page, the editor's engine without its user interface.

import { createEngine, type Files, type Outcome } from '../../../editor/src/engine';
import { loseAndRestore, readCanvas } from '../../support/in-page';

const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 320 });
document.body.append(canvas);
const engine = await createEngine(canvas);
const gl = canvas.getContext('webgl2') as WebGL2RenderingContext;

const globals = {
  engine,
  read: () => readCanvas(gl),
  loseAndRestore: (meanwhile: () => void) => loseAndRestore(gl, meanwhile),
  /** Files of the repository or of the site, as if dropped: by their names alone. */
  async drop(...paths: string[]): Promise<Files> {
    const files = new Map<string, Uint8Array>();
    for (const path of paths) {
      files.set(path.replace(/^.*\//, ''), new Uint8Array(await (await fetch(path)).arrayBuffer()));
    }
    return files;
  },
  value<T>(outcome: Outcome<T>): T {
    if (!outcome.ok) {
      throw new Error(outcome.error.message);
    }
    return outcome.value;
  },
};

declare global {
  const editor: typeof globals;
}
Object.assign(window, { editor: globals });
document.body.dataset.ready = '';

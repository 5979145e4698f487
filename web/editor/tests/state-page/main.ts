// Gives the tests the editor's state and commands, on the real engine and storage, with nothing drawn.

import { decodeText } from '../../src/document/project';
import { createEngine } from '../../src/engine';
import type { OpenOptions } from '../../src/files/arrange';
import { openFiles } from '../../src/files/open';
import * as save from '../../src/files/save';
import { starterProject } from '../../src/files/starter';
import * as actions from '../../src/state/actions';
import * as aim from '../../src/state/aim';
import * as clips from '../../src/state/clips';
import { useNotices } from '../../src/state/notices';
import * as preview from '../../src/state/preview';
import * as projects from '../../src/state/projects';
import * as roles from '../../src/state/roles';
import * as storage from '../../src/state/storage';
import * as store from '../../src/state/store';
import * as sync from '../../src/state/sync';
import * as transport from '../../src/state/transport';
import * as values from '../../src/state/values';

store.setEngine(await createEngine(document.createElement('canvas')));
await projects.resumeProject();
await sync.keepSynced();

const notices = () => useNotices.getState().notices;
const project = () => store.projectOf(store.getState());

/** Until the engine has the project, and the browser has stored it. */
async function rest(): Promise<void> {
  await sync.synced();
  while (projects.isUnkept()) {
    await new Promise((resolve) => setTimeout(resolve));
  }
}

const globals = {
  ...{ ...actions, ...aim, ...clips, ...preview, ...projects, ...roles, ...save },
  ...{ ...storage, ...store, ...transport, ...values },
  project,
  rest,
  textOf: (path: string) => decodeText(project().files.get(path)),
  said: () =>
    notices()
      .map(({ title, detail = '' }) => `${title}. ${detail}`)
      .join('\n'),
  async open(files: Record<string, string | number[]>, options?: OpenOptions): Promise<void> {
    const incoming = Object.entries(files).map(([path, content]) => ({
      path,
      file: new File([typeof content === 'string' ? content : Uint8Array.from(content)], path),
    }));
    await openFiles(incoming, options);
    await rest();
  },
  async write(text: string): Promise<void> {
    store.commit({ ...project(), text });
    await rest();
  },
  /** Presses a notice's button, and waits for the project that it brings. */
  async press(label: string): Promise<void> {
    const before = project();
    notices()
      .flatMap(({ actions = [] }) => actions)
      .find((action) => action.label === label)
      ?.run();
    do {
      await new Promise((resolve) => setTimeout(resolve));
      await rest();
    } while (project() === before);
  },
  async reset(): Promise<void> {
    store.commit(starterProject, { view: store.defaultSettings });
    useNotices.setState({ notices: [] });
    await rest();
  },
};

declare global {
  const ed: typeof globals;
}
Object.assign(window, { ed: globals });
document.body.dataset.ready = '';

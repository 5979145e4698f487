import { createRoot } from 'react-dom/client';
import { createEngine } from './engine';
import { starterProject } from './files/starter';
import { keepStored, restore } from './state/persist';
import { defaultSettings, start } from './state/store';
import { keepSynced } from './state/sync';
import './styles/index.css';
import { App } from './ui/App';
import logo from './ui/logo.svg';

// A link in the HTML would leave the icon as a second file.
document.head.append(Object.assign(document.createElement('link'), { rel: 'icon', href: logo }));

const root = createRoot(document.getElementById('root') ?? document.body);
try {
  const canvas = document.createElement('canvas');
  const [engine, { project, settings }] = await Promise.all([
    createEngine(canvas),
    restore(starterProject),
  ]);
  start(engine, project, { ...defaultSettings, ...settings });
  await keepSynced();
  keepStored();
  root.render(<App canvas={canvas} />);
} catch (error) {
  root.render(
    <div className="empty fatal" role="alert">
      <h1>The editor cannot start</h1>
      <p>{error instanceof Error ? error.message : String(error)}</p>
    </div>,
  );
}

import { createRoot } from 'react-dom/client';
import { createEngine } from './engine';
import { isUnkept, resumeProject } from './state/projects';
import { setEngine } from './state/store';
import { keepSynced } from './state/sync';
import './styles/index.css';
import { App } from './ui/App';
import logo from './ui/logo.svg';
import { t } from './words';

// A link in the HTML would leave the icon as a second file.
document.head.append(Object.assign(document.createElement('link'), { rel: 'icon', href: logo }));

const root = createRoot(document.getElementById('root') ?? document.body);
try {
  const canvas = document.createElement('canvas');
  setEngine(await createEngine(canvas));
  await resumeProject();
  await keepSynced();
  addEventListener('beforeunload', (event) => isUnkept() && event.preventDefault());
  root.render(<App canvas={canvas} />);
} catch (error) {
  root.render(
    <div className="empty fatal" role="alert">
      <h1>{t('The editor cannot start')}</h1>
      <p>{error instanceof Error ? error.message : String(error)}</p>
    </div>,
  );
}

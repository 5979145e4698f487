import { useEffect } from 'react';
import { I18nProvider } from 'react-aria-components';
import { configure, useEditor } from '../state/store';
import { t, useLanguage } from '../words';
import { CodePane } from './code/CodePane';
import { Splitter } from './controls/Splitter';
import { Dialogs } from './dialogs/Dialogs';
import { DropTarget } from './DropTarget';
import { Inspector } from './inspector/Inspector';
import { Library } from './library/Library';
import { Notices } from './Notices';
import { listenForShortcuts } from './shortcuts';
import { Timeline } from './timeline/Timeline';
import { TopBar } from './TopBar';
import { Viewport } from './viewport/Viewport';

function Code() {
  const { codeOpen, codeWidth } = useEditor((state) => state.settings);
  return (
    codeOpen && (
      <>
        <Splitter
          label={t('Width of the code')}
          axis="x"
          size={codeWidth}
          min={280}
          max={1100}
          onChange={(size) => configure({ codeWidth: size })}
        />
        <CodePane />
      </>
    )
  );
}

function TimelineSplitter() {
  const height = useEditor((state) => state.settings.timelineHeight);
  return (
    <Splitter
      label={t('Height of the timeline')}
      axis="y"
      size={height}
      min={140}
      max={600}
      onChange={(size) => configure({ timelineHeight: size })}
    />
  );
}

export function App({ canvas }: { canvas: HTMLCanvasElement }) {
  const language = useLanguage();
  useEffect(listenForShortcuts, []);
  useEffect(() => void (document.documentElement.lang = language), [language]);
  return (
    // The key has every word looked up again.
    <I18nProvider key={language} locale={language}>
      <div className="app">
        <TopBar />
        <Library />
        <main>
          <div className="upper">
            <Viewport canvas={canvas} />
            <Code />
            <DropTarget />
          </div>
          <TimelineSplitter />
          <Timeline />
        </main>
        <Inspector />
      </div>
      <Notices />
      <Dialogs />
    </I18nProvider>
  );
}

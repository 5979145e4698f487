import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react';
import { useMemo } from 'react';
import * as aria from 'react-aria-components';
import { decodeText, materialFile, pathsOfKind, withTextFile } from '../../document/project';
import type { Problem } from '../../engine/engine';
import { showCode, showProblem, tabOf } from '../../state/actions';
import { problemOf } from '../../state/preview';
import {
  commit,
  configure,
  getState,
  projectOf,
  setState,
  settle,
  useEditor,
} from '../../state/store';
import { t } from '../../words';
import { IconButton } from '../controls/basic';
import { CodeEditor } from './CodeEditor';
import { effectLanguage, materialLanguage } from './languages';

/** A pause in typing this long ends a step of undo. */
const pauseMilliseconds = 800;
const materialTab = ':material';

let pauseTimer: ReturnType<typeof setTimeout> | undefined;

function type(file: string | undefined, text: string): void {
  const project = projectOf(getState());
  commit(file === undefined ? { ...project, text } : withTextFile(project, file, text), {
    gesture: `typing ${file ?? ''}`,
  });
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(
    () => getState().history.gesture?.startsWith('typing') && settle(),
    pauseMilliseconds,
  );
}

function Status({ error, warning }: { error: Problem | undefined; warning: Problem | undefined }) {
  const shown = error ?? warning;
  return shown ? (
    <aria.Button
      className={error ? 'code-status callout error' : 'code-status callout warning'}
      onPress={() => showProblem(shown)}
    >
      {error ? <CircleAlert /> : <TriangleAlert />}
      <span>{shown.message}</span>
    </aria.Button>
  ) : (
    <p className="code-status callout">
      <CircleCheck />
      {t('No problems')}
      <span className="spacer" />
      <span className="faint">{t('Esc, then Tab, leaves the text')}</span>
    </p>
  );
}

export function CodePane() {
  const project = useEditor(projectOf);
  const width = useEditor((state) => state.settings.codeWidth);
  const file = useEditor(({ codeFile }) =>
    project.files.has(codeFile ?? '') ? codeFile : undefined,
  );
  const jump = useEditor((state) => state.codeJump);
  const problem = useEditor(problemOf);
  const allWarnings = useEditor((state) => state.info?.warnings);
  const name = file ?? materialFile(project);
  const warnings = useMemo(
    () => allWarnings?.filter((warning) => tabOf(project, warning) === name) ?? [],
    [allWarnings, name],
  );
  return (
    <section className="panel code" aria-label={t('Code')} style={{ width }}>
      <aria.Tabs
        className="tabs"
        selectedKey={file ?? materialTab}
        onSelectionChange={(key) => showCode(key === materialTab ? undefined : String(key))}
      >
        <header className="bar">
          <aria.TabList className="tab-list" aria-label={t('File')}>
            <aria.Tab id={materialTab}>{materialFile(project)}</aria.Tab>
            {pathsOfKind(project.files, 'effect').map((path) => (
              <aria.Tab key={path} id={path}>
                {path}
              </aria.Tab>
            ))}
          </aria.TabList>
          <IconButton
            icon={X}
            label={t('Hide the code')}
            keys="C"
            onPress={() => configure({ codeOpen: false })}
          />
        </header>
        <aria.TabPanel id={file ?? materialTab} className="code-panel">
          <CodeEditor
            key={name}
            label={name}
            language={file === undefined ? materialLanguage : effectLanguage}
            text={file === undefined ? project.text : decodeText(project.files.get(file))}
            error={problem && tabOf(project, problem) === name ? problem : undefined}
            warnings={warnings}
            jump={jump}
            onJumped={() => setState({ codeJump: undefined })}
            onChange={(text) => type(file, text)}
          />
        </aria.TabPanel>
      </aria.Tabs>
      <Status error={problem} warning={allWarnings?.[0]} />
    </section>
  );
}

import { Check, Copy, Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import * as aria from 'react-aria-components';
import { paramRef } from '../../document/material';
import { materialFile } from '../../document/project';
import { stringsAt } from '../../document/toml';
import type { Outcome, Output } from '../../engine/engine';
import { exportCocos, save } from '../../files/save';
import { type Host, hosts, snippet, type Usage } from '../../files/snippets';
import { targetOf } from '../../state/preview';
import { clipOf, engine, getState, projectOf, type State } from '../../state/store';
import { synced } from '../../state/sync';
import { instanceOf } from '../../state/values';
import { type Phrase, t } from '../../words';
import { Modal, optionOf, Segments } from '../controls/basic';

const webStep =
  'Install the npm package actorfx, and put the saved files where your game serves its assets.';
const firstSteps: Record<Host, Phrase> = {
  'C++':
    'Link actorfx::gl and actorfx::io, and put the saved files beside your game. The last lines run in every frame.',
  PixiJS: webStep,
  Phaser: webStep,
  'three.js': webStep,
  Cocos: 'Unpack the export into assets/fx, and add its component to the node.',
};

function usageOf(state: State, cocos: Outcome<Output> | undefined): Usage {
  const clip = clipOf(state);
  const listed = ['per_actor', 'in_world'].flatMap((list) => stringsAt(state.merged, [list]));
  const script = cocos?.ok
    ? cocos.value.files.find(({ path }) => /^[^/]+\.ts$/.test(path))
    : undefined;
  return {
    file: materialFile(projectOf(state)),
    clip: clip && {
      name: clip.name,
      ends: Number.isFinite(clip.loops),
      markers: [...new Set(clip.markers.map(({ name }) => name))],
    },
    otherClips: state.clips.filter((other) => other !== clip).map(({ name }) => name),
    settable: [...new Set(listed)].flatMap((name) => {
      const { instance, param } = paramRef(name);
      const numbers = instanceOf(state, instance)?.settings[param]?.numbers;
      return numbers ? [{ name, numbers }] : [];
    }),
    component: script?.path.replace(/\.ts$/, '') ?? '',
  };
}

let lastHost: Host = 'C++';

export function GameDialog({ onClose }: { onClose: () => void }) {
  const [state] = useState(getState);
  const [host, setHost] = useState(lastHost);
  const [copied, setCopied] = useState<string>();
  // The component's name is the export's to choose.
  const [cocos, setCocos] = useState<Outcome<Output>>();
  useEffect(() => {
    lastHost = host;
    if (host === 'Cocos') {
      void synced().then(async () => setCocos(await engine.exportCocos(targetOf(state))));
    }
  }, [host]);
  const problem =
    state.problem ?? (host === 'Cocos' && cocos?.ok === false ? cocos.error : undefined);
  const code = problem || (host === 'Cocos' && !cocos) ? '' : snippet(host, usageOf(state, cocos));
  return (
    <Modal title={t('Use in my game')} isWide onClose={onClose}>
      <Segments
        label={t('Engine')}
        value={host}
        options={hosts.map(optionOf)}
        onChange={(id) => setHost(id as Host)}
      />
      <p className="hint">{t(firstSteps[host])}</p>
      {problem ? (
        <p className="callout error">{problem.message}</p>
      ) : (
        <textarea
          className="snippet mono"
          aria-label={t('Lines to paste')}
          readOnly
          wrap="off"
          value={code}
        />
      )}
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          {t('Close')}
        </aria.Button>
        <aria.Button
          className="button"
          onPress={() => void (host === 'Cocos' ? exportCocos(targetOf(state)) : save())}
        >
          <Download />
          {host === 'Cocos' ? t('Export') : t('Save')}
        </aria.Button>
        <aria.Button
          className="button primary"
          isDisabled={code === ''}
          onPress={() => void navigator.clipboard.writeText(code).then(() => setCopied(code))}
        >
          {copied === code ? <Check /> : <Copy />}
          {copied === code ? t('Copied') : t('Copy')}
        </aria.Button>
      </div>
    </Modal>
  );
}

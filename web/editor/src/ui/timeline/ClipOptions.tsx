import { Copy, SlidersHorizontal, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import { type Clip, setClipOption } from '../../document/material';
import type { Toml } from '../../document/toml';
import { longestClip } from '../../document/track';
import { deleteClip, duplicateClip, nameClip } from '../../state/clips';
import { edit, merge, useEditor } from '../../state/store';
import { t } from '../../words';
import { Field, Flyout, IconButton, SwitchRow } from '../controls/basic';
import { NameInput } from '../controls/Entry';
import { NumberInput } from '../controls/number';

const mostLoops = 10_000;

export function ClipOptions({ clip }: { clip: Clip }) {
  const info = useEditor((state) => state.info?.clips.find(({ name }) => name === clip.name));
  const write = (option: string, value: Toml | undefined) =>
    edit((text) => setClipOption(text, merge, clip.name, option, value));
  const set = (option: string, value: Toml | false) => write(option, value || undefined);
  const isEndless = clip.loops === Infinity;
  return (
    <Flyout
      trigger={<IconButton icon={SlidersHorizontal} label={t('Clip options')} />}
      title={t('Clip options')}
      placement="top end"
    >
      <Field label={t('Name')}>
        <NameInput
          label={t('Clip name')}
          value={clip.name}
          onCommit={(name) => nameClip(clip.name, name)}
        />
      </Field>
      <Field label={t('Min. length')}>
        <NumberInput
          label={t('Least length in seconds')}
          value={clip.duration}
          min={0}
          max={longestClip}
          onChange={(seconds) => set('duration', seconds)}
        />
      </Field>
      {!isEndless && (
        <Field label={t('Loops')}>
          <NumberInput
            label={t('Loops')}
            value={clip.loops}
            min={1}
            max={mostLoops}
            isWhole
            onChange={(loops) => set('loops', loops > 1 && loops)}
          />
        </Field>
      )}
      <SwitchRow
        label={t('Loop forever')}
        value={isEndless}
        onChange={(on) => set('loops', on && 'forever')}
      />
      <SwitchRow
        label={t('Yoyo: there and back')}
        value={clip.yoyo}
        onChange={(on) => set('yoyo', on)}
      />
      <SwitchRow
        label={t('Hold its last values')}
        value={clip.hold}
        onChange={(on) => set('hold', on)}
      />
      <SwitchRow
        label={t('Ignore a replay while it runs')}
        value={clip.ignoresRetrigger}
        onChange={(on) => set('retrigger', on && 'ignore')}
      />
      <SwitchRow
        label={t('Run through pause and hit-stop')}
        value={clip.realClock}
        onChange={(on) => set('clock', on && 'real')}
      />
      <SwitchRow
        label={t('A death: it hides the actor')}
        value={info?.hides ?? false}
        onChange={(on) => write('hides', on)}
      />
      <SwitchRow
        label={t('An arrival: it undoes deaths')}
        value={info?.reveals ?? false}
        onChange={(on) => set('reveals', on)}
      />
      <div className="actions">
        <aria.Button className="button" slot="close" onPress={() => duplicateClip(clip.name)}>
          <Copy />
          {t('Duplicate')}
        </aria.Button>
        <aria.Button className="button" slot="close" onPress={() => deleteClip(clip.name)}>
          <Trash2 />
          {t('Delete')}
        </aria.Button>
      </div>
    </Flyout>
  );
}

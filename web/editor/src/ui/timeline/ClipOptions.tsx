import { Copy, SlidersHorizontal, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import {
  type Clip,
  copyClip,
  freeName,
  removeClip,
  renameClip,
  setClipOption,
} from '../../document/material';
import type { Toml } from '../../document/toml';
import { longestClip } from '../../document/track';
import { configure, edit, getState, presets } from '../../state/store';
import { playClip } from '../../state/transport';
import { Field, Flyout, IconButton, NameInput, Toggle, type ToggleProps } from '../controls/basic';
import { NumberInput } from '../controls/number';

const mostLoops = 10_000;

const unusedName = (name: string) =>
  freeName(
    name,
    getState().clips.map((clip) => clip.name),
  );

function Option({ label, value, onChange }: ToggleProps) {
  return (
    <div className="switch-row">
      <span aria-hidden>{label}</span>
      <Toggle label={label} value={value} onChange={onChange} />
    </div>
  );
}

export function ClipOptions({ clip }: { clip: Clip }) {
  const set = (option: string, value: Toml | false) =>
    edit((text) => setClipOption(text, presets, clip.name, option, value || undefined));
  const rename = (wanted: string) => {
    const name = unusedName(wanted);
    edit((text) => renameClip(text, presets, clip.name, name));
    configure({ clip: name });
  };
  const duplicate = () => {
    const name = unusedName(clip.name);
    edit((text) => copyClip(text, presets, clip.name, name));
    playClip(name);
  };
  const isEndless = clip.loops === Infinity;
  return (
    <Flyout
      trigger={<IconButton icon={SlidersHorizontal} label="Clip options" />}
      title="Clip options"
      placement="top end"
    >
      <Field label="Name">
        <NameInput label="Clip name" value={clip.name} onCommit={rename} />
      </Field>
      <Field label="Min. length">
        <NumberInput
          label="Least length in seconds"
          value={clip.duration}
          min={0}
          max={longestClip}
          onChange={(seconds) => set('duration', seconds)}
        />
      </Field>
      {!isEndless && (
        <Field label="Loops">
          <NumberInput
            label="Loops"
            value={clip.loops}
            min={1}
            max={mostLoops}
            isWhole
            onChange={(loops) => set('loops', loops > 1 && loops)}
          />
        </Field>
      )}
      <Option
        label="Loop forever"
        value={isEndless}
        onChange={(on) => set('loops', on && 'forever')}
      />
      <Option label="Yoyo: there and back" value={clip.yoyo} onChange={(on) => set('yoyo', on)} />
      <Option label="Hold its last values" value={clip.hold} onChange={(on) => set('hold', on)} />
      <Option
        label="Ignore a replay while it runs"
        value={clip.ignoresRetrigger}
        onChange={(on) => set('retrigger', on && 'ignore')}
      />
      <Option
        label="Run through pause and hit-stop"
        value={clip.realClock}
        onChange={(on) => set('clock', on && 'real')}
      />
      <div className="actions">
        <aria.Button className="button" slot="close" onPress={duplicate}>
          <Copy />
          Duplicate
        </aria.Button>
        <aria.Button
          className="button"
          slot="close"
          onPress={() => edit((text) => removeClip(text, presets, clip.name))}
        >
          <Trash2 />
          Delete
        </aria.Button>
      </div>
    </Flyout>
  );
}

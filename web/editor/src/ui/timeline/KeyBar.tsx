import { Plus, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import type { Clip } from '../../document/material';
import { changeKey, type Key, longestClip, moveKey } from '../../document/track';
import { addTrack, paramInfoOf, removeKey, setKeys, trackOf } from '../../state/actions';
import { useEditor } from '../../state/store';
import { seek } from '../../state/transport';
import { Command, Commands, Field, IconButton } from '../controls/basic';
import { NumberInput } from '../controls/number';
import { ValueInput } from '../controls/ValueInput';
import { titleOf } from '../words';
import { EasePicker } from './curves';

function AddTrack({ clip }: { clip: Clip | undefined }) {
  const instances = useEditor((state) => state.info?.instances);
  const trigger = (
    <aria.Button className="button quiet" isDisabled={!instances?.length}>
      <Plus />
      Add track
    </aria.Button>
  );
  return (
    <Commands trigger={trigger} placement="top start">
      {instances?.map(({ name, effect }) => (
        <aria.MenuSection key={name}>
          <aria.Header className="caption">{titleOf(name)}</aria.Header>
          {effect.params
            .filter((param) => param.animatable)
            .map((param) => {
              const target = { instance: name, param: param.name };
              return (
                <Command
                  key={param.name}
                  label={titleOf(param.name)}
                  isDisabled={!!trackOf(clip, target)}
                  onAction={() => addTrack(target, param)}
                />
              );
            })}
        </aria.MenuSection>
      ))}
    </Commands>
  );
}

function SelectedKey({ clip }: { clip: Clip | undefined }) {
  const selected = useEditor((state) => state.selectedKey);
  const param = useEditor((state) => selected && paramInfoOf(state, selected));
  const track = selected && trackOf(clip, selected);
  const key = selected && track?.keys[selected.index];
  if (!selected || !param || !track || !key) {
    return (
      <p className="hint ellipsis">
        Click a key to edit it, or drag it. Double-click a track to add one.
      </p>
    );
  }
  const { index } = selected;
  const update = (keys: Key[], gesture?: string) => {
    setKeys(track, keys, gesture);
    seek(keys[index]?.time ?? 0);
  };
  return (
    <>
      <Field label="Time">
        <NumberInput
          label="Key time"
          value={key.time}
          min={0}
          max={longestClip}
          onChange={(time) => update(moveKey(track.keys, index, time))}
        />
      </Field>
      <Field label="Value">
        <ValueInput
          label="Key value"
          param={param}
          value={key.value}
          isCompact
          onChange={(value, gesture) => update(changeKey(track.keys, index, { value }), gesture)}
        />
      </Field>
      <Field label="Ease">
        <EasePicker
          value={key.ease}
          isDisabled={index === 0}
          onChange={(ease) => setKeys(track, changeKey(track.keys, index, { ease }))}
        />
      </Field>
      <IconButton
        icon={Trash2}
        label="Remove this key"
        keys="Delete"
        onPress={() => removeKey(track, index)}
      />
    </>
  );
}

export function KeyBar({ clip }: { clip: Clip | undefined }) {
  return (
    <footer className="key-bar">
      <div className="track-name">
        <AddTrack clip={clip} />
      </div>
      <SelectedKey clip={clip} />
    </footer>
  );
}

import { Plus, Trash2 } from 'lucide-react';
import * as aria from 'react-aria-components';
import type { Clip, Marker } from '../../document/material';
import { changeKey, type Key, longestClip, moveKey, roomOfKey } from '../../document/track';
import { setMarker } from '../../state/clips';
import { useEditor } from '../../state/store';
import { seek } from '../../state/transport';
import { addTrack, paramInfoOf, removeKey, setKeys, trackOf } from '../../state/values';
import { t, titleOf } from '../../words';
import { Command, Commands, Field, IconButton } from '../controls/basic';
import { NameInput } from '../controls/Entry';
import { NumberInput } from '../controls/number';
import { ValueInput } from '../controls/ValueInput';
import { EasePicker } from './curves';

function AddTrack({ clip }: { clip: Clip | undefined }) {
  const instances = useEditor((state) => state.info?.instances);
  const trigger = (
    <aria.Button className="button quiet" isDisabled={!instances?.length}>
      <Plus />
      {t('Add track')}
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
        {t('Click a key to edit it, or drag it. Double-click a track to add one.')}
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
      <Field label={t('Time')}>
        <NumberInput
          label={t('Key time')}
          value={key.time}
          {...roomOfKey(track.keys, index)}
          onChange={(time) => update(moveKey(track.keys, index, time))}
        />
      </Field>
      <Field label={t('Value')}>
        <ValueInput
          label={t('Key value')}
          param={param}
          value={key.value}
          isCompact
          onChange={(value, gesture) => update(changeKey(track.keys, index, { value }), gesture)}
        />
      </Field>
      <Field label={t('Ease')}>
        <EasePicker
          value={key.ease}
          isDisabled={index === 0}
          onChange={(ease) => setKeys(track, changeKey(track.keys, index, { ease }))}
        />
      </Field>
      <IconButton
        icon={Trash2}
        label={t('Remove this key')}
        keys="Delete"
        onPress={() => removeKey(track, index)}
      />
    </>
  );
}

function SelectedMarker({ clip, index, marker }: { clip: Clip; index: number; marker: Marker }) {
  return (
    <>
      <Field label={t('Time')}>
        <NumberInput
          label={t('Marker time')}
          value={marker.time}
          min={0}
          max={longestClip}
          onChange={(time) => setMarker(clip, index, { ...marker, time })}
        />
      </Field>
      <Field label={t('Name')}>
        <NameInput
          label={t('Marker name')}
          value={marker.name}
          onCommit={(name) => setMarker(clip, index, { ...marker, name })}
        />
      </Field>
      <IconButton
        icon={Trash2}
        label={t('Remove this marker')}
        keys="Delete"
        onPress={() => setMarker(clip, index, undefined)}
      />
    </>
  );
}

export function KeyBar({ clip }: { clip: Clip | undefined }) {
  const index = useEditor((state) => state.selectedMarker) ?? -1;
  const marker = clip?.markers[index];
  return (
    <footer className="key-bar">
      <div className="track-name">
        <AddTrack clip={clip} />
      </div>
      {marker ? (
        <SelectedMarker clip={clip} index={index} marker={marker} />
      ) : (
        <SelectedKey clip={clip} />
      )}
    </footer>
  );
}

import { useState } from 'react';
import { exportSheet } from '../../files/save';
import { subjectOf } from '../../state/preview';
import { getState, projectOf } from '../../state/store';
import { t } from '../../words';
import { Choice, Field, Modal, optionOf } from '../controls/basic';
import { ActorField, BakeActions, firstTarget, frameRates, NumberField, scales } from './baking';

export function SheetDialog({ onClose }: { onClose: () => void }) {
  const [state] = useState(getState);
  const { name } = projectOf(state);
  const [clip, setClip] = useState(subjectOf(state).clip);
  const [target, setTarget] = useState(firstTarget(state));
  const [fps, setFps] = useState(30);
  const [scale, setScale] = useState(1);
  const bake = async () => {
    const sheetName = clip === undefined ? name : `${name}-${clip.replace(/[/\\]/g, '_')}`;
    await exportSheet({ ...subjectOf(state, target), clip, name: sheetName, target, fps, scale });
    onClose();
  };
  return (
    <Modal title={t('Export a sprite sheet')} onClose={onClose}>
      <p className="hint">{t('The clip, baked into a PNG with its JSON.')}</p>
      <ActorField value={target} onChange={setTarget} />
      {clip !== undefined && (
        <Field label={t('Clip')}>
          <Choice
            label={t('Clip')}
            value={clip}
            options={state.clips.map((each) => optionOf(each.name))}
            onChange={setClip}
          />
        </Field>
      )}
      <NumberField label={t('Frame rate')} value={fps} {...frameRates} onChange={setFps} />
      <NumberField label={t('Scale')} value={scale} {...scales} onChange={setScale} />
      <BakeActions bake={bake} />
    </Modal>
  );
}

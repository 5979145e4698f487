import { useState } from 'react';
import * as aria from 'react-aria-components';
import { exportSheet } from '../../files/save';
import { subjectOf, targetOf } from '../../state/preview';
import { getState, projectOf } from '../../state/store';
import { t } from '../../words';
import { Choice, Field, Modal, optionOf } from '../controls/basic';
import { NumberSlider } from '../controls/number';

export function SheetDialog({ onClose }: { onClose: () => void }) {
  const [state] = useState(getState);
  const { name, sprite, model } = projectOf(state);
  const [clip, setClip] = useState(subjectOf(state).clip);
  const [target, setTarget] = useState(model === undefined ? 'sprite' : targetOf(state));
  const [fps, setFps] = useState(30);
  const [scale, setScale] = useState(1);
  const [isBaking, setBaking] = useState(false);
  const bake = async () => {
    setBaking(true);
    // Lets the button show that it is busy before baking takes the thread.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const sheetName = clip === undefined ? name : `${name}-${clip.replace(/[/\\]/g, '_')}`;
    await exportSheet({ ...subjectOf(state, target), clip, name: sheetName, target, fps, scale });
    onClose();
  };
  return (
    <Modal title={t('Export a sprite sheet')} onClose={onClose}>
      <p className="hint">
        {t('Bakes clips into one PNG with its descriptor, for engines that run no shaders.')}
      </p>
      <Field label={t('Actor')}>
        <Choice
          label={t('Actor')}
          value={target}
          options={[
            { id: 'sprite', label: sprite },
            ...(model === undefined ? [] : [{ id: 'mesh', label: model }]),
          ]}
          onChange={(id) => setTarget(id === 'mesh' ? 'mesh' : 'sprite')}
        />
      </Field>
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
      <Field label={t('Frame rate')}>
        <NumberSlider
          label={t('Frame rate')}
          value={fps}
          min={1}
          max={60}
          isWhole
          onChange={setFps}
        />
      </Field>
      <Field label={t('Scale')}>
        <NumberSlider
          label={t('Scale')}
          value={scale}
          min={1}
          max={8}
          isWhole
          onChange={setScale}
        />
      </Field>
      <div className="actions">
        <aria.Button className="button quiet" slot="close">
          {t('Cancel')}
        </aria.Button>
        <aria.Button
          className="button primary"
          autoFocus
          isPending={isBaking}
          onPress={() => void bake()}
        >
          {isBaking ? t('Baking…') : t('Download')}
        </aria.Button>
      </div>
    </Modal>
  );
}

// What the two dialogs that bake have in common.

import { useState } from 'react';
import * as aria from 'react-aria-components';
import type { Target } from '../../engine/engine';
import { targetOf } from '../../state/preview';
import { projectOf, type State, useEditor } from '../../state/store';
import { t } from '../../words';
import { Choice, Field } from '../controls/basic';
import { type NumberProps, NumberSlider } from '../controls/number';

export const firstTarget = (state: State): Target =>
  projectOf(state).model === undefined ? 'sprite' : targetOf(state);

export function ActorField({ value, onChange }: { value: Target; onChange: (to: Target) => void }) {
  const { sprite, model } = useEditor(projectOf);
  return (
    <Field label={t('Actor')}>
      <Choice
        label={t('Actor')}
        value={value}
        options={[
          { id: 'sprite', label: sprite },
          ...(model === undefined ? [] : [{ id: 'mesh', label: model }]),
        ]}
        onChange={(id) => onChange(id === 'mesh' ? 'mesh' : 'sprite')}
      />
    </Field>
  );
}

export function NumberField(props: NumberProps) {
  return (
    <Field label={props.label}>
      <NumberSlider {...props} typical={1} />
    </Field>
  );
}

export const frameRates = { min: 1, max: 60, isWhole: true };
export const scales = { min: 0.1, max: 8 };

export function BakeActions({ bake }: { bake: () => Promise<void> }) {
  const [isBaking, setBaking] = useState(false);
  const run = async () => {
    setBaking(true);
    // Lets the button show that it is busy before baking takes the thread.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await bake().finally(() => setBaking(false));
  };
  return (
    <div className="actions">
      <aria.Button className="button quiet" slot="close">
        {t('Cancel')}
      </aria.Button>
      <aria.Button
        className="button primary"
        autoFocus
        isPending={isBaking}
        onPress={() => void run()}
      >
        {isBaking ? t('Baking…') : t('Download')}
      </aria.Button>
    </div>
  );
}

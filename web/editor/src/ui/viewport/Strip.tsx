import { Columns3 } from 'lucide-react';
import { useState } from 'react';
import * as aria from 'react-aria-components';
import type { Grid } from '../../engine/engine';
import { canBeCut, setGrid } from '../../state/actions';
import { getState, projectOf, useEditor } from '../../state/store';
import { t, titleOf } from '../../words';
import { Field, Flyout, IconButton } from '../controls/basic';
import { NumberInput } from '../controls/number';

const longestSide = 16_384;

function GridForm() {
  const grid = useEditor((state) => projectOf(state).grid);
  const [size, setSize] = useState<Grid>(() => {
    const { width = 1, height = 1 } = getState().spriteInfo?.frames[0] ?? {};
    return grid ?? { width: Math.min(width, height), height: Math.min(width, height) };
  });
  return (
    <>
      <p className="hint">
        {t(
          'For a strip or grid of frames with no descriptor. Give the size of one frame, in pixels.',
        )}
      </p>
      {(['width', 'height', 'margin', 'spacing'] as const).map((side) => (
        <Field key={side} label={titleOf(side)}>
          <NumberInput
            label={titleOf(side)}
            value={size[side] ?? 0}
            min={side === 'width' || side === 'height' ? 1 : 0}
            max={longestSide}
            isWhole
            onChange={(pixels) => setSize({ ...size, [side]: pixels })}
          />
        </Field>
      ))}
      <div className="actions">
        <aria.Button
          className="button"
          slot="close"
          isDisabled={!grid}
          onPress={() => void setGrid(undefined)}
        >
          {t('Whole image')}
        </aria.Button>
        <aria.Button className="button primary" slot="close" onPress={() => void setGrid(size)}>
          {t('Cut')}
        </aria.Button>
      </div>
    </>
  );
}

export function Strip() {
  const isImage = useEditor((state) => canBeCut(projectOf(state)));
  return (
    isImage && (
      <Flyout
        trigger={<IconButton icon={Columns3} label={t('Cut into frames')} />}
        title={t('Cut into frames')}
        placement="bottom start"
      >
        <GridForm />
      </Flyout>
    )
  );
}

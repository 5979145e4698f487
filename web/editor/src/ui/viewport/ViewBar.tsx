import { Box, Eye, Film, Image, Shapes, SunMoon, UserRound, Users } from 'lucide-react';
import * as aria from 'react-aria-components';
import { hexOf } from '../../document/color';
import type { Shape } from '../../engine/engine';
import { setMode } from '../../state/actions';
import { subjectOf } from '../../state/preview';
import { configure, projectOf, type Settings, useEditor } from '../../state/store';
import { Choice, Flyout, IconButton, optionOf, Segments } from '../controls/basic';
import { ColorEditor } from '../controls/color';
import { counted, titleOf } from '../words';
import { Strip } from './Strip';

const modes = [
  { id: 'sprite', label: 'Sprite', icon: Image },
  { id: 'stage', label: '3D', icon: Box },
  { id: 'crowd', label: 'Crowd', icon: Users },
];
const shapes: Shape[] = ['torus', 'sphere', 'cube', 'cylinder', 'plane'];
const crowdSizes = [100, 1000, 10_000].map((size) => ({
  id: String(size),
  label: counted(size, 'actor'),
}));
const backgrounds = ['studio', 'checker', 'light', 'black', 'white'];

/** A background is one of the named ones, which the style sheet draws, or a colour. */
export function backdropOf(background: string) {
  return backgrounds.includes(background)
    ? { 'data-backdrop': background }
    : { style: { background } };
}

function Background() {
  const background = useEditor((state) => state.settings.background);
  return (
    <Flyout
      trigger={<IconButton icon={SunMoon} label="Background" />}
      title="Background"
      placement="bottom end"
    >
      <aria.RadioGroup
        className="tiles"
        aria-label="Background"
        orientation="horizontal"
        value={background}
        onChange={(id) => configure({ background: id })}
      >
        {backgrounds.map((id) => (
          <aria.Radio key={id} value={id} className="tile">
            <span className="swatch" {...backdropOf(id)} />
            {titleOf(id)}
          </aria.Radio>
        ))}
      </aria.RadioGroup>
      <ColorEditor
        isPlain
        value={background.startsWith('#') ? background : '#3d6b8c'}
        onChange={(color) => configure({ background: hexOf(color) })}
      />
    </Flyout>
  );
}

/** The choices that the sprite or the model offers, laid over the picture's corner. */
export function SubjectBar() {
  const { mode, shape, crowdSize } = useEditor((state) => state.settings);
  const model = useEditor((state) => projectOf(state).model);
  const frames = useEditor((state) => state.spriteInfo?.frames) ?? [];
  const animations =
    useEditor(
      (state) =>
        (mode === 'stage' ? (shape ? undefined : state.modelInfo) : state.spriteInfo)?.animations,
    ) ?? [];
  const animation = useEditor((state) => subjectOf(state).animation);
  const frame = useEditor((state) => subjectOf(state).frame);
  return (
    <div className="overlay top">
      {mode === 'stage' && (
        <Choice
          icon={Shapes}
          label="Model"
          value={shape ?? (model === undefined ? 'torus' : '')}
          options={[
            ...(model === undefined ? [] : [{ id: '', label: model }]),
            ...shapes.map((id) => ({ id, label: titleOf(id) })),
          ]}
          onChange={(id) => configure({ shape: shapes.find((name) => name === id) })}
        />
      )}
      {mode === 'sprite' && <Strip />}
      {mode === 'crowd' && (
        <Choice
          icon={Users}
          label="Crowd size"
          value={String(crowdSize)}
          options={crowdSizes}
          onChange={(id) => configure({ crowdSize: Number(id) })}
        />
      )}
      {animations.length > 0 && (
        <Choice
          icon={Film}
          label="Animation"
          value={animation ?? ''}
          options={[
            { id: '', label: 'No animation' },
            ...animations.map(({ name }) => optionOf(name)),
          ]}
          onChange={(id) =>
            configure(mode === 'stage' ? { modelAnimation: id } : { spriteAnimation: id })
          }
        />
      )}
      {mode !== 'stage' && animation === undefined && frames.length > 1 && (
        <Choice
          icon={Image}
          label="Frame"
          value={frame ?? frames[0]?.name ?? ''}
          options={[...new Set(frames.map(({ name }) => name))].map(optionOf)}
          onChange={(id) => configure({ frame: id })}
        />
      )}
    </div>
  );
}

export function ViewBar() {
  const { mode, view, bystander } = useEditor((state) => state.settings);
  const views = useEditor((state) => state.info?.views) ?? [];
  return (
    <header className="bar">
      <Segments
        label="Preview"
        value={mode}
        options={modes}
        onChange={(id) => setMode(id as Settings['mode'])}
      />
      <span className="spacer" />
      <Choice
        icon={Eye}
        label="View"
        value={views.find((name) => name === view) ?? ''}
        options={[
          { id: '', label: 'Result' },
          ...views.map((id) => ({ id, label: id === 'uv' ? 'UV' : titleOf(id) })),
        ]}
        onChange={(id) => configure({ view: id })}
      />
      <IconButton
        icon={UserRound}
        label="Bystander: an idle actor with the same material"
        keys="B"
        isSelected={bystander}
        isDisabled={mode === 'crowd'}
        onPress={() => configure({ bystander: !bystander })}
      />
      <Background />
    </header>
  );
}

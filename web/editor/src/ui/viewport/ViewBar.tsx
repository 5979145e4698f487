import {
  Blend,
  Box,
  Check,
  Eye,
  Film,
  ArrowLeftRight,
  Footprints,
  Image,
  Puzzle,
  Shapes,
  SunMoon,
  UserRound,
  Users,
} from 'lucide-react';
import * as aria from 'react-aria-components';
import { hexOf } from '../../document/color';
import { blends, type Shape } from '../../engine/engine';
import { setMode } from '../../state/actions';
import { backdrops, hasBystander, subjectOf } from '../../state/preview';
import { commit, configure, projectOf, type Settings, useEditor } from '../../state/store';
import { t, titleOf } from '../../words';
import { Choice, Flyout, IconButton, optionOf, Segments } from '../controls/basic';
import { ColorEditor } from '../controls/color';
import { Strip } from './Strip';

const shapes: Shape[] = ['torus', 'sphere', 'cube', 'cylinder', 'plane'];
const crowdSizes = [100, 1000, 10_000];

export const actorCount = (count: number) =>
  count === 1 ? t('1 actor') : t('{count} actors', { count: count.toLocaleString('en-GB') });

/** A background is one of the named ones, which the style sheet draws, or a colour. */
export function backdropOf(background: string) {
  return backdrops.has(background) ? { 'data-backdrop': background } : { style: { background } };
}

function Background() {
  const background = useEditor((state) => state.settings.background);
  return (
    <Flyout
      trigger={<IconButton icon={SunMoon} label={t('Background')} />}
      title={t('Background')}
      placement="bottom end"
    >
      <aria.RadioGroup
        className="tiles"
        aria-label={t('Background')}
        orientation="horizontal"
        // With a value that no button has, Tab would reach none of them.
        value={backdrops.has(background) ? background : null}
        onChange={(id) => configure({ background: id })}
      >
        {[...backdrops.keys()].map((id) => (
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

function Stance() {
  const { inParts, flipped, moving } = useEditor((state) => state.settings);
  return (
    <div className="chip tools">
      {!inParts && <Strip />}
      <IconButton
        icon={Puzzle}
        label={t('An actor of many parts')}
        isSelected={inParts}
        onPress={() => configure({ inParts: !inParts })}
      />
      <IconButton
        icon={Footprints}
        label={t('Move the actor')}
        isSelected={moving}
        onPress={() => configure({ moving: !moving })}
      />
      <IconButton
        icon={ArrowLeftRight}
        label={t('Flip the actor')}
        isSelected={flipped}
        onPress={() => configure({ flipped: !flipped })}
      />
    </div>
  );
}

/** Ticks the parts of the model that are shown and baked. */
function ModelParts() {
  const project = useEditor(projectOf);
  const parts = [...new Set(useEditor((state) => state.modelInfo?.parts))];
  const shown = parts.filter((part) => !project.hidden?.includes(part));
  return (
    parts.length > 1 && (
      <div className="chip tools">
        <aria.MenuTrigger>
          <IconButton icon={Puzzle} label={t('Parts of the model')} />
          <aria.Popover className="popover" offset={4}>
            <aria.Menu
              className="menu"
              selectionMode="multiple"
              disallowEmptySelection
              escapeKeyBehavior="none"
              selectedKeys={shown}
              onSelectionChange={(keys) =>
                commit({
                  ...project,
                  hidden: parts.filter((part) => keys !== 'all' && !keys.has(part)),
                })
              }
            >
              {parts.map((part) => (
                <aria.MenuItem key={part} id={part} className="item" textValue={part}>
                  <span className="ellipsis">{part}</span>
                  <Check className="tick" />
                </aria.MenuItem>
              ))}
            </aria.Menu>
          </aria.Popover>
        </aria.MenuTrigger>
      </div>
    )
  );
}

/** The choices that the sprite or the model offers, laid over the picture's corner. */
export function SubjectBar() {
  const { mode, shape, crowdSize, inParts, blend } = useEditor((state) => state.settings);
  const model = useEditor((state) => projectOf(state).model);
  const frames = useEditor((state) => state.spriteInfo?.frames) ?? [];
  const animations =
    useEditor(
      (state) =>
        (mode === 'stage' ? (shape ? undefined : state.modelInfo) : state.spriteInfo)?.animations,
    ) ?? [];
  const hasOwnFrames = mode !== 'sprite' || !inParts;
  const animation = useEditor((state) => subjectOf(state).animation);
  const frame = useEditor((state) => subjectOf(state).frame);
  return (
    <div className="overlay top">
      {mode === 'stage' && (
        <Choice
          icon={Shapes}
          label={t('Model')}
          value={shape ?? (model === undefined ? 'torus' : '')}
          options={[
            ...(model === undefined ? [] : [{ id: '', label: model }]),
            ...shapes.map((id) => ({ id, label: titleOf(id) })),
          ]}
          onChange={(id) => configure({ shape: shapes.find((name) => name === id) })}
        />
      )}
      {mode === 'stage' && !shape && <ModelParts />}
      {mode === 'sprite' && <Stance />}
      {mode === 'crowd' && (
        <Choice
          icon={Users}
          label={t('Crowd size')}
          value={String(crowdSize)}
          options={crowdSizes.map((size) => ({ id: String(size), label: actorCount(size) }))}
          onChange={(id) => configure({ crowdSize: Number(id) })}
        />
      )}
      {mode !== 'stage' && (
        <Choice
          icon={Blend}
          label={t('Blend mode')}
          value={blend}
          options={blends.map((id) => ({ id, label: titleOf(id) }))}
          onChange={(id) => configure({ blend: blends.find((name) => name === id) })}
        />
      )}
      {hasOwnFrames && animations.length > 0 && (
        <Choice
          icon={Film}
          label={t('Animation')}
          value={animation ?? ''}
          options={[
            { id: '', label: t('No animation') },
            ...animations.map(({ name }) => optionOf(name)),
          ]}
          onChange={(id) =>
            configure(mode === 'stage' ? { modelAnimation: id } : { spriteAnimation: id })
          }
        />
      )}
      {mode !== 'stage' && hasOwnFrames && animation === undefined && frames.length > 1 && (
        <Choice
          icon={Image}
          label={t('Frame')}
          value={frame ?? frames[0]?.name ?? ''}
          options={[...new Set(frames.map(({ name }) => name))].map(optionOf)}
          onChange={(id) => configure({ frame: id })}
        />
      )}
    </div>
  );
}

export function ViewBar() {
  const { mode, view, moving } = useEditor((state) => state.settings);
  const bystander = useEditor(hasBystander);
  const views = useEditor((state) => state.info?.views) ?? [];
  return (
    <header className="bar">
      <Segments
        label={t('Preview')}
        value={mode}
        options={[
          { id: 'sprite', label: t('Sprite'), icon: Image },
          { id: 'stage', label: '3D', icon: Box },
          { id: 'crowd', label: t('Crowd'), icon: Users },
        ]}
        onChange={(id) => setMode(id as Settings['mode'])}
      />
      <span className="spacer" />
      <Choice
        icon={Eye}
        label={t('View')}
        value={views.find((name) => name === view) ?? ''}
        options={[
          { id: '', label: t('Result') },
          ...views.map((id) => ({ id, label: id === 'uv' ? 'UV' : titleOf(id) })),
        ]}
        onChange={(id) => configure({ view: id })}
      />
      <IconButton
        icon={UserRound}
        label={t('Bystander: an idle actor with the same material')}
        keys="B"
        isSelected={bystander}
        isDisabled={mode === 'crowd' || (mode === 'sprite' && moving)}
        onPress={() => configure({ bystander: !bystander })}
      />
      <Background />
    </header>
  );
}

import { Gauge, Pause, Play, Plus, Repeat, SkipBack } from 'lucide-react';
import * as aria from 'react-aria-components';
import { playheadAt, spanOf } from '../../document/playback';
import { mergePreset, newClip } from '../../state/clips';
import { clipOf, configure, engine, useEditor } from '../../state/store';
import { playClip, rewind, togglePlay } from '../../state/transport';
import { t, titleOf } from '../../words';
import { Choice, Command, Commands, IconButton, optionOf, Segments } from '../controls/basic';
import { presetHelp } from '../library/Gallery';
import { ClipOptions } from './ClipOptions';
import { KeyBar } from './KeyBar';
import { Lanes } from './Lanes';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4].map((speed) => ({
  id: String(speed),
  label: `${String(speed)}×`,
}));

/** Beyond this, clips are chosen from a list, so that the buttons beside them stay in sight. */
const mostLettersInRow = 26;

function Clock() {
  const playhead = useEditor((state) => playheadAt(spanOf(clipOf(state)), state.time).toFixed(2));
  const period = useEditor((state) => spanOf(clipOf(state)).period.toFixed(2));
  return (
    <span className="clock mono" role="timer">
      {playhead}
      <span className="faint"> / {period} s</span>
    </span>
  );
}

function Transport() {
  const playing = useEditor((state) => state.playing);
  const { loop, speed } = useEditor((state) => state.settings);
  return (
    <>
      <IconButton icon={SkipBack} label={t('Go to the start')} keys="Home" onPress={rewind} />
      <IconButton
        icon={playing ? Pause : Play}
        className="play"
        label={playing ? t('Pause') : t('Play')}
        keys="Space"
        onPress={togglePlay}
      />
      <IconButton
        icon={Repeat}
        label={t('Loop the preview')}
        keys="L"
        isSelected={loop}
        onPress={() => configure({ loop: !loop })}
      />
      <Clock />
      <Choice
        icon={Gauge}
        label={t('Speed')}
        value={String(speed)}
        options={speeds}
        onChange={(id) => configure({ speed: Number(id) })}
      />
    </>
  );
}

export function Timeline() {
  const clips = useEditor((state) => state.clips);
  const clip = useEditor(clipOf);
  const readable = useEditor((state) => state.readable);
  const height = useEditor((state) => state.settings.timelineHeight);
  const names = clips.map(({ name }) => name);
  // Of the two, the style sheet shows the row where it has room.
  const fitsInRow = names.join('    ').length <= mostLettersInRow;
  const chooser = clip && {
    label: t('Clip'),
    value: clip.name,
    options: names.map(optionOf),
    onChange: playClip,
  };
  return (
    <section className="panel timeline" aria-label={t('Timeline')} style={{ height }}>
      <header className="bar">
        <Transport />
        <div className="clips" inert={!readable} data-locked={!readable}>
          <span className="caption">{t('Clips')}</span>
          {chooser && fitsInRow && <Segments {...chooser} />}
          {chooser && <Choice {...chooser} />}
          <Commands
            trigger={<IconButton icon={Plus} label={t('Add a clip')} />}
            placement="top end"
          >
            <Command icon={Plus} label={t('Empty clip')} onAction={newClip} />
            {engine.families.map((family) => (
              <aria.MenuSection key={family}>
                <aria.Header className="caption">{titleOf(family)}</aria.Header>
                {engine.presets
                  .filter((preset) => preset.family === family)
                  .map((preset) => (
                    <Command
                      key={preset.name}
                      label={titleOf(preset.name)}
                      detail={presetHelp(preset)}
                      onAction={() => mergePreset(preset)}
                    />
                  ))}
              </aria.MenuSection>
            ))}
          </Commands>
          {clip && <ClipOptions clip={clip} />}
        </div>
      </header>
      <div className="timeline-body" inert={!readable} data-locked={!readable}>
        <Lanes clip={clip} />
        <KeyBar clip={clip} />
      </div>
    </section>
  );
}

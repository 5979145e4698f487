import { Gauge, Pause, Play, Plus, Repeat, SkipBack } from 'lucide-react';
import * as aria from 'react-aria-components';
import { playheadAt, spanOf } from '../../document/playback';
import { mergePreset, newClip } from '../../state/actions';
import { clipOf, configure, engine, setState, useEditor } from '../../state/store';
import { playClip, togglePlay } from '../../state/transport';
import { Choice, Command, Commands, IconButton, optionOf, Segments } from '../controls/basic';
import { titleOf } from '../words';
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
      <IconButton
        icon={SkipBack}
        label="Go to the start"
        keys="Home"
        onPress={() => setState({ time: 0 })}
      />
      <IconButton
        icon={playing ? Pause : Play}
        className="play"
        label={playing ? 'Pause' : 'Play'}
        keys="Space"
        onPress={togglePlay}
      />
      <IconButton
        icon={Repeat}
        label="Loop the preview"
        keys="L"
        isSelected={loop}
        onPress={() => configure({ loop: !loop })}
      />
      <Clock />
      <Choice
        icon={Gauge}
        label="Speed"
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
  const ClipChooser = names.join('    ').length > mostLettersInRow ? Choice : Segments;
  return (
    <section className="panel timeline" aria-label="Timeline" style={{ height }}>
      <header className="bar">
        <Transport />
        <div className="clips" inert={!readable}>
          <span className="caption">Clips</span>
          {clip && (
            <ClipChooser
              label="Clip"
              value={clip.name}
              options={names.map(optionOf)}
              onChange={playClip}
            />
          )}
          <Commands trigger={<IconButton icon={Plus} label="Add a clip" />} placement="top end">
            <Command icon={Plus} label="Empty clip" onAction={newClip} />
            <aria.MenuSection>
              <aria.Header className="caption">From a preset</aria.Header>
              {engine.presets.map(({ name, help }) => (
                <Command
                  key={name}
                  label={titleOf(name)}
                  detail={help}
                  isDisabled={names.includes(name)}
                  onAction={() => mergePreset(name)}
                />
              ))}
            </aria.MenuSection>
          </Commands>
          {clip && <ClipOptions clip={clip} />}
        </div>
      </header>
      <div className="timeline-body" inert={!readable}>
        <Lanes clip={clip} />
        <KeyBar clip={clip} />
      </div>
    </section>
  );
}

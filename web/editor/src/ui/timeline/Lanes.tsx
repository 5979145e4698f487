import { Flag, X } from 'lucide-react';
import { type MouseEvent, useState } from 'react';
import { type Clip, paramName, type Track } from '../../document/material';
import { componentCount } from '../../document/param';
import { playheadAt, spanOf } from '../../document/playback';
import { moveKey, round } from '../../document/track';
import { addMarker, setMarker } from '../../state/clips';
import { getState, setState, useEditor } from '../../state/store';
import { seek, stepBy } from '../../state/transport';
import {
  addKey,
  paramInfoOf,
  playheadKeyTime,
  removeKey,
  selectKey,
  setKeys,
} from '../../state/values';
import { t, titleOf } from '../../words';
import { IconButton } from '../controls/basic';
import { percent } from '../controls/number';
import { TrackCurve } from './curves';
import { Handle, type Ruling, scrub, stepOf, timeUnder } from './Handle';

/** Room to the right of a clip, into which its last key can be dragged. */
const slack = 1.12;
const mostTicks = 10;

function ticksOf(range: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(range / mostTicks));
  const step = unit * ([1, 2, 5].find((factor) => range / (unit * factor) <= mostTicks) ?? 10);
  return Array.from({ length: Math.ceil((range * 0.97) / step) }, (_, index) =>
    round(index * step),
  );
}

function Ruler({ clip, range }: { clip: Clip | undefined; range: number }) {
  const playhead = useEditor((state) => playheadAt(spanOf(clip), state.time));
  return (
    <div
      className="lane ruler"
      role="slider"
      tabIndex={0}
      aria-label={t('Playhead')}
      aria-valuemin={0}
      aria-valuemax={spanOf(clip).period}
      aria-valuenow={round(playhead, 2)}
      onPointerDown={(event) => scrub(event, range)}
      onKeyDown={(event) => stepOf(event) !== 0 && stepBy(stepOf(event))}
    >
      {ticksOf(range).map((time) => (
        <span key={time} className="tick" style={{ left: percent(time / range) }}>
          {time}
        </span>
      ))}
      <span className="playhead-grip" style={{ left: percent(playhead / range) }} />
    </div>
  );
}

function Playhead({ clip, range }: { clip: Clip | undefined; range: number }) {
  const playhead = useEditor((state) => playheadAt(spanOf(clip), state.time));
  return <span className="playhead" style={{ left: percent(playhead / range) }} />;
}

interface RowProps extends Ruling {
  clip: Clip;
  track: Track;
}

function KeyHandle({ track, index, range, holdRange }: RowProps & { index: number }) {
  const isSelected = useEditor(
    ({ selectedKey }) =>
      selectedKey?.index === index && paramName(selectedKey) === paramName(track),
  );
  const moveTo = (to: number, gesture?: string) => {
    const keys = moveKey(track.keys, index, to);
    setKeys(track, keys, gesture);
    seek(keys[index]?.time ?? 0);
  };
  return (
    <Handle
      className="key"
      label={t('Key {number} of {name}', { number: index + 1, name: paramName(track) })}
      time={track.keys[index]?.time ?? 0}
      range={range}
      holdRange={holdRange}
      isSelected={isSelected}
      onSelect={() => selectKey(track, index)}
      onMove={moveTo}
      onRemove={() => removeKey(track, index)}
    />
  );
}

function MarkerRow({ clip, ...ruling }: Ruling & { clip: Clip }) {
  const selected = useEditor((state) => state.selectedMarker);
  return (
    <div className="track-row markers" role="group" aria-label={t('Markers')}>
      <span className="track-name faint">{t('Markers')}</span>
      <div
        className="lane"
        onPointerDown={(event) => scrub(event, ruling.range)}
        onDoubleClick={(event) =>
          addMarker(clip, timeUnder(event.currentTarget, event.clientX, ruling.range))
        }
      >
        {clip.markers.map((marker, index) => (
          <Handle
            // One that passes another keeps its element, and so the focus.
            key={`${marker.name} ${String(clip.markers.slice(0, index).filter(({ name }) => name === marker.name).length)}`}
            {...ruling}
            className="marker"
            label={t('Marker {name}', { name: marker.name })}
            time={marker.time}
            isSelected={index === selected}
            onSelect={() => setState({ selectedMarker: index, selectedKey: undefined })}
            onMove={(time, gesture) => {
              setMarker(clip, index, { ...marker, time }, gesture);
              seek(time);
            }}
            onRemove={() => setMarker(clip, index, undefined)}
          >
            {marker.name}
          </Handle>
        ))}
      </div>
    </div>
  );
}

function TrackRow(props: RowProps) {
  const { clip, track, range } = props;
  const param = useEditor((state) => paramInfoOf(state, track));
  return (
    <div
      className="track-row"
      role="group"
      aria-label={t('Track {name}', { name: paramName(track) })}
    >
      <div className="track-name">
        <span className="ellipsis" title={paramName(track)}>
          <span className="faint">{titleOf(track.instance)}</span> {titleOf(track.param)}
        </span>
        <IconButton
          icon={X}
          className="reset"
          label={t('Remove the track {name}', { name: paramName(track) })}
          onPress={() => setKeys(track, [])}
        />
      </div>
      <div
        className="lane"
        onPointerDown={(event) => scrub(event, range)}
        onDoubleClick={(event: MouseEvent) =>
          addKey(track, timeUnder(event.currentTarget, event.clientX, range))
        }
      >
        {param && (
          <TrackCurve
            keys={track.keys}
            components={componentCount(param)}
            length={clip.length}
            yoyo={clip.yoyo}
            range={range}
          />
        )}
        {track.keys.map((_, index) => (
          <KeyHandle key={index} {...props} index={index} />
        ))}
      </div>
    </div>
  );
}

export function Lanes({ clip }: { clip: Clip | undefined }) {
  const [heldRange, holdRange] = useState<number>();
  const { period } = spanOf(clip);
  const range = heldRange ?? period * slack;
  const length = clip?.length || period;
  return (
    <div className="lanes">
      <div className="track-row head">
        <div className="track-name">
          <span className="caption">{t('Tracks')}</span>
          {clip && (
            <IconButton
              icon={Flag}
              label={t('Add a marker: an event for the game, at the playhead')}
              onPress={() => addMarker(clip, playheadKeyTime(getState()))}
            />
          )}
        </div>
        <Ruler clip={clip} range={range} />
      </div>
      {clip?.markers[0] && <MarkerRow clip={clip} range={range} holdRange={holdRange} />}
      <div className="scroll">
        {clip?.tracks.map((track) => (
          <TrackRow
            key={paramName(track)}
            clip={clip}
            track={track}
            range={range}
            holdRange={holdRange}
          />
        ))}
        {!clip?.tracks.length && (
          <p className="empty">
            {t('Nothing is animated yet. Add a track, or press the diamond beside a control.')}
          </p>
        )}
      </div>
      <div className="lane-overlay" aria-hidden>
        {ticksOf(range).map((time) => (
          <span key={time} className="grid-line" style={{ left: percent(time / range) }} />
        ))}
        <span className="beyond" style={{ left: percent(length / range) }}>
          {length < period && t('yoyo')}
        </span>
        <Playhead clip={clip} range={range} />
      </div>
    </div>
  );
}

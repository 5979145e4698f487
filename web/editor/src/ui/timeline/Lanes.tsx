import { X } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type PointerEvent, useState } from 'react';
import { type Clip, paramName, type Track } from '../../document/material';
import { componentCount } from '../../document/param';
import { playheadAt, spanOf } from '../../document/playback';
import { keyStep, moveKey, round } from '../../document/track';
import { addKey, paramInfoOf, removeKey, setKeys } from '../../state/actions';
import { setState, settle, useEditor } from '../../state/store';
import { seek, stepBy } from '../../state/transport';
import { IconButton } from '../controls/basic';
import { arrowOf, drag } from '../controls/drag';
import { percent } from '../controls/number';
import { titleOf } from '../words';
import { TrackCurve } from './curves';

/** Room to the right of a clip, into which its last key can be dragged. */
const slack = 1.12;
const mostTicks = 12;
/** A press that moves less than this many pixels is a click. */
const dragThreshold = 3;

const stepOf = (event: KeyboardEvent) =>
  (arrowOf(event)?.x ?? 0) * keyStep * (event.shiftKey ? 10 : 1);

function timeUnder(lane: Element, clientX: number, range: number): number {
  const box = lane.getBoundingClientRect();
  return Math.max(0, round(((clientX - box.left) / box.width) * range, 2));
}

function scrub(event: PointerEvent, range: number): void {
  const lane = event.currentTarget;
  seek(timeUnder(lane, event.clientX, range));
  drag(event, (_dx, _dy, { clientX }) => seek(timeUnder(lane, clientX, range)));
}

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
      aria-label="Playhead"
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

interface RowProps {
  clip: Clip;
  track: Track;
  range: number;
  /** Keeps the ruler from rescaling under a dragged key. */
  holdRange: (range: number | undefined) => void;
}

function KeyHandle({ track, index, range, holdRange }: RowProps & { index: number }) {
  const time = track.keys[index]?.time ?? 0;
  const isSelected = useEditor(
    ({ selectedKey }) =>
      selectedKey?.index === index && paramName(selectedKey) === paramName(track),
  );
  const moveTo = (to: number, gesture?: string) => {
    const keys = moveKey(track.keys, index, to);
    setKeys(track, keys, gesture);
    seek(keys[index]?.time ?? 0);
  };
  const onPointerDown = (event: PointerEvent) => {
    event.stopPropagation();
    const width = event.currentTarget.parentElement?.clientWidth ?? 1;
    let isDragging = false;
    seek(time);
    holdRange(range);
    drag(
      event,
      (dx, _dy, { shiftKey }) => {
        isDragging ||= Math.abs(dx) >= dragThreshold;
        if (isDragging) {
          moveTo(round(time + (dx / width) * range, shiftKey ? 1 : 2), 'key');
        }
      },
      () => {
        holdRange(undefined);
        settle();
      },
    );
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    if (event.key === 'Delete' || event.key === 'Backspace') {
      event.currentTarget.closest('.lanes')?.querySelector<HTMLElement>('.ruler')?.focus();
      removeKey(track, index);
    } else if (event.key === 'Enter') {
      document.querySelector<HTMLElement>('.key-bar input')?.focus();
      event.preventDefault();
    } else if (stepOf(event) !== 0) {
      moveTo(time + stepOf(event));
    }
  };
  return (
    <span
      className="key"
      role="slider"
      tabIndex={0}
      aria-label={`Key ${String(index + 1)} of ${paramName(track)}`}
      aria-valuemin={0}
      aria-valuemax={round(range, 2)}
      aria-valuenow={time}
      data-selected={isSelected || undefined}
      style={{ left: percent(time / range) }}
      onFocus={() =>
        setState({ selectedKey: { instance: track.instance, param: track.param, index } })
      }
      onPointerDown={onPointerDown}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={onKeyDown}
    />
  );
}

function TrackRow(props: RowProps) {
  const { clip, track, range } = props;
  const param = useEditor((state) => paramInfoOf(state, track));
  return (
    <div className="track-row" role="group" aria-label={`Track ${paramName(track)}`}>
      <div className="track-name">
        <span className="ellipsis" title={paramName(track)}>
          <span className="faint">{titleOf(track.instance)}</span> {titleOf(track.param)}
        </span>
        <IconButton
          icon={X}
          className="reset"
          label={`Remove the track ${paramName(track)}`}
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
        <span className="track-name caption">Tracks</span>
        <Ruler clip={clip} range={range} />
      </div>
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
            Nothing is animated yet. Add a track, or press the diamond beside a control.
          </p>
        )}
      </div>
      <div className="lane-overlay" aria-hidden>
        {ticksOf(range).map((time) => (
          <span key={time} className="grid-line" style={{ left: percent(time / range) }} />
        ))}
        <span className="beyond" style={{ left: percent(length / range) }}>
          {length < period && 'yoyo'}
        </span>
        <Playhead clip={clip} range={range} />
      </div>
    </div>
  );
}

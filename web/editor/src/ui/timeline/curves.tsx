import { ChevronDown } from 'lucide-react';
import * as aria from 'react-aria-components';
import { hexOf } from '../../document/color';
import { sample } from '../../document/track';
import type { KeyOutline } from '../../engine/engine';
import { engine } from '../../state/store';
import { t, titleOf } from '../../words';
import { percent } from '../controls/number';

const stepsPerSegment = 48;

const shares = (count: number) => Array.from({ length: count + 1 }, (_, index) => index / count);
const pathThrough = (points: number[][]) =>
  `M${points.map((point) => point.map((n) => n.toFixed(4)).join()).join('L')}`;

interface CurveProps {
  keys: KeyOutline[];
  /** Of each value. Four are a colour. */
  components: number;
  /** The clip's, one way. */
  length: number;
  yoyo: boolean;
  /** Seconds across the lane. */
  range: number;
}

/** A track's values over one loop: a line for each component, or a band of colour. */
export function TrackCurve({ keys, components, length, yoyo, range }: CurveProps) {
  const times = keys.flatMap((key, index) => {
    const start = keys[index - 1]?.time ?? 0;
    return shares(index > 0 ? stepsPerSegment : 1).map(
      (share) => start + share * (key.time - start),
    );
  });
  const there = [...times, length || range].map((time) => ({
    time,
    numbers: sample(keys, time, components, engine.ease.bind(engine)),
  }));
  const back =
    yoyo && length > 0
      ? there.map((point) => ({ ...point, time: 2 * length - point.time })).reverse()
      : [];
  const points = [...there, ...back];
  const end = points.at(-1)?.time ?? range;
  if (components === 4) {
    const stops = points.map(({ time, numbers }) => `${hexOf(numbers)} ${percent(time / end)}`);
    return (
      <div
        className="band"
        style={{
          width: percent(end / range),
          background: `linear-gradient(90deg, ${stops.join()})`,
        }}
      />
    );
  }
  const all = points.flatMap((point) => point.numbers);
  const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
  const yOf = (value: number) => 1 - (value - low) / (high - low || 1);
  return (
    <svg className="curve" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      {Array.from({ length: components }, (_, component) => {
        const line = points.map(({ time, numbers }) => [
          time / range,
          yOf(numbers[component] ?? 0),
        ]);
        return (
          <g key={component} data-axis={components > 1 ? 'xyz'[component] : undefined}>
            <path className="area" d={pathThrough([[0, yOf(0)], ...line, [end / range, yOf(0)]])} />
            <path className="line" d={pathThrough(line)} />
          </g>
        );
      })}
    </svg>
  );
}

function EaseCurve({ ease }: { ease: string }) {
  return (
    <svg className="ease-curve" viewBox="-0.1 -0.25 1.2 1.5" preserveAspectRatio="none" aria-hidden>
      <path className="rails" d="M0,0H1M0,1H1" />
      <path
        className="line"
        d={pathThrough(
          shares(stepsPerSegment).map((share) => [share, 1 - engine.ease(ease, share)]),
        )}
      />
    </svg>
  );
}

export function EasePicker({
  value,
  isDisabled,
  onChange,
}: {
  value: string;
  isDisabled: boolean;
  onChange: (ease: string) => void;
}) {
  return (
    <aria.Select
      className="choice ease"
      aria-label={t('Ease')}
      value={value}
      isDisabled={isDisabled}
      onChange={(ease) => onChange(String(ease))}
    >
      <aria.Button>
        <EaseCurve ease={value} />
        <span className="ellipsis">{titleOf(value)}</span>
        <ChevronDown className="chevron" />
      </aria.Button>
      <aria.Popover className="popover" placement="top" offset={6}>
        <aria.ListBox className="eases" layout="grid">
          {engine.eases.map((ease) => (
            <aria.ListBoxItem key={ease} id={ease} textValue={titleOf(ease)}>
              <EaseCurve ease={ease} />
              {titleOf(ease)}
            </aria.ListBoxItem>
          ))}
        </aria.ListBox>
      </aria.Popover>
    </aria.Select>
  );
}

import { useEffect, useId, useRef } from 'react';
import * as aria from 'react-aria-components';
import { type Scale, scaleFor } from '../../document/param';
import { round } from '../../document/track';
import { judgeNumber, type Limits } from '../../document/typed';
import { settle } from '../../state/store';
import { t } from '../../words';
import { clamp } from './drag';
import { Entry, explainEntry } from './Entry';

export interface NumberProps extends Limits {
  label: string;
  value: number;
  /** `gesture` is the same throughout one drag. */
  onChange: (value: number, gesture?: string) => void;
}

const shown = (value: number) => String(round(value, 6));

export function NumberInput({ label, value, onChange, ...limits }: NumberProps) {
  const { min, max, isWhole } = limits;
  const commit = (typed: string) => {
    const { verdict, value: taken } = judgeNumber(typed, limits);
    const stays = t('It stays {value}.', { value: shown(value) });
    if (taken !== undefined && taken !== value) {
      onChange(taken);
    }
    if (verdict === 'no number') {
      explainEntry(t('“{typed}” is not a number', { typed }), stays);
    } else if (verdict === 'not whole') {
      explainEntry(t('{typed} is not a whole number', { typed }), stays);
    } else if (verdict === 'clamped') {
      explainEntry(
        t('{typed} became {value}', { typed, value: shown(taken) }),
        t('This value goes from {min} to {max}.', { min: shown(min), max: shown(max) }),
      );
    }
  };
  const step = (steps: number) =>
    onChange(clamp(round(value + steps * (isWhole ? 1 : 0.01), 6), min, max));
  return (
    <div className="number">
      <Entry
        label={label}
        value={shown(value)}
        inputMode="decimal"
        onCommit={commit}
        onStep={step}
      />
    </div>
  );
}

const sliderSteps = 100;

function wholeScale(min: number, max: number): Scale {
  return {
    positionOf: (value) => (value - min) / (max - min),
    valueAt: (position) => Math.round(min + position * (max - min)),
  };
}

/** A slider, and a field for the exact number. `typical` is the default, which shapes the scale. */
export function NumberSlider({ typical, ...props }: NumberProps & { typical?: number }) {
  const { label, value, min, max, isWhole, onChange } = props;
  const scale = isWhole ? wholeScale(min, max) : scaleFor(min, max, typical ?? max);
  const steps = isWhole ? max - min : sliderSteps;
  const [position, zero] = [scale.positionOf(value), Math.max(scale.positionOf(0), 0)];
  const gesture = useId();
  const input = useRef<HTMLInputElement>(null);
  // The slider counts steps. A screen reader should say the value.
  useEffect(() => input.current?.setAttribute('aria-valuetext', String(value)));
  return (
    <div className="number-slider">
      <aria.Slider
        className="slider"
        aria-label={label}
        maxValue={steps}
        value={Math.round(position * steps)}
        onChange={(step) => onChange(scale.valueAt(step / steps), gesture)}
        onChangeEnd={settle}
      >
        <aria.SliderTrack className="track">
          <span
            className="fill"
            style={{
              left: percent(Math.min(zero, position)),
              width: percent(Math.abs(position - zero)),
            }}
          />
          <aria.SliderThumb className="thumb" inputRef={input} />
        </aria.SliderTrack>
      </aria.Slider>
      <NumberInput {...props} label={t('{label} value', { label })} />
    </div>
  );
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(3)}%`;
}

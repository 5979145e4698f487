import { useEffect, useId, useRef } from 'react';
import * as aria from 'react-aria-components';
import { type Scale, scaleFor } from '../../document/param';
import { settle } from '../../state/store';

export interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  isWhole?: boolean;
  /** `gesture` is the same throughout one drag. */
  onChange: (value: number, gesture?: string) => void;
}

export function NumberInput({ label, value, min, max, isWhole, onChange }: NumberProps) {
  return (
    <aria.NumberField
      className="number"
      aria-label={label}
      value={value}
      minValue={min}
      maxValue={max}
      step={isWhole ? 1 : 0.001}
      formatOptions={{ maximumFractionDigits: isWhole ? 0 : 3, useGrouping: false }}
      isWheelDisabled
      onChange={(typed) => {
        if (Number.isFinite(typed)) {
          onChange(typed);
        }
      }}
    >
      <aria.Input className="input" onFocus={(event) => event.currentTarget.select()} />
    </aria.NumberField>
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
      <NumberInput {...props} label={`${label} value`} />
    </div>
  );
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(3)}%`;
}

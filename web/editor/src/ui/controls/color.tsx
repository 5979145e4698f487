import { Minus, Plus } from 'lucide-react';
import { useId, useState } from 'react';
import * as aria from 'react-aria-components';
import { hexOf, splitIntensity, withIntensity, type WrittenColor } from '../../document/color';
import { round } from '../../document/track';
import { settle } from '../../state/store';
import { Field, Flyout, IconButton } from './basic';
import { NumberSlider } from './number';

interface ColorProps {
  value: WrittenColor;
  onChange: (value: WrittenColor, gesture?: string) => void;
}

const brightest = 16;

export function ColorEditor({ value, onChange, isPlain }: ColorProps & { isPlain?: boolean }) {
  const { hex, intensity } = splitIntensity(value);
  const gesture = useId();
  // A grey has no hue and black no saturation, so the picker remembers where its thumbs were.
  const [picked, setPicked] = useState<aria.Color>();
  const isCurrent = picked && (intensity > 1 || hexOf(picked.toString('hexa')) === hex);
  const color = isCurrent ? picked : aria.parseColor(hex).toFormat('hsb');
  const pick = (next: aria.Color, step?: string) => {
    setPicked(next.toFormat('hsb'));
    onChange(withIntensity(next.toString('hexa'), intensity), step);
  };
  const thumbProps = {
    value: color,
    onChange: (next: aria.Color) => pick(next, gesture),
    onChangeEnd: settle,
  };
  return (
    <div className="color-editor">
      <aria.ColorArea
        {...thumbProps}
        className="color-area"
        colorSpace="hsb"
        xChannel="saturation"
        yChannel="brightness"
      >
        <aria.ColorThumb className="color-thumb" />
      </aria.ColorArea>
      {(isPlain ? (['hue'] as const) : (['hue', 'alpha'] as const)).map((channel) => (
        <aria.ColorSlider
          key={channel}
          {...thumbProps}
          className="color-slider checker"
          colorSpace="hsb"
          channel={channel}
        >
          <aria.SliderTrack>
            <aria.ColorThumb className="color-thumb" />
          </aria.SliderTrack>
        </aria.ColorSlider>
      ))}
      <Field label="Hex">
        <aria.ColorField
          aria-label="Hex"
          value={color}
          onChange={(next) =>
            next && pick(next.withChannelValue('alpha', color.getChannelValue('alpha')))
          }
        >
          <aria.Input className="input mono" />
        </aria.ColorField>
      </Field>
      {!isPlain && (
        <Field label="Intensity">
          <NumberSlider
            label="Intensity"
            value={round(intensity, 2)}
            min={1}
            max={Math.max(brightest, intensity)}
            typical={1}
            onChange={(next, step) => onChange(withIntensity(hex, next), step)}
          />
        </Field>
      )}
    </div>
  );
}

function Swatch({ background }: { background: string }) {
  return (
    <span className="swatch checker">
      <span style={{ background }} />
    </span>
  );
}

export function ColorInput({
  label,
  placement = 'left',
  ...props
}: ColorProps & { label: string; placement?: aria.Placement }) {
  const { hex, intensity } = splitIntensity(props.value);
  const trigger = (
    <aria.Button className="well" aria-label={`${label}: ${hex}`}>
      <Swatch background={hex} />
      <span className="mono ellipsis">
        {hex}
        {intensity > 1 && ` ×${String(round(intensity, 1))}`}
      </span>
    </aria.Button>
  );
  return (
    <Flyout trigger={trigger} title={label} placement={placement}>
      <ColorEditor {...props} />
    </Flyout>
  );
}

interface RampProps {
  label: string;
  value: WrittenColor[];
  onChange: (value: WrittenColor[], gesture?: string) => void;
}

const mostStops = 16;

const gradientOf = (ramp: WrittenColor[]) =>
  `linear-gradient(90deg, ${[...ramp, ...(ramp.length === 1 ? ramp : [])].map(hexOf).join()})`;

function RampEditor({ value, onChange }: RampProps) {
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, value.length - 1);
  const stop = value[index];
  return (
    <>
      <div className="ramp-stops">
        <aria.RadioGroup
          aria-label="Colours"
          orientation="horizontal"
          value={String(index)}
          onChange={(id) => setChosen(Number(id))}
        >
          {value.map((color, at) => (
            <aria.Radio key={at} value={String(at)} aria-label={`Colour ${String(at + 1)}`}>
              <Swatch background={hexOf(color)} />
            </aria.Radio>
          ))}
        </aria.RadioGroup>
        <IconButton
          icon={Minus}
          label="Remove this colour"
          isDisabled={stop === undefined}
          onPress={() => onChange(value.filter((_, at) => at !== index))}
        />
        <IconButton
          icon={Plus}
          label="Add a colour"
          isDisabled={value.length >= mostStops}
          onPress={() => {
            onChange(
              stop === undefined
                ? ['#202020', '#ffffff']
                : [...value.slice(0, index + 1), ...value.slice(index)],
            );
            setChosen(index + 1);
          }}
        />
      </div>
      {stop === undefined ? (
        <p className="hint">No colours yet. Add some to make a ramp.</p>
      ) : (
        <ColorEditor
          key={index}
          value={stop}
          onChange={(next, gesture) =>
            onChange(
              value.map((color, at) => (at === index ? next : color)),
              gesture,
            )
          }
        />
      )}
    </>
  );
}

export function RampInput(props: RampProps) {
  const { label, value } = props;
  const trigger = (
    <aria.Button className="well ramp" aria-label={`${label}: ${String(value.length)} colours`}>
      {value.length > 0 ? (
        <Swatch background={gradientOf(value)} />
      ) : (
        <span className="faint">None</span>
      )}
    </aria.Button>
  );
  return (
    <Flyout trigger={trigger} title={label} placement="left">
      <RampEditor {...props} />
    </Flyout>
  );
}

import { Minus, Plus } from 'lucide-react';
import { useId, useState } from 'react';
import * as aria from 'react-aria-components';
import {
  hexOf,
  type SplitColor,
  splitIntensity,
  withIntensity,
  type WrittenColor,
} from '../../document/color';
import { round } from '../../document/track';
import { parseHex } from '../../document/typed';
import { settle } from '../../state/store';
import { t } from '../../words';
import { Field, Flyout, IconButton } from './basic';
import { Entry, explainEntry } from './Entry';
import { NumberSlider } from './number';

interface ColorProps {
  value: WrittenColor;
  onChange: (value: WrittenColor, gesture?: string) => void;
}

/** The most that a material takes. */
const brightest = 64;

/** The splits that the user has made, by the colour that each gave, so that they show again. */
const chosenSplits = new Map<string, SplitColor>();

const splitOf = (color: WrittenColor) => splitIntensity(color, chosenSplits.get(String(color)));

export function ColorEditor({ value, onChange, isPlain }: ColorProps & { isPlain?: boolean }) {
  const { hex, intensity } = splitOf(value);
  const gesture = useId();
  // A grey has no hue and black no saturation, so the picker remembers where its thumbs were.
  const [picked, setPicked] = useState<aria.Color>();
  const isCurrent = picked && hexOf(picked.toString('hexa')) === hex;
  const color = isCurrent ? picked : aria.parseColor(hex).toFormat('hsb');
  const change = (split: SplitColor, step?: string) => {
    const written = withIntensity(split.hex, split.intensity);
    chosenSplits.set(String(written), split);
    onChange(written, step);
  };
  const pick = (next: aria.Color, step?: string) => {
    setPicked(next.toFormat('hsb'));
    change({ hex: hexOf(next.toString('hexa')), intensity }, step);
  };
  const typeHex = (typed: string) => {
    const parsed = parseHex(typed);
    if (parsed === undefined) {
      explainEntry(
        t('“{typed}” is not a colour', { typed }),
        t('Write it as #ff8000 or #ff8000cc.'),
      );
    } else {
      change({ hex: hexOf(parsed), intensity });
    }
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
      <Field label={t('Hex')}>
        <Entry label={t('Hex')} className="mono" value={hex} onCommit={typeHex} />
      </Field>
      {!isPlain && (
        <Field label={t('Intensity')}>
          <NumberSlider
            label={t('Intensity')}
            value={round(intensity, 2)}
            min={1}
            max={brightest}
            typical={1}
            onChange={(next, step) => change({ hex, intensity: next }, step)}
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
  const { hex, intensity } = splitOf(props.value);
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
          aria-label={t('Colours')}
          orientation="horizontal"
          value={String(index)}
          onChange={(id) => setChosen(Number(id))}
        >
          {value.map((color, at) => (
            <aria.Radio
              key={at}
              value={String(at)}
              aria-label={t('Colour {number}', { number: at + 1 })}
            >
              <Swatch background={hexOf(color)} />
            </aria.Radio>
          ))}
        </aria.RadioGroup>
        <IconButton
          icon={Minus}
          label={t('Remove this colour')}
          isDisabled={stop === undefined}
          onPress={() => onChange(value.filter((_, at) => at !== index))}
        />
        <IconButton
          icon={Plus}
          label={t('Add a colour')}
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
        <p className="hint">{t('No colours yet. Add some to make a ramp.')}</p>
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
    <aria.Button
      className="well ramp"
      aria-label={t('{label}: {count} colours', { label, count: value.length })}
    >
      {value.length > 0 ? (
        <Swatch background={gradientOf(value)} />
      ) : (
        <span className="faint">{t('None')}</span>
      )}
    </aria.Button>
  );
  return (
    <Flyout trigger={trigger} title={label} placement="left">
      <RampEditor {...props} />
    </Flyout>
  );
}

// What a bake makes tags of: the material's clips, and a model's own animations.

import type { Clip } from '../../document/material';
import { spanOf } from '../../document/playback';
import { keyStep, longestClip, round } from '../../document/track';
import type { BakeOptions } from '../../engine/engine';
import { t } from '../../words';
import { Choice, Toggle } from '../controls/basic';
import { NumberInput } from '../controls/number';

type Plays = BakeOptions['clips'];

/** Whether each tag of a clip is reversed. */
const ways = { Forwards: [false], Backwards: [true], 'Both ways': [false, true] };
type Way = keyof typeof ways;

function ClipRow({
  clip,
  plays,
  onChange,
}: {
  clip: Clip;
  plays: Plays;
  onChange: (plays: Plays) => void;
}) {
  const { name } = clip;
  const [first, second] = plays;
  const { period, total } = spanOf(clip);
  const way: Way = second ? 'Both ways' : first?.reverse ? 'Backwards' : 'Forwards';
  return (
    <div className="switch-row">
      <Toggle label={name} value={!!first} onChange={(on) => onChange(on ? [{ name }] : [])} />
      <span className="ellipsis spacer">{name}</span>
      {first && (
        <>
          <Choice
            label={t('Direction of {name}', { name })}
            value={way}
            options={(Object.keys(ways) as Way[]).map((id) => ({ id, label: t(id) }))}
            onChange={(id) => onChange(ways[id as Way].map((reverse) => ({ ...first, reverse })))}
          />
          <NumberInput
            label={t('Seconds of {name}', { name })}
            value={first.length ?? round(Number.isFinite(total) ? total : period, 2)}
            min={keyStep}
            max={longestClip}
            onChange={(length) => onChange(plays.map((play) => ({ ...play, length })))}
          />
          s
        </>
      )}
    </div>
  );
}

interface ListProps<Item, Chosen> {
  all: Item[];
  value: Chosen;
  onChange: (value: Chosen) => void;
}

export function ClipList({ all, value, onChange }: ListProps<Clip, Plays>) {
  const playsOf = (clip: Clip) => value.filter(({ name }) => name === clip.name);
  return (
    <div className="bake-list">
      {all.map((clip) => (
        <ClipRow
          key={clip.name}
          clip={clip}
          plays={playsOf(clip)}
          onChange={(plays) =>
            onChange(all.flatMap((other) => (other === clip ? plays : playsOf(other))))
          }
        />
      ))}
    </div>
  );
}

export function AnimationList({ all, value, onChange }: ListProps<string, string[]>) {
  return (
    <div className="bake-list">
      {all.length > 1 && (
        <div className="switch-row">
          <Toggle
            label={t("All of the model's own animations")}
            value={value.length === all.length}
            onChange={(on) => onChange(on ? all : [])}
          />
          <span aria-hidden>{t("All of the model's own animations")}</span>
        </div>
      )}
      {all.map((name) => (
        <div key={name} className="switch-row">
          <Toggle
            label={t('Animation {name}', { name })}
            value={value.includes(name)}
            onChange={(on) =>
              onChange(on ? [...value, name] : value.filter((other) => other !== name))
            }
          />
          <span className="ellipsis spacer">{name}</span>
        </div>
      ))}
    </div>
  );
}

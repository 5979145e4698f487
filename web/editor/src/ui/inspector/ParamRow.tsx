import { Diamond, RotateCcw } from 'lucide-react';
import { memo, useId } from 'react';
import type { WrittenColor } from '../../document/color';
import { paramName, type ParamRef, setParam } from '../../document/material';
import { componentCount, writtenColor } from '../../document/param';
import { type Toml, valueAt } from '../../document/toml';
import { asValue, changeKey, keyIndexAt, putKey, type Value } from '../../document/track';
import type { InstanceInfo, ParamInfo } from '../../engine/engine';
import {
  addKey,
  addTrack,
  currentValue,
  playheadKeyTime,
  removeKey,
  setKeys,
  trackOf,
} from '../../state/actions';
import { clipOf, edit, getState, useEditor } from '../../state/store';
import { pause } from '../../state/transport';
import { Choice, IconButton, Toggle } from '../controls/basic';
import { RampInput } from '../controls/color';
import { ValueInput } from '../controls/ValueInput';
import { titleOf } from '../words';
import { showHelp } from './HelpBar';
import { TextureSlot } from './TextureSlot';

interface ControlProps {
  instance: InstanceInfo;
  param: ParamInfo;
  target: ParamRef;
  label: string;
}

/** While it plays, an animated control follows this often a second, which is enough to read. */
const followRate = 20;

const change = (target: ParamRef, value: Toml | undefined, gesture?: string) =>
  edit((text) => setParam(text, target, value), gesture);

/** If the clip on the timeline drives the parameter, the control shows and sets its key at the playhead. */
function NumericControl({ param, target, label }: ControlProps) {
  const json = useEditor((state) => {
    const time = playheadKeyTime(state);
    return JSON.stringify(
      currentValue(
        state,
        target,
        param,
        state.playing ? Math.floor(time * followRate) / followRate : time,
      ),
    );
  });
  const onChange = (value: Value, gesture?: string) => {
    const keys = trackOf(clipOf(getState()), target)?.keys ?? [];
    if (keys.length === 0) {
      change(target, value, gesture);
    } else {
      setKeys(
        target,
        keys.length === 1
          ? changeKey(keys, 0, { value })
          : putKey(keys, playheadKeyTime(getState()), value),
        gesture,
      );
    }
  };
  return (
    <ValueInput label={label} param={param} value={JSON.parse(json) as Value} onChange={onChange} />
  );
}

function FixedControl({ instance, param, target, label }: ControlProps) {
  const written = useEditor((state) =>
    valueAt(state.merged, ['effects', target.instance, target.param]),
  );
  const onStage = useEditor((state) => state.settings.mode === 'stage');
  const onChange = (value: Toml | undefined, gesture?: string) => change(target, value, gesture);
  if (param.type === 'toggle') {
    return (
      <Toggle
        label={label}
        value={Boolean(written ?? param.default.numbers?.[0])}
        onChange={onChange}
      />
    );
  }
  if (param.type === 'choice') {
    const unwritten =
      (onStage ? param.meshChoice : undefined) ?? instance.settings[param.name]?.choice ?? '';
    const options = param.choices.map((id) => ({ id, label: titleOf(id) }));
    return (
      <Choice
        label={label}
        value={typeof written === 'string' ? written : unwritten}
        options={options}
        onChange={onChange}
      />
    );
  }
  if (param.type === 'ramp') {
    const colors = Array.isArray(written)
      ? written
          .map(asValue)
          .filter(
            (color): color is WrittenColor => color !== undefined && typeof color !== 'number',
          )
      : (param.default.ramp ?? []).map(writtenColor);
    return (
      <RampInput
        label={label}
        value={colors}
        onChange={(ramp, gesture) => onChange(ramp.length > 0 ? ramp : undefined, gesture)}
      />
    );
  }
  const unwritten = param.default.noise && { ...param.default.noise };
  return (
    <TextureSlot
      label={label}
      target={target}
      isNoise={param.type === 'noise'}
      value={written ?? unwritten}
      onChange={onChange}
    />
  );
}

function KeyButton({ param, target, label }: ControlProps) {
  const track = useEditor((state) => trackOf(clipOf(state), target));
  const index = useEditor((state) =>
    track && !state.playing ? keyIndexAt(track.keys, playheadKeyTime(state)) : -1,
  );
  if (!track) {
    return (
      <IconButton
        icon={Diamond}
        className="key-button"
        label={`Animate ${label}`}
        onPress={() => addTrack(target, param)}
      />
    );
  }
  return index < 0 ? (
    <IconButton
      icon={Diamond}
      className="key-button animated"
      label={`Add a key to ${label}`}
      onPress={() => addKey(target, playheadKeyTime(getState()))}
    />
  ) : (
    <IconButton
      icon={Diamond}
      className="key-button animated on-key"
      label={`Remove this key of ${label}`}
      onPress={() => removeKey(track, index)}
    />
  );
}

export const ParamRow = memo(function ParamRow({
  instance,
  param,
}: {
  instance: InstanceInfo;
  param: ParamInfo;
}) {
  const target = { instance: instance.name, param: param.name };
  const props = { instance, param, target, label: paramName(target) };
  const isSet = useEditor(
    (state) => valueAt(state.own, ['effects', instance.name, param.name]) !== undefined,
  );
  const isKeyed = useEditor((state) => (trackOf(clipOf(state), target)?.keys.length ?? 0) > 1);
  const helpId = useId();
  const explain = () => showHelp({ name: props.label, param, isKeyed });
  // A value that is being edited must hold still.
  const holdStill = isKeyed ? pause : undefined;
  return (
    <div
      className="param"
      role="group"
      aria-label={props.label}
      aria-describedby={helpId}
      data-set={isSet || undefined}
      data-keyed={isKeyed || undefined}
      onPointerEnter={explain}
      onFocus={explain}
    >
      {param.animatable ? <KeyButton {...props} /> : <span />}
      <span className="param-name ellipsis">{titleOf(param.name)}</span>
      <div className="param-control" onPointerDownCapture={holdStill} onFocus={holdStill}>
        {componentCount(param) > 0 ? <NumericControl {...props} /> : <FixedControl {...props} />}
      </div>
      <IconButton
        icon={RotateCcw}
        className="reset"
        label={`Reset ${props.label}`}
        isDisabled={!isSet}
        onPress={() => change(target, undefined)}
      />
      <span id={helpId} hidden>
        {param.help}
      </span>
    </div>
  );
});

import { CornerDownRight, Diamond, Globe, RotateCcw } from 'lucide-react';
import { memo, useId } from 'react';
import * as aria from 'react-aria-components';
import type { WrittenColor } from '../../document/color';
import { leaderOf, paramName, type ParamRef, paramRef, setParam } from '../../document/material';
import { componentCount, writtenColor } from '../../document/param';
import { stringsAt, type Toml, valueAt } from '../../document/toml';
import { asValue, keyIndexAt, type Value } from '../../document/track';
import type { InstanceInfo, ParamInfo } from '../../engine/engine';
import { reveal } from '../../state/actions';
import { targetOf } from '../../state/preview';
import { clipOf, edit, getState, useEditor } from '../../state/store';
import { pause } from '../../state/transport';
import {
  addKey,
  addTrack,
  currentValue,
  ignoredFor,
  playheadKeyTime,
  removeKey,
  setNumeric,
  trackOf,
} from '../../state/values';
import { helpOf, t, titleOf } from '../../words';
import { Choice, IconButton, Toggle } from '../controls/basic';
import { RampInput } from '../controls/color';
import { ValueInput } from '../controls/ValueInput';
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
  edit((text) => setParam(text, target, value), { gesture });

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
  const onChange = (value: Value, gesture?: string) => setNumeric(target, value, gesture);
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
        value={Boolean(written ?? instance.settings[param.name]?.numbers?.[0])}
        onChange={onChange}
      />
    );
  }
  if (param.type === 'choice') {
    const unwritten =
      (onStage ? param.meshChoice : undefined) ?? instance.settings[param.name]?.choice ?? '';
    const options = param.choices.map((id) => ({ id, label: titleOf(id, param.name) }));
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
        onChange={(ramp, gesture) => onChange(ramp, gesture)}
      />
    );
  }
  return (
    <TextureSlot
      label={label}
      target={target}
      isNoise={param.type === 'noise'}
      written={written}
      setting={instance.settings[param.name] ?? {}}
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
        label={t('Animate {label}', { label })}
        onPress={() => addTrack(target, param)}
      />
    );
  }
  return index < 0 ? (
    <IconButton
      icon={Diamond}
      className="key-button animated"
      label={t('Add a key to {label}', { label })}
      onPress={() => addKey(target, playheadKeyTime(getState()))}
    />
  ) : (
    <IconButton
      icon={Diamond}
      className="key-button animated on-key"
      label={t('Remove this key of {label}', { label })}
      onPress={() => removeKey(track, index)}
    />
  );
}

function Lead({ to, children }: { to: ParamRef; children: string }) {
  return (
    <aria.Button className="param-note link" onPress={() => reveal(to.instance, to.param)}>
      <CornerDownRight />
      {children}
    </aria.Button>
  );
}

/** Why a control does not simply do what it seems to, and the way to the one that decides. */
function Note({ instance, param, target, label }: ControlProps) {
  const decider = useEditor((state) => ignoredFor(state, target));
  const isMesh = useEditor((state) => targetOf(state) === 'mesh');
  const leader = useEditor((state) => {
    const ref = trackOf(clipOf(state), target) ? undefined : leaderOf(state.merged, target);
    return ref && paramName(ref);
  });
  const isInWorld = useEditor((state) => stringsAt(state.merged, ['in_world']).includes(label));
  if (decider === '') {
    return (
      <p className="param-note">
        {isMesh ? t('No influence on a mesh') : t('No influence on a sprite')}
      </p>
    );
  }
  if (decider !== undefined) {
    const words = t('No influence now: see {name}', { name: titleOf(decider) });
    return instance.settings[decider] ? (
      <Lead to={{ ...target, param: decider }}>{words}</Lead>
    ) : (
      <p className="param-note">{words}</p>
    );
  }
  if (leader !== undefined) {
    return <Lead to={paramRef(leader)}>{t('Follows {name}', { name: leader })}</Lead>;
  }
  return (
    isInWorld && (
      <p className="param-note">
        <Globe />
        {param.kind === 'point'
          ? t('The game gives it. Click the actor to try one')
          : t('Fixed in the world')}
      </p>
    )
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
  const isIgnored = useEditor((state) => ignoredFor(state, target) !== undefined);
  const topic = param.name === 'amount' ? 'amount' : `${instance.effect.file} ${param.name}`;
  const help = helpOf(topic, param.help);
  const explain = () => showHelp({ name: props.label, param, help, isKeyed });
  // A value that is being edited must hold still.
  const holdStill = isKeyed ? pause : undefined;
  return (
    <div
      className="param"
      role="group"
      aria-label={props.label}
      aria-describedby={helpId}
      data-param={param.name}
      data-ignored={isIgnored || undefined}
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
        label={t('Reset {name}', { name: props.label })}
        isDisabled={!isSet}
        onPress={() => change(target, undefined)}
      />
      <Note {...props} />
      <span id={helpId} hidden>
        {help}
      </span>
    </div>
  );
});

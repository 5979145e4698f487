// Reading and setting a parameter, in the material or at a key of the clip on the timeline.

import {
  type Clip,
  followersOf,
  paramName,
  type ParamRef,
  setParam,
  setTrack,
  type Track,
} from '../document/material';
import { componentCount, writtenValue } from '../document/param';
import { keyTimeAt } from '../document/playback';
import { valueAt } from '../document/toml';
import {
  asValue,
  changeKey,
  type Key,
  keyIndexAt,
  numbersOf,
  putKey,
  sample,
  type Value,
} from '../document/track';
import type { InstanceInfo, ParamInfo } from '../engine/engine';
import { targetOf } from './preview';
import { clipOf, edit, engine, getState, merge, setState, type State } from './store';

export function instanceOf(state: State, instance: string): InstanceInfo | undefined {
  return state.info?.instances.find(({ name }) => name === instance);
}

/** If the parameter has no influence: the one that decides so, or "" if the kind of actor does. */
export function ignoredFor(state: State, ref: ParamRef): string | undefined {
  const deciderOf = ({ instance, param }: ParamRef) => {
    const ignored = instanceOf(state, instance)?.ignored[targetOf(state)] ?? {};
    return Object.hasOwn(ignored, param) ? ignored[param] : undefined;
  };
  const leadsAnother = () =>
    followersOf(state.merged).some(
      ({ follower, leader }) =>
        paramName(leader) === paramName(ref) && deciderOf(follower) === undefined,
    );
  return deciderOf(ref) === undefined || leadsAnother() ? undefined : deciderOf(ref);
}

export function selectKey({ instance, param }: ParamRef, index: number): void {
  setState({ selectedKey: { instance, param, index }, selectedMarker: undefined });
}

export function paramInfoOf(state: State, { instance, param }: ParamRef): ParamInfo | undefined {
  return instanceOf(state, instance)?.effect.params.find(({ name }) => name === param);
}

export function trackOf(clip: Clip | undefined, ref: ParamRef): Track | undefined {
  return clip?.tracks.find((track) => paramName(track) === paramName(ref));
}

/** What the actor has for a numeric parameter: its track's value, else the material's. */
export function currentValue(state: State, ref: ParamRef, param: ParamInfo, time: number): Value {
  const keys = trackOf(clipOf(state), ref)?.keys ?? [];
  if (keys.length > 0) {
    const onKey = keys[keyIndexAt(keys, time)];
    return (
      onKey?.value ??
      writtenValue(param, sample(keys, time, componentCount(param), engine.ease.bind(engine)))
    );
  }
  return materialValue(state, ref, param);
}

/** As written, which keeps its spelling; else what the reader made of defaults and leaders. */
export function materialValue(state: State, ref: ParamRef, param: ParamInfo): Value {
  const setting = instanceOf(state, ref.instance)?.settings[ref.param] ?? param.default;
  return (
    asValue(valueAt(state.merged, ['effects', ref.instance, ref.param])) ??
    writtenValue(param, numbersOf(setting.numbers ?? 0, componentCount(param)))
  );
}

export function playheadKeyTime(state: State): number {
  return keyTimeAt(clipOf(state), state.time);
}

/** Rewrites a track of the clip on the timeline. A material with no clip gets one. */
export function setKeys(ref: ParamRef, keys: readonly Key[], gesture?: string): void {
  const clip = clipOf(getState())?.name ?? ref.instance;
  edit((text) => setTrack(text, merge, clip, ref, keys), { gesture });
}

export function addKey(ref: ParamRef, time: number): void {
  const state = getState();
  const param = paramInfoOf(state, ref);
  if (param) {
    const keys = putKey(
      trackOf(clipOf(state), ref)?.keys ?? [],
      time,
      currentValue(state, ref, param, time),
    );
    setKeys(ref, keys);
    selectKey(ref, keyIndexAt(keys, time));
  }
}

export function removeKey(track: Track, index: number): void {
  setKeys(
    track,
    track.keys.filter((_, at) => at !== index),
  );
  setState({ selectedKey: undefined });
}

export function spanningKeys(from: Value, to: Value): Key[] {
  return [
    { time: 0, value: from, ease: 'linear' },
    { time: clipOf(getState())?.length || 1, value: to, ease: 'linear' },
  ];
}

/** An amount rises from 0 to 1. Anything else starts out as it is. */
export function addTrack(ref: ParamRef, param: ParamInfo): void {
  const value = currentValue(getState(), ref, param, 0);
  setKeys(ref, ref.param === 'amount' ? spanningKeys(0, 1) : spanningKeys(value, value));
  selectKey(ref, 1);
}

/** If the clip on the timeline drives the parameter, this sets its key at the playhead. */
export function setNumeric(ref: ParamRef, value: Value, gesture?: string): void {
  const keys = trackOf(clipOf(getState()), ref)?.keys ?? [];
  if (keys.length === 0) {
    edit((text) => setParam(text, ref, value), { gesture });
  } else if (keys.length === 1) {
    setKeys(ref, changeKey(keys, 0, { value }), gesture);
  } else {
    setKeys(ref, putKey(keys, playheadKeyTime(getState()), value), gesture);
  }
}

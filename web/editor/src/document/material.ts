// What the controls and the timeline do to a material, each as a function from text to text.

import type { ClipOutline, KeyOutline } from '../engine/engine';
import {
  entriesAt,
  formatValue,
  isTable,
  type Path,
  readToml,
  stringsAt,
  type Table,
  type Toml,
  valueAt,
} from './toml';
import { removeValue, renameKey, setValue } from './toml-edit';
import { type Key, writeTrack, writtenValues } from './track';

/** The C++ reader's view of a text: its document, with the presets of its `use` merged in. */
export type Merge = (text: string) => Table;

/** `dissolve.amount`, as its two halves. */
export interface ParamRef {
  instance: string;
  param: string;
}

export interface Track extends ParamRef {
  keys: (Key & KeyOutline)[];
}

export interface Marker {
  time: number;
  name: string;
}

/** The keys of a material that list parameters. */
const paramLists = ['per_actor', 'in_world'] as const;
export type ParamList = (typeof paramLists)[number];

export interface Clip extends Omit<ClipOutline, 'loops'> {
  /** Infinity for "forever". */
  loops: number;
  tracks: Track[];
}

export const paramName = ({ instance, param }: ParamRef) => `${instance}.${param}`;

export function paramRef(name: string): ParamRef {
  const [instance = '', param = ''] = name.split('.');
  return { instance, param };
}

/** The reader's clips, with each key's value as `document` spells it. */
export function clipsOf(clips: readonly ClipOutline[], document: Table): Clip[] {
  return clips.map((clip) => ({
    ...clip,
    loops: clip.loops === 'forever' ? Infinity : clip.loops,
    tracks: clip.tracks.map(({ instance, param, keys }) => {
      const values = writtenValues(valueAt(document, ['clips', clip.name, instance, param]));
      return {
        instance,
        param,
        keys: keys.map((key, index) => ({ ...key, value: values[index] ?? key.numbers })),
      };
    }),
  }));
}

/** The effects under whose names a clip has something written. */
function instancesIn(clip: Toml | undefined): string[] {
  return entriesAt(clip).flatMap(([name, entry]) => (isTable(entry) ? [name] : []));
}

/** `name`, or the first of `name2`, `name3`… that is not taken. */
export function freeName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); ++number) {
    candidate = `${name}${String(number)}`;
  }
  return candidate;
}

/** The names of the effects that a document sets or animates. */
export function instancesOf(document: Table): string[] {
  const animated = entriesAt(document, ['clips']).flatMap(([, clip]) => instancesIn(clip));
  return [...new Set([...Object.keys(document.effects ?? {}), ...animated])];
}

const presetOf = (merge: Merge, name: string) => merge(`use = ${formatValue([name])}`);

export function setList(text: string, key: string, items: string[]): string {
  return setValue(text, [key], items.length > 0 ? [...new Set(items)] : undefined);
}

function ensureTable(text: string, path: Path): string {
  return valueAt(readToml(text), path) ? text : setValue(text, path, {});
}

const ensureEffect = (text: string, instance: string) => ensureTable(text, ['effects', instance]);

/** Writes a clip as people do, with a line for each track. */
function writeClip(text: string, name: string, clip: Toml | undefined): string {
  const lines = entriesAt(clip).flatMap(([key, value]): [Path, Toml][] =>
    isTable(value)
      ? entriesAt(value).map(([param, track]) => [[key, param], track])
      : [[[key], value]],
  );
  return lines.reduce(
    (result, [path, value]) => setValue(result, ['clips', name, ...path], value),
    setValue(text, ['clips', name], {}),
  );
}

/** `use` cannot take anything away, so the presets that `matches` picks are written out in full. */
function detachPresets(text: string, merge: Merge, matches: (preset: Table) => boolean): string {
  const used = stringsAt(readToml(text), ['use']);
  const kept = used.filter((name) => !matches(presetOf(merge, name)));
  if (kept.length === used.length) {
    return text;
  }
  let result = setList(text, 'use', kept);
  const [wanted, left] = [merge(text), merge(result)];
  const isLost = (...path: string[]) =>
    formatValue(valueAt(wanted, path) ?? []) !== formatValue(valueAt(left, path) ?? []);

  for (const key of paramLists.filter((key) => isLost(key))) {
    result = setList(result, key, stringsAt(wanted, [key]));
  }
  for (const key of ['pixel_art', 'reach'].filter((key) => isLost(key))) {
    result = setValue(result, [key], wanted[key]);
  }
  for (const [instance, params] of entriesAt(wanted, ['effects']).filter(([name]) =>
    isLost('effects', name),
  )) {
    result = ensureEffect(result, instance);
    for (const [param, value] of entriesAt(params).filter(([name]) =>
      isLost('effects', instance, name),
    )) {
      result = setValue(result, ['effects', instance, param], value);
    }
  }
  for (const [name, clip] of entriesAt(wanted, ['clips']).filter(([name]) =>
    isLost('clips', name),
  )) {
    result = writeClip(result, name, clip);
  }
  return result;
}

function detachClip(text: string, merge: Merge, clip: string): string {
  return detachPresets(text, merge, (preset) => valueAt(preset, ['clips', clip]) !== undefined);
}

function detachEffect(text: string, merge: Merge, instance: string): string {
  return detachPresets(text, merge, (preset) => instancesOf(preset).includes(instance));
}

/** A clip replaces a preset's whole, so an edit starts from a copy of it. */
function ownClip(text: string, merge: Merge, name: string): string {
  return valueAt(readToml(text), ['clips', name]) ? text : copyClip(text, merge, name, name);
}

/** Where the material has a clip of its own under a name of the preset's, the preset's gets another. */
export function addPreset(
  text: string,
  merge: Merge,
  name: string,
): { text: string; clip: string } {
  const own = readToml(text);
  const added = {
    text: setList(text, 'use', [...stringsAt(own, ['use']), name]),
    clip: name,
  };
  for (const [clip, content] of entriesAt(presetOf(merge, name), ['clips'])) {
    if (valueAt(own, ['clips', clip])) {
      const free = freeName(clip, Object.keys(merge(added.text).clips ?? {}));
      added.text = writeClip(added.text, free, content);
      added.clip = clip === name ? free : added.clip;
    }
  }
  return added;
}

/** `undefined` gives the parameter back its preset's value, or its default. */
export function setParam(
  text: string,
  { instance, param }: ParamRef,
  value: Toml | undefined,
): string {
  return ensureEffect(setValue(text, ['effects', instance, param], value), instance);
}

/** Makes these the only parameters of the instance in that list. */
export function setListed(
  text: string,
  list: ParamList,
  instance: string,
  params: readonly string[],
): string {
  const others = stringsAt(readToml(text), [list]).filter(
    (name) => !name.startsWith(`${instance}.`),
  );
  return setList(text, list, [...others, ...params.map((param) => paramName({ instance, param }))]);
}

/** `origin` is empty for a built-in effect under its own name. */
export function addEffect(
  text: string,
  instance: string,
  origin: { effect?: string; source?: string },
): string {
  return setValue(text, ['effects', instance], origin);
}

/** Makes an instance run a user's file, and keeps its settings. */
export function setSource(text: string, merge: Merge, instance: string, path: string): string {
  const detached = detachPresets(
    text,
    merge,
    (preset) => valueAt(preset, ['effects', instance, 'effect']) !== undefined,
  );
  return removeValue(setValue(detached, ['effects', instance, 'source'], path), [
    'effects',
    instance,
    'effect',
  ]);
}

/** The parameter whose value this one takes, if it is written so. */
export function leaderOf(document: Table, { instance, param }: ParamRef): ParamRef | undefined {
  const leader = valueAt(document, ['effects', instance, param, 'follow']);
  return typeof leader === 'string' ? paramRef(leader) : undefined;
}

/** Every parameter that follows another, with that one. */
export function followersOf(document: Table): { follower: ParamRef; leader: ParamRef }[] {
  return entriesAt(document, ['effects']).flatMap(([instance, params]) =>
    entriesAt(params).flatMap(([param]) => {
      const leader = leaderOf(document, { instance, param });
      return leader ? [{ follower: { instance, param }, leader }] : [];
    }),
  );
}

/**
 * Its tracks go with it. Clips stay, as a game may play them, and what followed one of its
 * parameters keeps that one's value.
 */
export function removeEffect(
  text: string,
  merge: Merge,
  instance: string,
  valueOf: (leader: ParamRef) => Toml | undefined,
): string {
  let result = detachEffect(text, merge, instance);
  for (const { follower, leader } of followersOf(merge(result))) {
    if (leader.instance === instance) {
      result = setParam(result, follower, valueOf(leader));
    }
  }
  result = removeValue(result, ['effects', instance]);
  for (const list of paramLists) {
    result = setListed(result, list, instance, []);
  }
  for (const [name] of entriesAt(readToml(result), ['clips'])) {
    result = ensureTable(removeValue(result, ['clips', name, instance]), ['clips', name]);
  }
  return result;
}

export function addClip(text: string, name: string): string {
  return setValue(text, ['clips', name], {});
}

export function copyClip(text: string, merge: Merge, from: string, name: string): string {
  return writeClip(text, name, valueAt(merge(text), ['clips', from]));
}

export function renameClip(text: string, merge: Merge, from: string, name: string): string {
  return renameKey(detachClip(text, merge, from), ['clips', from], name);
}

/** Its effects stay, also those that nothing else names. */
export function removeClip(text: string, merge: Merge, name: string): string {
  const animated = instancesIn(valueAt(merge(text), ['clips', name]));
  const removed = removeValue(detachClip(text, merge, name), ['clips', name]);
  const left = instancesOf(merge(removed));
  return animated.filter((instance) => !left.includes(instance)).reduce(ensureEffect, removed);
}

export function setMarkers(
  text: string,
  merge: Merge,
  clip: string,
  markers: readonly Marker[],
): string {
  const written = markers.map(({ time, name }) => [time, name]);
  return setClipOption(text, merge, clip, 'markers', written.length > 0 ? written : undefined);
}

export function setClipOption(
  text: string,
  merge: Merge,
  clip: string,
  option: string,
  value: Toml | undefined,
): string {
  return setValue(ownClip(text, merge, clip), ['clips', clip, option], value);
}

/** With no keys the track goes, and its effect stays. */
export function setTrack(
  text: string,
  merge: Merge,
  clip: string,
  ref: ParamRef,
  keys: readonly Key[],
): string {
  const owned = ownClip(text, merge, clip);
  const path = ['clips', clip, ref.instance, ref.param];
  return keys.length > 0
    ? setValue(owned, path, writeTrack(keys, valueAt(readToml(owned), path)))
    : ensureEffect(removeValue(owned, path), ref.instance);
}

// What the controls and the timeline do to a material, each as a function from text to text.

import {
  emptyTable,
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
import { type Key, readTrack, writeTrack } from './track';

/** The text of each preset, by name. */
export type Presets = ReadonlyMap<string, string>;

/** `dissolve.amount`, as its two halves. */
export interface ParamRef {
  instance: string;
  param: string;
}

export interface Track extends ParamRef {
  keys: Key[];
}

export interface Clip {
  name: string;
  /** One way, in seconds. */
  length: number;
  /** Its least length, whatever its keys. */
  duration: number;
  /** Infinity for "forever". */
  loops: number;
  yoyo: boolean;
  hold: boolean;
  ignoresRetrigger: boolean;
  realClock: boolean;
  tracks: Track[];
}

export const paramName = ({ instance, param }: ParamRef) => `${instance}.${param}`;

function mergeInto(target: Table, source: Table, path: Path = []): Table {
  for (const [key, value] of entriesAt(source)) {
    const present = target[key];
    const isWholeClip = path.length === 1 && path[0] === 'clips';
    if (isTable(value) && !isWholeClip) {
      target[key] = mergeInto(isTable(present) ? present : emptyTable(), value, [...path, key]);
    } else if (key === 'per_actor' && Array.isArray(value) && Array.isArray(present)) {
      target[key] = [...new Set([...present, ...value])];
    } else {
      target[key] = value;
    }
  }
  return target;
}

/** The document with the presets of its `use` merged in. */
export function withPresets(own: Table, presets: Presets): Table {
  const layers = stringsAt(own, ['use']).map((name) =>
    withPresets(readToml(presets.get(name) ?? ''), presets),
  );
  return [...layers, own].reduce((merged, layer) => mergeInto(merged, layer), emptyTable());
}

function lastMarkerTime(markers: Toml | undefined): number {
  const last = Array.isArray(markers) ? markers.at(-1) : undefined;
  return Array.isArray(last) ? Number(last[0]) || 0 : 0;
}

export function clipsOf(document: Table): Clip[] {
  return entriesAt(document, ['clips']).map(([name, clip]) => {
    const tracks = entriesAt(clip).flatMap(([instance, params]) =>
      entriesAt(params).map(([param, track]) => ({ instance, param, keys: readTrack(track) })),
    );
    const option = (key: string) => valueAt(clip, [key]);
    const duration = Math.max(0, Number(option('duration')) || 0);
    const ends = tracks.map((track) => track.keys.at(-1)?.time ?? 0);
    return {
      name,
      duration,
      length: Math.max(duration, lastMarkerTime(option('markers')), ...ends),
      loops: option('loops') === 'forever' ? Infinity : Math.max(1, Number(option('loops')) || 1),
      yoyo: option('yoyo') === true,
      hold: option('hold') === true,
      ignoresRetrigger: option('retrigger') === 'ignore',
      realClock: option('clock') === 'real',
      tracks,
    };
  });
}

/** `name`, or the first of `name2`, `name3`… that is not taken. */
export function freeName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); ++number) {
    candidate = `${name}${String(number)}`;
  }
  return candidate;
}

function setList(text: string, key: string, items: string[]): string {
  return setValue(text, [key], items.length > 0 ? items : undefined);
}

function ensureEffect(text: string, instance: string): string {
  return valueAt(readToml(text), ['effects', instance])
    ? text
    : setValue(text, ['effects', instance], {});
}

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
function detachPresets(
  text: string,
  presets: Presets,
  matches: (preset: Table) => boolean,
): string {
  const own = readToml(text);
  const used = stringsAt(own, ['use']);
  const kept = used.filter((name) => !matches(withPresets({ use: [name] }, presets)));
  if (kept.length === used.length) {
    return text;
  }
  const wanted = withPresets(own, presets);
  const left = withPresets({ ...own, use: kept }, presets);
  const isLost = (...path: string[]) =>
    formatValue(valueAt(wanted, path) ?? []) !== formatValue(valueAt(left, path) ?? []);

  let result = setList(text, 'use', kept);
  for (const key of ['per_actor', 'pixel_art'].filter((key) => isLost(key))) {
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

function detachClip(text: string, presets: Presets, clip: string): string {
  return detachPresets(text, presets, (preset) => valueAt(preset, ['clips', clip]) !== undefined);
}

function detachEffect(text: string, presets: Presets, instance: string): string {
  return detachPresets(
    text,
    presets,
    (preset) =>
      valueAt(preset, ['effects', instance]) !== undefined ||
      clipsOf(preset).some((clip) => clip.tracks.some((track) => track.instance === instance)),
  );
}

/** A clip replaces a preset's whole, so an edit starts from a copy of it. */
function ownClip(text: string, presets: Presets, name: string): string {
  const own = readToml(text);
  return valueAt(own, ['clips', name])
    ? text
    : writeClip(text, name, valueAt(withPresets(own, presets), ['clips', name]));
}

export function addPreset(text: string, name: string): string {
  return setList(text, 'use', [...new Set([...stringsAt(readToml(text), ['use']), name])]);
}

/** `undefined` gives the parameter back its preset's value, or its default. */
export function setParam(
  text: string,
  { instance, param }: ParamRef,
  value: Toml | undefined,
): string {
  return ensureEffect(setValue(text, ['effects', instance, param], value), instance);
}

export function setPerActor(text: string, instance: string, params: readonly string[]): string {
  const others = stringsAt(readToml(text), ['per_actor']).filter(
    (name) => !name.startsWith(`${instance}.`),
  );
  return setList(text, 'per_actor', [
    ...others,
    ...params.map((param) => paramName({ instance, param })),
  ]);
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
export function setSource(text: string, presets: Presets, instance: string, path: string): string {
  const detached = detachPresets(
    text,
    presets,
    (preset) => valueAt(preset, ['effects', instance, 'effect']) !== undefined,
  );
  return removeValue(setValue(detached, ['effects', instance, 'source'], path), [
    'effects',
    instance,
    'effect',
  ]);
}

/** Its tracks go with it, and so does a clip that had no others and no markers. */
export function removeEffect(text: string, presets: Presets, instance: string): string {
  let result = setPerActor(
    removeValue(detachEffect(text, presets, instance), ['effects', instance]),
    instance,
    [],
  );
  const document = readToml(result);
  for (const { name, tracks } of clipsOf(document)) {
    const isEmptied =
      tracks.length > 0 &&
      tracks.every((track) => track.instance === instance) &&
      !Array.isArray(valueAt(document, ['clips', name, 'markers']));
    result = removeValue(result, isEmptied ? ['clips', name] : ['clips', name, instance]);
  }
  return result;
}

export function addClip(text: string, name: string): string {
  return setValue(text, ['clips', name], {});
}

export function copyClip(text: string, presets: Presets, from: string, name: string): string {
  return writeClip(text, name, valueAt(withPresets(readToml(text), presets), ['clips', from]));
}

export function renameClip(text: string, presets: Presets, from: string, name: string): string {
  return renameKey(detachClip(text, presets, from), ['clips', from], name);
}

export function removeClip(text: string, presets: Presets, name: string): string {
  return removeValue(detachClip(text, presets, name), ['clips', name]);
}

export function setClipOption(
  text: string,
  presets: Presets,
  clip: string,
  option: string,
  value: Toml | undefined,
): string {
  return setValue(ownClip(text, presets, clip), ['clips', clip, option], value);
}

/** With no keys the track goes, and its effect stays. */
export function setTrack(
  text: string,
  presets: Presets,
  clip: string,
  ref: ParamRef,
  keys: readonly Key[],
): string {
  const owned = ownClip(text, presets, clip);
  const path = ['clips', clip, ref.instance, ref.param];
  return keys.length > 0
    ? setValue(owned, path, writeTrack(keys, valueAt(readToml(owned), path)))
    : ensureEffect(removeValue(owned, path), ref.instance);
}

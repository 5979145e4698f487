// Commands that more than one part of the editor gives.

import {
  addClip,
  addEffect,
  addPreset,
  type Clip,
  clipsOf,
  freeName,
  paramName,
  type ParamRef,
  setSource,
  setTrack,
  type Track,
  withPresets,
} from '../document/material';
import { componentCount, writtenValue } from '../document/param';
import { keyTimeAt } from '../document/playback';
import { baseName, kindOf, type Project, stemOf, withTextFile } from '../document/project';
import { readToml, valueAt } from '../document/toml';
import { setValue } from '../document/toml-edit';
import {
  asValue,
  type Key,
  keyIndexAt,
  numbersOf,
  putKey,
  sample,
  type Value,
} from '../document/track';
import type { InstanceInfo, ParamInfo, Problem } from '../engine/engine';
import { effectTemplate, starterText } from '../files/starter';
import { dismissAll, notify, notifyProblem } from './notices';
import {
  clipOf,
  commit,
  configure,
  edit,
  engine,
  getState,
  homeCamera,
  presets,
  projectOf,
  setState,
  type Settings,
  type State,
} from './store';
import { synced, withEngine } from './sync';
import { playClip } from './transport';

export function paramInfoOf(state: State, { instance, param }: ParamRef): ParamInfo | undefined {
  const effect = state.info?.instances.find(({ name }) => name === instance)?.effect;
  return effect?.params.find(({ name }) => name === param);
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
  const written = asValue(valueAt(state.merged, ['effects', ref.instance, ref.param]));
  return (
    written ?? writtenValue(param, numbersOf(param.default.numbers ?? 0, componentCount(param)))
  );
}

export function playheadKeyTime(state: State): number {
  return keyTimeAt(clipOf(state), state.time);
}

/** Rewrites a track of the clip on the timeline. A material with no clip gets one. */
export function setKeys(ref: ParamRef, keys: readonly Key[], gesture?: string): void {
  const clip = clipOf(getState())?.name ?? ref.instance;
  edit((text) => setTrack(text, presets, clip, ref, keys), gesture);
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
    setState({ selectedKey: { ...ref, index: keyIndexAt(keys, time) } });
  }
}

export function removeKey(track: Track, index: number): void {
  setKeys(
    track,
    track.keys.filter((_, at) => at !== index),
  );
  setState({ selectedKey: undefined });
}

function spanningKeys(from: Value, to: Value): Key[] {
  return [
    { time: 0, value: from, ease: 'linear' },
    { time: clipOf(getState())?.length || 1, value: to, ease: 'linear' },
  ];
}

/** An amount rises from 0 to 1. Anything else starts out as it is. */
export function addTrack(ref: ParamRef, param: ParamInfo): void {
  const value = currentValue(getState(), ref, param, 0);
  setKeys(ref, ref.param === 'amount' ? spanningKeys(0, 1) : spanningKeys(value, value));
  setState({ selectedKey: { ...ref, index: 1 } });
}

/** At amount 0 an effect cannot be seen, so it comes with a track in the clip on the timeline. */
export function withEffect(text: string, name: string, source?: string): string {
  const state = getState();
  const merged = withPresets(readToml(text), presets);
  const clips = clipsOf(merged);
  const taken = [
    ...Object.keys(merged.effects ?? {}),
    ...clips.flatMap((clip) => clip.tracks.map((track) => track.instance)),
  ];
  const instance = freeName(name, taken);
  const added = addEffect(
    text,
    instance,
    source === undefined && instance !== name ? { effect: name } : { source },
  );
  return setTrack(
    added,
    presets,
    clipOf(state)?.name ?? instance,
    { instance, param: 'amount' },
    spanningKeys(0, 1),
  );
}

export function addBuiltinEffect(name: string): void {
  edit((text) => withEffect(text, name));
  setState({ playing: true });
}

function freeEffectFile(name: string): string {
  return `${freeName(name, [...projectOf(getState()).files.keys()].map(stemOf))}.glsl`;
}

export function addCustomEffect(): void {
  const project = projectOf(getState());
  const path = freeEffectFile('custom');
  commit({
    ...withTextFile(project, path, effectTemplate),
    text: withEffect(project.text, stemOf(path), path),
  });
  showCode(path);
}

/** Opens an instance's GLSL. A built-in effect is first copied into the project. */
export function editEffectSource({ name, effect }: InstanceInfo): void {
  const project = projectOf(getState());
  const builtin = engine.effects.find(({ file }) => file === effect.file);
  if (!builtin) {
    showCode(baseName(effect.file));
    return;
  }
  const path = freeEffectFile(name);
  commit({
    ...withTextFile(project, path, builtin.source),
    text: setSource(project.text, presets, name, path),
  });
  showCode(path);
}

export function showCode(file: string | undefined, line?: number): void {
  configure({ codeOpen: true });
  setState({ codeFile: file, codeJump: line ? { line } : undefined });
}

export function showProblem(problem: Problem): void {
  const file = baseName(problem.file);
  showCode(projectOf(getState()).files.has(file) ? file : undefined, problem.line);
}

export function newClip(): void {
  const name = freeName(
    'clip',
    getState().clips.map((clip) => clip.name),
  );
  edit((text) => addClip(text, name));
  playClip(name);
}

export function setPixelArt(text: string, on: boolean): string {
  return setValue(text, ['pixel_art'], on || undefined);
}

function presetText(source: string): string {
  return getState().own.pixel_art === true ? setPixelArt(source, true) : source;
}

/** Whether replacing the material would lose nothing that the user made. */
export function isUntouched(): boolean {
  const { text } = projectOf(getState());
  return [starterText, ...presets.values()].some((source) => presetText(source) === text);
}

export function startFromPreset(name: string): void {
  edit(() => presetText(presets.get(name) ?? ''));
  playClip(name);
}

export function mergePreset(name: string): void {
  edit((text) => addPreset(text, name));
  playClip(name);
}

export function setMode(mode: Settings['mode']): void {
  configure({ mode });
  setState(homeCamera);
}

const pixelArtSide = 64;
/** A row of this many squares or more is probably a strip of frames. */
const fewestInStrip = 3;

async function suggestForSprite(): Promise<void> {
  await synced();
  const { spriteInfo, info } = getState();
  if (!spriteInfo?.frames[0]) {
    return;
  }
  const { width, height } = spriteInfo.frames[0];
  const squares = width / height;
  const isImage = kindOf(projectOf(getState()).sprite) === 'image';
  if (isImage && Number.isInteger(squares) && squares >= fewestInStrip) {
    notify({
      tone: 'info',
      title: `Is this a strip of ${String(squares)} frames?`,
      action: { label: 'Cut it', run: () => void setGrid({ width: height, height }) },
    });
  } else if (!info?.pixelArt && Math.max(width, height) <= pixelArtSide) {
    notify({
      tone: 'info',
      title: 'Is this pixel art?',
      detail: 'Pixel art mode keeps texels sharp, and moves effects in whole texels.',
      action: { label: 'Turn it on', run: () => edit((text) => setPixelArt(text, true)) },
    });
  }
}

export async function setGrid(grid: Project['grid']): Promise<void> {
  const { sprite, files } = projectOf(getState());
  const outcome = await withEngine(() => engine.loadSprite(sprite, files, grid));
  if (outcome.ok) {
    showArt({ ...projectOf(getState()), grid }, 'sprite');
  } else {
    notifyProblem('The image was not cut', outcome.error);
  }
}

/** Commits a project, and turns the preview to its sprite or model. */
export function showArt(project: Project, art: 'sprite' | 'model'): void {
  dismissAll();
  commit(
    art === 'sprite' && project.sprite !== projectOf(getState()).sprite
      ? { ...project, grid: undefined }
      : project,
  );
  if (art === 'model') {
    configure({ shape: undefined, modelAnimation: undefined });
    setMode('stage');
    return;
  }
  configure({ frame: undefined, spriteAnimation: undefined });
  setMode(getState().settings.mode === 'crowd' ? 'crowd' : 'sprite');
  void suggestForSprite();
}

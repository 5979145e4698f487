// Commands on effects, code and art that more than one part of the editor gives.

import {
  addEffect,
  freeName,
  instancesOf,
  removeEffect,
  setSource,
  setTrack,
} from '../document/material';
import { findFile, stemOf } from '../document/paths';
import { kindOf, materialFile, type Project, withTextFile } from '../document/project';
import type { InstanceInfo, Problem } from '../engine/engine';
import { effectTemplate } from '../files/starter';
import { listed, t, titleOf } from '../words';
import { notify, notifyProblem } from './notices';
import { setPixelArt } from './stock';
import {
  clipOf,
  commit,
  configure,
  edit,
  engine,
  getState,
  homeCamera,
  merge,
  offerUndo,
  projectOf,
  setState,
  type Settings,
} from './store';
import { synced, withEngine } from './sync';
import { materialValue, paramInfoOf, spanningKeys } from './values';

/** At amount 0 an effect cannot be seen, so it comes with a track in the clip on the timeline. */
export function withEffect(text: string, name: string, source?: string): string {
  const instance = freeName(name, instancesOf(merge(text)));
  const origin = source === undefined && instance !== name ? { effect: name } : { source };
  return setTrack(
    addEffect(text, instance, origin),
    merge,
    clipOf(getState())?.name ?? instance,
    { instance, param: 'amount' },
    spanningKeys(0, 1),
  );
}

/** Brings an effect's card, or one of its controls, into sight. */
export function reveal(instance: string, param?: string): void {
  setState({ revealed: { instance, param } });
}

export function addBuiltinEffect(name: string): void {
  const instance = freeName(name, instancesOf(getState().merged));
  edit((text) => withEffect(text, name));
  setState({ playing: true });
  reveal(instance);
}

export function deleteEffect(instance: string): void {
  const state = getState();
  const clips = state.clips
    .filter(({ tracks }) => tracks.some((track) => track.instance === instance))
    .map(({ name }) => name);
  const isRemoved = edit((text) =>
    removeEffect(text, merge, instance, (leader) => {
      const param = paramInfoOf(state, leader);
      return param && materialValue(state, leader, param);
    }),
  );
  if (isRemoved) {
    offerUndo(
      t('Removed {name}', { name: titleOf(instance) }),
      clips[0] && t('Its tracks went with it, from {clips}.', { clips: listed(clips) }),
    );
  }
}

function freeEffectFile(name: string): string {
  return `${freeName(name, [...projectOf(getState()).files.keys()].map(stemOf))}.glsl`;
}

export function addCustomEffect(): void {
  const project = projectOf(getState());
  const path = freeEffectFile('custom');
  const instance = freeName(stemOf(path), instancesOf(getState().merged));
  commit({
    ...withTextFile(project, path, effectTemplate),
    text: withEffect(project.text, instance, path),
  });
  showCode(path);
  reveal(instance);
}

/** Opens an instance's GLSL. A built-in effect is first copied into the project. */
export function editEffectSource({ name, effect }: InstanceInfo): void {
  const project = projectOf(getState());
  const builtin = engine.effects.find(({ file }) => file === effect.file);
  if (!builtin) {
    showCode(findFile(project.files, effect.file));
    return;
  }
  const path = freeEffectFile(name);
  commit({
    ...withTextFile(project, path, builtin.source),
    text: setSource(project.text, merge, name, path),
  });
  showCode(path);
}

export function showCode(file: string | undefined, line?: number): void {
  configure({ codeOpen: true });
  setState({ codeFile: file, codeJump: line ? { line } : undefined });
}

/** The name of the code tab that holds a problem's line, if one does. */
export function tabOf(project: Project, { file }: Problem): string | undefined {
  const key = kindOf(file) === 'effect' ? findFile(project.files, file) : undefined;
  return file === materialFile(project) ? file : key;
}

export function showProblem(problem: Problem): void {
  const project = projectOf(getState());
  const tab = tabOf(project, problem);
  showCode(tab === materialFile(project) ? undefined : tab, tab === undefined ? 0 : problem.line);
}

export function setMode(mode: Settings['mode']): void {
  configure({ mode });
  setState({ ...homeCamera, aim: undefined });
}

const pixelArtSide = 64;
/** A row of this many squares or more is probably a strip of frames. */
const fewestInStrip = 3;

function suggestForSprite(): void {
  const { spriteInfo, info } = getState();
  if (!spriteInfo?.frames[0]) {
    return;
  }
  const { width, height } = spriteInfo.frames[0];
  const count = width / height;
  if (
    spriteInfo.frames.length === 1 &&
    canBeCut(projectOf(getState())) &&
    Number.isInteger(count) &&
    count >= fewestInStrip
  ) {
    notify({
      tone: 'info',
      title: t('Is this a strip of {count} frames?', { count }),
      actions: [{ label: t('Cut it'), run: () => void setGrid({ width: height, height }) }],
    });
  } else if (!info?.pixelArt && Math.max(width, height) <= pixelArtSide) {
    notify({
      tone: 'info',
      title: t('Is this pixel art?'),
      detail: t('Pixel art mode keeps texels sharp, and moves effects in whole texels.'),
      actions: [{ label: t('Turn it on'), run: () => edit((text) => setPixelArt(text, true)) }],
    });
  }
}

export const canBeCut = ({ sprite, files }: Project) =>
  kindOf(sprite) === 'image' && files.has(sprite);

export async function setGrid(grid: Project['grid']): Promise<void> {
  const { sprite, files } = projectOf(getState());
  const outcome = await withEngine(() => engine.loadSprite(sprite, files, grid));
  if (outcome.ok) {
    showArt({ ...projectOf(getState()), grid }, 'sprite');
  } else {
    notifyProblem(t('The image was not cut'), outcome.error);
  }
}

export type Art = 'sprite' | 'model';

/** The view that turns the preview to the project's sprite or model. */
export function viewOfArt(art: Art): Partial<Settings> {
  if (art === 'model') {
    return { mode: 'stage', shape: undefined, modelAnimation: undefined };
  }
  const mode = getState().settings.mode === 'crowd' ? 'crowd' : 'sprite';
  return { mode, inParts: false, frame: undefined, spriteAnimation: undefined };
}

/** For art that has just come into the preview. */
export async function greetArt(art: Art): Promise<void> {
  setState(homeCamera);
  await synced();
  const { warnings = [] } = getState()[`${art}Info`] ?? {};
  if (warnings.length > 0) {
    notify({
      tone: 'warning',
      title: t('Check {name}', { name: projectOf(getState())[art] ?? '' }),
      detail: warnings.map(({ message }) => message).join(' '),
    });
  }
  if (art === 'sprite') {
    suggestForSprite();
  }
}

export function showArt(project: Project, art: Art): void {
  commit(project, { view: viewOfArt(art) });
  void greetArt(art);
}

import { spanOf } from '../document/playback';
import type { Preview, Subject, Target } from '../engine/engine';
import { clipOf, type State } from './store';

/** The choice if it still exists, else the first animation. The empty name chooses none. */
function animationOf(
  chosen: string | undefined,
  animations: { name: string }[] = [],
): string | undefined {
  return chosen === ''
    ? undefined
    : (animations.find(({ name }) => name === chosen) ?? animations[0])?.name;
}

export function targetOf(state: State): Target {
  return state.settings.mode === 'stage' ? 'mesh' : 'sprite';
}

/** Names only what the engine has: the text may be ahead of it, and settings may be stale. */
export function subjectOf(state: State, target = targetOf(state)): Subject {
  const { settings, info, spriteInfo, modelInfo } = state;
  const clip = (
    info?.clips.find(({ name }) => name === clipOf(state)?.name) ??
    (state.problem && info?.clips.at(-1))
  )?.name;
  if (target === 'mesh') {
    return {
      clip,
      animation: settings.shape
        ? undefined
        : animationOf(settings.modelAnimation, modelInfo?.animations),
    };
  }
  return {
    clip,
    frame: spriteInfo?.frames.find(({ name }) => name === settings.frame)?.name,
    animation: animationOf(settings.spriteAnimation, spriteInfo?.animations),
  };
}

export function previewOf(state: State): Preview {
  const { settings, info, time, zoom, pan, orbit } = state;
  const clip = clipOf(state);
  // At its very end a clip is over, or into its next loop. Paused there, one wants its last keys.
  const isOnLastKey = !state.playing && !clip?.hold && time === spanOf(clip).period;
  return {
    ...subjectOf(state),
    mode: settings.mode,
    time: isOnLastKey ? time - 1e-5 : time,
    bystander: settings.bystander,
    crowdSize: settings.crowdSize,
    shape: settings.shape ?? (state.modelInfo ? undefined : 'torus'),
    view: info?.views.find((view) => view === settings.view),
    zoom,
    pan,
    orbit,
  };
}

import { spanOf } from '../document/playback';
import type { Preview, Problem, Stance, Subject, Target } from '../engine/engine';
import { knightAt, motionAt } from './stance';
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

/** Why the art of that kind cannot be shown. */
export function artProblemOf(state: State, target = targetOf(state)): Problem | undefined {
  return target === 'mesh' ? state.modelProblem : state.spriteProblem;
}

/** What keeps the preview from showing the project as it stands. */
export function problemOf(state: State): Problem | undefined {
  return state.problem ?? artProblemOf(state) ?? state.drawProblem;
}

/** The backgrounds that the style sheet draws, each with the one colour that is nearest to it. */
export const backdrops = new Map([
  ['studio', '#2c2f3a'],
  ['checker', '#2b2d34'],
  ['light', '#d6d8dd'],
  ['black', '#000000'],
  ['white', '#ffffff'],
]);

function stanceOf(state: State): Stance {
  const { mode, blend, flipped, moving, inParts } = state.settings;
  if (mode !== 'sprite') {
    return { blend };
  }
  const { shift = 0, roam, ...motion } = moving ? motionAt(spanOf(clipOf(state)), state.time) : {};
  return {
    blend,
    roam,
    shift: flipped ? -shift : shift,
    flipped: flipped !== (motion.flipped ?? false),
    figure: inParts ? knightAt(state.earlier + state.time) : undefined,
  };
}

export function hasBystander({ settings }: State): boolean {
  return (
    settings.bystander &&
    (settings.mode === 'stage' || (settings.mode === 'sprite' && !settings.moving))
  );
}

export function previewOf(state: State): Preview {
  const { settings, info, time, zoom, pan, orbit } = state;
  const clip = clipOf(state);
  // At its very end a clip is over, or into its next loop. Paused there, one wants its last keys.
  const isOnLastKey = !state.playing && !clip?.hold && time === spanOf(clip).period;
  return {
    ...subjectOf(state),
    ...stanceOf(state),
    mode: settings.mode,
    time: isOnLastKey ? time - 1e-5 : time,
    poseTime: state.earlier + time,
    bystander: hasBystander(state),
    // A blend needs something in the canvas to meet.
    background:
      settings.blend === 'normal' || settings.mode === 'stage'
        ? undefined
        : (backdrops.get(settings.background) ?? settings.background),
    crowdSize: settings.crowdSize,
    shape: settings.shape ?? (state.modelInfo ? undefined : 'torus'),
    view: info?.views.find((view) => view === settings.view),
    zoom,
    pan,
    orbit,
  };
}

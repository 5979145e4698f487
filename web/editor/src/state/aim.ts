// A click on the actor plays the clip from that point, as a game would with `set`.

import { leaderOf, paramName, type ParamRef, setList, setParam } from '../document/material';
import { stringsAt } from '../document/toml';
import { round } from '../document/track';
import type { InstanceInfo, ParamInfo } from '../engine/engine';
import { targetOf } from './preview';
import { clipOf, projectOf, type State } from './store';

function pointsOf(
  state: State,
  matches: (instance: InstanceInfo, param: ParamInfo) => boolean,
): ParamRef[] {
  return (state.info?.instances ?? []).flatMap((instance) =>
    instance.effect.params
      .filter(
        (param) => param.kind === 'point' && param.type === 'vec2' && matches(instance, param),
      )
      .map((param) => ({ instance: instance.name, param: param.name })),
  );
}

/** The points of the clip that a game can set; failing those, its effects' centres. */
export function aimedPoints(state: State): ParamRef[] {
  const tracks = clipOf(state)?.tracks ?? [];
  const inClip = (matches: (instance: InstanceInfo, param: string) => boolean) =>
    pointsOf(
      state,
      (instance, { name }) =>
        tracks.some((track) => track.instance === instance.name) &&
        instance.ignored[targetOf(state)][name] === undefined &&
        matches(instance, name),
    ).filter((point) => !leaderOf(state.merged, point));
  const perActor = stringsAt(state.merged, ['per_actor']).concat(
    stringsAt(state.merged, ['in_world']),
  );
  const settable = inClip(({ name }, param) => perActor.includes(`${name}.${param}`));
  return settable.length > 0 ? settable : inClip((_, param) => param === 'center');
}

/**
 * The material as the preview shows it, if that is not as it is written. The preview has no game to
 * give a point in the world, so such a point is the actor's middle until it is clicked.
 */
export function previewText(state: State): string | undefined {
  const inWorld = stringsAt(state.own, ['in_world']);
  const worldPoints = pointsOf(state, ({ name }, param) =>
    inWorld.includes(`${name}.${param.name}`),
  );
  const { aim } = state;
  const aimed = aim ? aimedPoints(state) : [];
  if (state.problem || worldPoints.length + aimed.length === 0) {
    return undefined;
  }
  const names = worldPoints.map(paramName);
  let text = setList(
    projectOf(state).text,
    'in_world',
    inWorld.filter((name) => !names.includes(name)),
  );
  for (const point of worldPoints) {
    text = setParam(text, point, [0.5, 0.5]);
  }
  for (const point of aimed) {
    text = setParam(text, point, aim && [round(aim.x, 3), round(aim.y, 3)]);
  }
  return text;
}

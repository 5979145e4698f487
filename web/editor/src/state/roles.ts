import { findFile } from '../document/paths';
import { projectOf, type State } from './store';

export type Role = 'Sprite' | 'Model' | 'In the material' | 'In the sprite' | 'In the model';

/** What each of the project's files is for. One that is left out is unused. */
export function rolesOf(state: State): Map<string | undefined, Role> {
  const { files, sprite, model } = projectOf(state);
  const all = (keys: (string | undefined)[] = [], role: Role) =>
    keys.map((key) => [key, role] as const);
  return new Map([
    ...all(
      state.modelInfo?.files.map(({ key }) => key),
      'In the model',
    ),
    ...all(
      state.spriteInfo?.files.map(({ key }) => key),
      'In the sprite',
    ),
    ...all(state.problem && state.info?.files.map(({ key }) => key), 'In the material'),
    ...all(
      state.named.map(({ path }) => findFile(files, path)),
      'In the material',
    ),
    [model, 'Model'],
    [sprite, 'Sprite'],
  ]);
}

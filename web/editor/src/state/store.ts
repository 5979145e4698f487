import { create } from 'zustand';
import { endGesture, type History, record, redo, startHistory, undo } from '../document/history';
import { type Clip, clipsOf, type ParamRef, type Merge } from '../document/material';
import { pathsOfKind, type Project } from '../document/project';
import { emptyTable, readToml, type Table } from '../document/toml';
import type {
  Blend,
  Engine,
  MaterialInfo,
  ModelInfo,
  Outline,
  Point,
  Preview,
  Problem,
  Shape,
  SpriteInfo,
} from '../engine/engine';
import { t } from '../words';
import { dismissOutdated, notify } from './notices';

/** How the work is looked at. It is kept with the project. */
export interface Settings {
  mode: Preview['mode'];
  clip?: string;
  frame?: string;
  spriteAnimation?: string;
  modelAnimation?: string;
  /** Stands on the stage in place of the model. */
  shape?: Shape;
  view?: string;
  background: string;
  bystander: boolean;
  crowdSize: number;
  /** The many-part knight stands in for the sprite. */
  inParts: boolean;
  blend: Blend;
  flipped: boolean;
  moving: boolean;
  loop: boolean;
  speed: number;
  codeOpen: boolean;
  codeWidth: number;
  timelineHeight: number;
}

/** One state of the project, with what brings the change that made it into sight. */
export interface Step {
  project: Project;
  viewBefore?: Partial<Settings>;
  viewAfter?: Partial<Settings>;
}

/** The material's text, read. While the reader refuses it, these are from the last that it took. */
interface Reading {
  own: Table;
  /** With its presets merged in. */
  merged: Table;
  clips: Clip[];
  readable: boolean;
}

export interface State extends Reading {
  history: History<Step>;
  settings: Settings;
  /** The files that the present text names, whatever its errors. */
  named: Outline['named'];
  /** Of the last material that compiled. */
  info?: MaterialInfo;
  /** Why the present one does not. */
  problem?: Problem;
  /** Why the sprite or the model does not load, and why the last picture was not drawn. */
  spriteProblem?: Problem;
  modelProblem?: Problem;
  drawProblem?: Problem;
  spriteInfo?: SpriteInfo;
  modelInfo?: ModelInfo;
  time: number;
  /** Seconds that earlier loops of the preview took, through which the actor's own animation runs. */
  earlier: number;
  playing: boolean;
  /** Where the actor was clicked, in shares of its frame. */
  aim?: Point;
  /** Canvas pixels a texel; undefined fits the canvas. */
  zoom?: number;
  pan: Point;
  orbit: { yaw: number; pitch: number };
  selectedKey?: ParamRef & { index: number };
  selectedMarker?: number;
  /** An effect, or a control of it, for the inspector to bring into sight. */
  revealed?: { instance: string; param?: string };
  /** The effect file in the code pane; undefined for the material. */
  codeFile?: string;
  /** A line for the code pane to go to. */
  codeJump?: { line: number };
  dialog?: 'bake' | 'sheet' | 'shortcuts' | 'projects' | 'game';
}

export const defaultSettings: Settings = {
  mode: 'sprite',
  background: 'studio',
  bystander: true,
  crowdSize: 1000,
  inParts: false,
  blend: 'normal',
  flipped: false,
  moving: false,
  loop: true,
  speed: 1,
  codeOpen: window.innerWidth >= 1700,
  codeWidth: window.innerWidth >= 1700 ? 510 : 440,
  timelineHeight: window.innerHeight >= 800 ? 290 : 206,
};

export const homeCamera = { zoom: undefined, pan: { x: 0, y: 0 }, orbit: { yaw: 20, pitch: 18 } };

export const useEditor = create<State>(() => ({
  history: startHistory({ project: { name: '', text: '', files: new Map(), sprite: '' } }),
  named: [],
  settings: defaultSettings,
  own: emptyTable(),
  merged: emptyTable(),
  clips: [],
  readable: true,
  time: 0,
  earlier: 0,
  playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  ...homeCamera,
}));

export const { getState, setState } = useEditor;

/** Set before anything is shown. */
export let engine: Engine;

export function setEngine(created: Engine): void {
  engine = created;
}

export const projectOf = (state: State) => state.history.present.project;

/** The clip on the timeline: the chosen one, or else the material's last. */
export function clipOf({ clips, settings }: State): Clip | undefined {
  return clips.find((clip) => clip.name === settings.clip) ?? clips.at(-1);
}

/** Throws if the reader refuses the text. */
export const merge: Merge = (text) => {
  const { merged } = engine.outline(text);
  if (!merged) {
    throw new Error('The material cannot be read');
  }
  return merged;
};

export function readingOf(text: string): Partial<Reading> & Pick<State, 'named'> {
  const { merged, clips, named } = engine.outline(text);
  try {
    return merged && clips
      ? { own: readToml(text), merged, clips: clipsOf(clips, merged), readable: true, named }
      : { readable: false, named };
  } catch {
    // Compiling reports the fault, with its line.
    return { readable: false, named };
  }
}

/** The project and its view change as one. */
function setHistory(history: History<Step>, view?: Partial<Settings>): void {
  const state = getState();
  const { text } = history.present.project;
  dismissOutdated();
  setState({
    history,
    settings: view ? { ...state.settings, ...view } : state.settings,
    aim: undefined,
    ...(text === projectOf(state).text ? {} : readingOf(text)),
  });
}

/** Turns to another project, of which nothing is known yet. */
export function showWork(history: History<Step>, settings: Settings): void {
  dismissOutdated();
  setState(
    {
      ...useEditor.getInitialState(),
      ...readingOf(history.present.project.text),
      history,
      settings,
      playing: getState().playing,
    },
    true,
  );
}

export interface CommitOptions {
  /** Steps of one gesture are undone together, until `settle`. */
  gesture?: string | undefined;
  /** Changes with the project, and is undone with it. */
  view?: Partial<Settings> | undefined;
}

/** Makes a step that can be undone. */
export function commit(project: Project, { gesture, view }: CommitOptions = {}): void {
  const state = getState();
  const clip = clipOf(state)?.name;
  const replaced = Object.keys(view ?? {}).map((key) => [
    key,
    state.settings[key as keyof Settings],
  ]);
  const step = {
    project,
    viewBefore: { ...(Object.fromEntries(replaced) as Partial<Settings>), clip },
    viewAfter: { clip, ...view },
  };
  setHistory(record(state.history, step, gesture), view);
}

export function settle(): void {
  setState(({ history }) => ({ history: endGesture(history) }));
}

/** Changes the material's text, for a control. Says whether it did. */
export function edit(change: (text: string) => string, options?: CommitOptions): boolean {
  const project = projectOf(getState());
  let text;
  try {
    text = change(project.text);
    readToml(text);
  } catch {
    notify({
      tone: 'error',
      title: t('The material was not changed'),
      detail: t(
        'Its text has an error, or is laid out in a way that this control cannot edit. Change it in the code pane.',
      ),
    });
    return false;
  }
  if (text !== project.text) {
    commit({ ...project, text }, options);
  }
  return text !== project.text;
}

/** Nothing is undone out of sight: the clip and the code tab turn to where the change was. */
function travel(history: History<Step>, view: Partial<Settings> | undefined): void {
  const [from, to] = [projectOf(getState()), history.present.project];
  if (from === to) {
    return;
  }
  const codeFile = pathsOfKind(to.files, 'effect').find(
    (path) => from.files.has(path) && from.files.get(path) !== to.files.get(path),
  );
  setHistory(history, codeFile === undefined ? view : { ...view, codeOpen: true });
  if (codeFile !== undefined || from.text !== to.text) {
    setState({ codeFile });
  }
}

export function undoStep(): void {
  const { history } = getState();
  travel(undo(history), history.present.viewBefore);
}

export function redoStep(): void {
  const { history } = getState();
  travel(redo(history), history.future[0]?.viewAfter);
}

/** Says what the last step took away, with the way back. */
export function offerUndo(title: string, detail?: string): void {
  notify({ tone: 'info', title, detail, actions: [{ label: t('Undo'), run: undoStep }] });
}

export function configure(change: Partial<Settings>): void {
  setState(({ settings }) => ({ settings: { ...settings, ...change } }));
}

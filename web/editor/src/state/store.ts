import { create } from 'zustand';
import { endGesture, type History, record, redo, startHistory, undo } from '../document/history';
import { type Clip, clipsOf, type ParamRef, type Presets, withPresets } from '../document/material';
import type { Project } from '../document/project';
import { emptyTable, readToml, type Table } from '../document/toml';
import type {
  Engine,
  MaterialInfo,
  ModelInfo,
  Preview,
  Problem,
  Shape,
  SpriteInfo,
} from '../engine/engine';
import { notify } from './notices';

/** How the work is looked at. It survives a reload, and undo leaves it alone. */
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
  loop: boolean;
  speed: number;
  codeOpen: boolean;
  codeWidth: number;
  timelineHeight: number;
}

/** The material's text, read. While it is not TOML, these are from the last text that was. */
interface Reading {
  own: Table;
  /** With its presets merged in. */
  merged: Table;
  clips: Clip[];
  readable: boolean;
}

export interface State extends Reading {
  history: History<Project>;
  settings: Settings;
  /** Of the last material that compiled. */
  info?: MaterialInfo;
  /** Why the present one does not. */
  problem?: Problem;
  spriteInfo?: SpriteInfo;
  modelInfo?: ModelInfo;
  time: number;
  playing: boolean;
  /** Canvas pixels a texel; undefined fits the canvas. */
  zoom?: number;
  pan: { x: number; y: number };
  orbit: { yaw: number; pitch: number };
  selectedKey?: ParamRef & { index: number };
  /** The effect file in the code pane; undefined for the material. */
  codeFile?: string;
  /** A line for the code pane to go to. */
  codeJump?: { line: number };
  dialog?: 'sheet' | 'shortcuts';
}

export const defaultSettings: Settings = {
  mode: 'sprite',
  background: 'studio',
  bystander: true,
  crowdSize: 1000,
  loop: true,
  speed: 1,
  codeOpen: window.innerWidth >= 1700,
  codeWidth: window.innerWidth >= 1700 ? 510 : 440,
  timelineHeight: window.innerHeight >= 900 ? 290 : 222,
};

export const homeCamera = { zoom: undefined, pan: { x: 0, y: 0 }, orbit: { yaw: 20, pitch: 18 } };

export const useEditor = create<State>(() => ({
  history: startHistory({ name: '', text: '', files: new Map(), sprite: '' }),
  settings: defaultSettings,
  own: emptyTable(),
  merged: emptyTable(),
  clips: [],
  readable: true,
  time: 0,
  playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  ...homeCamera,
}));

export const { getState, setState } = useEditor;

/** Both are set by `start`, before anything is shown. */
export let engine: Engine;
export let presets: Presets;

export function start(created: Engine, project: Project, settings: Settings): void {
  engine = created;
  presets = new Map(engine.presets.map((preset) => [preset.name, preset.source]));
  setState({ settings });
  setHistory(startHistory(project));
}

export const projectOf = (state: State) => state.history.present;

/** The clip on the timeline: the chosen one, or else the material's last. */
export function clipOf({ clips, settings }: State): Clip | undefined {
  return clips.find((clip) => clip.name === settings.clip) ?? clips.at(-1);
}

function read(text: string): Partial<Reading> {
  try {
    const own = readToml(text);
    const merged = withPresets(own, presets);
    return { own, merged, clips: clipsOf(merged), readable: true };
  } catch {
    // The engine reports the fault, with its line.
    return { readable: false };
  }
}

function setHistory(history: History<Project>): void {
  const { text } = history.present;
  setState({ history, ...(text === projectOf(getState()).text ? {} : read(text)) });
}

/** Makes a step that can be undone. Steps of one `gesture` are undone together, until `settle`. */
export function commit(project: Project, gesture?: string): void {
  setHistory(record(getState().history, project, gesture));
}

export function settle(): void {
  setState(({ history }) => ({ history: endGesture(history) }));
}

/** Changes the material's text, for a control. */
export function edit(change: (text: string) => string, gesture?: string): void {
  const project = projectOf(getState());
  let text;
  try {
    text = change(project.text);
    readToml(text);
  } catch {
    notify({
      tone: 'error',
      title: 'The material was not changed',
      detail:
        'Its text has an error, or is laid out in a way that this control cannot edit. Change it in the code pane.',
    });
    return;
  }
  if (text !== project.text) {
    commit({ ...project, text }, gesture);
  }
}

export function undoStep(): void {
  setHistory(undo(getState().history));
}

export function redoStep(): void {
  setHistory(redo(getState().history));
}

export function configure(change: Partial<Settings>): void {
  setState(({ settings }) => ({ settings: { ...settings, ...change } }));
}

/**
 * How the editor uses the C++ code. `createEngine` in `./index.ts` implements it.
 *
 * Times are in seconds. Nothing here throws for a bad file: such calls return an `Outcome`, and
 * after a failure the engine still holds its last good material, sprite and model.
 */

import type { Table } from '../document/toml';

/** An error or a warning. `file` is empty and `line` is 0 when unknown. */
export interface Problem {
  file: string;
  line: number;
  cause: string;
  cure: string;
  /** "FILE:LINE: CAUSE. CURE." */
  message: string;
  /** If a file that it names was not found: the paths that were looked for. */
  missing?: string[];
}

export type Outcome<T> = { ok: true; value: T } | { ok: false; error: Problem };

/**
 * Files by path; `findFile` says which serves a path that is not a key. Decoded images are cached
 * by the identity of the bytes: replace, never mutate.
 */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What a load read: each path as it was named, and the key of `Files` that served it. */
export type FilesRead = { path: string; key: string }[];

export interface KeyOutline {
  time: number;
  /** A colour is linear. One number stands for every component. */
  numbers: number | number[];
  /** Shapes the segment that arrives at this key. */
  ease: string;
}

export interface ClipOutline {
  name: string;
  /** One way. */
  length: number;
  /** Its least length, whatever its keys. */
  duration: number;
  loops: number | 'forever';
  yoyo: boolean;
  hold: boolean;
  ignoresRetrigger: boolean;
  realClock: boolean;
  markers: { time: number; name: string }[];
  /** In the order of the text. One that is disabled has no keys. */
  tracks: { instance: string; param: string; keys: KeyOutline[] }[];
}

/** What the reader can tell of a material's text, also while that has an error. */
export interface Outline {
  /** The document, with its presets merged in. Absent if the reader does not get that far. */
  merged?: Table;
  /** Absent if the reader refuses one. An error in an effect or its settings does not matter. */
  clips?: ClipOutline[];
  /** The paths in it. `at` leads to each, if the text is TOML. */
  named: { path: string; at: string[] }[];
}

/** The size of one frame of a strip, the pixels round all of them, and those between two. */
export interface Grid {
  width: number;
  height: number;
  margin?: number;
  spacing?: number;
}

/** Files to download. A path may have folders. */
export interface Output {
  files: { path: string; bytes: Uint8Array<ArrayBuffer> }[];
  warnings: Problem[];
}

export type Target = 'sprite' | 'mesh';

export type ParamType =
  'number' | 'vec2' | 'vec3' | 'color' | 'toggle' | 'choice' | 'ramp' | 'noise' | 'image';

/** As written in a material: `noise = { kind = "simplex", cells = 6 }`. */
export interface NoiseRecipe {
  kind: string;
  size: number;
  cells: number;
  octaves: number;
  seed: number;
}

/** A parameter's value. Its type says which member is present; an empty texture slot has none. */
export interface Setting {
  /** number, vec2, vec3; color (linear RGBA); toggle (0 or 1). */
  numbers?: number[];
  /** choice: the one in force on sprites, the default included. */
  choice?: string;
  /** ramp: linear RGBA colours. */
  ramp?: number[][];
  /** noise: when generated. */
  noise?: NoiseRecipe;
  /** noise or image: when read from a file. */
  path?: string;
}

export interface ParamInfo {
  name: string;
  help: string;
  type: ParamType;
  default: Setting;
  /** Of each component. Alpha is always 0 to 1. */
  min: number;
  max: number;
  /** Numeric and not a rate: a clip may drive it. */
  animatable: boolean;
  choices: string[];
  /** The default choice on meshes, if it is another. */
  meshChoice?: string;
  /** What it is in space, if it can be given in the world. */
  kind?: 'angle' | 'lean' | 'direction' | 'offset' | 'point';
}

export interface EffectInfo {
  name: string;
  help: string;
  /** "effects/flash.glsl", or a key of the files for a user's effect. */
  file: string;
  targets: Target[];
  order: number;
  flashes: boolean;
  /** Its debug views. */
  views: string[];
  /** `amount` first. */
  params: ParamInfo[];
}

export interface BuiltinEffect extends EffectInfo {
  /** The whole effect file. */
  source: string;
}

export interface Preset {
  /** Also the name of its clip. */
  name: string;
  help: string;
  /** One of the engine's `families`. */
  family: string;
  /** Its material text. */
  source: string;
}

export interface InstanceInfo {
  /** The key under `effects`. */
  name: string;
  effect: EffectInfo;
  /** The value in force of every parameter, by name, with presets and defaults merged in. */
  settings: Record<string, Setting>;
  /** The parameters of which every actor has its own value. */
  perActor: string[];
  /** The parameters without influence, each with the one that decides so: "" if the target does. */
  ignored: Record<Target, Record<string, string>>;
  /** The presets of `use` that name it. */
  presets: string[];
}

export interface KeyInfo {
  time: number;
  value: number[];
  /** Shapes the segment that arrives at this key. */
  ease: string;
}

/** However it was written, a track is a list of keys. A constant has one. */
export interface TrackInfo {
  instance: string;
  param: string;
  keys: KeyInfo[];
}

export interface ClipInfo {
  name: string;
  /** One way: with `yoyo`, a loop lasts twice as long. */
  length: number;
  loops: number | 'forever';
  yoyo: boolean;
  hold: boolean;
  retrigger: 'restart' | 'ignore';
  clock: 'actor' | 'real';
  hides: boolean;
  reveals: boolean;
  markers: { time: number; name: string }[];
  /** The preset that it comes from, unless the material's own text defines it. */
  preset?: string;
  tracks: TrackInfo[];
}

export interface MaterialInfo {
  warnings: Problem[];
  pixelArt: boolean;
  /** In drawing order. */
  instances: InstanceInfo[];
  clips: ClipInfo[];
  /** Every debug view that it has, "uv" and "alpha" included. */
  views: string[];
  files: FilesRead;
}

export interface SpriteInfo {
  files: FilesRead;
  /** A plain image has one. Sizes are untrimmed. */
  frames: { name: string; width: number; height: number }[];
  warnings: Problem[];
  animations: { name: string; length: number }[];
}

/** One character among many files. */
export interface Input {
  name: string;
  /** For loadSprite or loadModel. For numbered images it is a pattern. */
  path: string;
  /** The main one first. */
  files: string[];
  isModel: boolean;
}

export interface ModelInfo {
  files: FilesRead;
  /** Hidden ones too. */
  parts: string[];
  warnings: Problem[];
  animations: { name: string; length: number }[];
}

/** What is shown and played, in a preview and in a sheet. */
export interface Subject {
  /** Starts at time 0. Without it the material shows its own values. */
  clip?: string | undefined;
  /** Of the atlas. Default: its first, or an animation that has all of its frames. */
  frame?: string | undefined;
  /** Of the atlas, or in stage mode of the model. It replaces `frame`. */
  animation?: string | undefined;
}

export type Shape = 'cube' | 'sphere' | 'cylinder' | 'torus' | 'plane';

export const blends = ['normal', 'add', 'multiply', 'screen'] as const;
export type Blend = (typeof blends)[number];

export interface Point {
  x: number;
  y: number;
}

/** One part of a whole actor. Its pivot is in shares of its cell, and its rotation in degrees. */
export interface Part {
  cell: [x: number, y: number, width: number, height: number];
  pivot: Point;
  position: Point;
  rotation: number;
}

/** How a 2D actor stands. A crowd takes only `blend`. */
export interface Stance {
  blend?: Blend | undefined;
  flipped?: boolean | undefined;
  /** Frames to the right. */
  shift?: number | undefined;
  /** Frames of width that the picture leaves free for that. */
  roam?: number | undefined;
  /** Shown in place of the sprite: a frame, and parts from the image of `loadParts`. */
  figure?: { width: number; height: number; parts: Part[] } | undefined;
}

export interface Preview extends Subject, Stance {
  /**
   * sprite: the actor, with an idle bystander of the same material to its right.
   * stage: the same in 3D, on a ground with shadows.
   * crowd: many sprites that start the clip at different times, over and over.
   */
  mode: 'sprite' | 'stage' | 'crowd';
  /** Any time, in any order. */
  time: number;
  /** Of the sprite's or the model's own animation. Default: `time`. */
  poseTime?: number | undefined;
  /** Default true. */
  bystander?: boolean | undefined;
  /** Default 1,000. */
  crowdSize?: number | undefined;
  /** Stands on the stage instead of the model. With neither, a torus does. */
  shape?: Shape | undefined;
  /** The stage's camera, in degrees. */
  orbit?: { yaw: number; pitch: number } | undefined;
  /** One of `MaterialInfo.views`. */
  view?: string | undefined;
  /** "#rrggbb" or "#rrggbbaa". Default: clear, so that the page shows through the canvas. */
  background?: string | undefined;
  /** Canvas pixels a texel; on the stage, 1 frames the actors. Default: what fits the canvas. */
  zoom?: number | undefined;
  /** Canvas pixels by which the picture is moved right and down. */
  pan?: Point | undefined;
}

export interface PreviewStats {
  actors: number;
  drawCalls: number;
  /** The zoom in force. */
  zoom: number;
  /** The top left and the bottom right of the actor's frame, in canvas pixels. */
  corners: [Point, Point];
  /** Spent on the CPU in this call. */
  milliseconds: number;
}

export interface SheetOptions extends Subject {
  /** Of the two files, without an extension. */
  name: string;
  /** Default "sprite". */
  target?: Target | undefined;
  /** These are as on the command line. */
  fps?: number | undefined;
  duration?: number | undefined;
  scale?: number | undefined;
}

export const bakeForms = ['aseprite', 'phaser', 'pixi', 'cocos', 'godot', 'gamemaker'] as const;

/** As the options of `actorfx bake`. `frame` and `animation` are what lies under the clips. */
export interface BakeOptions extends Omit<Subject, 'clip'> {
  /** Of the files, without an extension. */
  name: string;
  target: Target;
  form: (typeof bakeForms)[number];
  clips: { name: string; length?: number | undefined; reverse?: boolean | undefined }[];
  /** Cells for each clip. Default: as many as `fps` gives. */
  frames?: number | undefined;
  fps: number;
  scale: number;
  /** Of a cell. Default: what the effects need. */
  size?: { width: number; height: number } | undefined;
  seed: number;
  trim: boolean;
  keepPalette: boolean;
  /** For a model. The first two are in degrees. */
  angles: number[];
  elevation: number;
  /** Before `scale`. Default: the model is fitted to a cell. */
  pixelsPerUnit?: number | undefined;
  /** Those of its own that get tags. */
  modelAnimations: string[];
}

export interface Engine {
  readonly effects: readonly BuiltinEffect[];
  readonly presets: readonly Preset[];
  /** Of presets, in the order in which to show them. */
  readonly families: readonly string[];
  readonly eases: readonly string[];
  readonly noiseKinds: readonly string[];
  /** What a recipe's missing keys stand for. */
  readonly defaultNoise: NoiseRecipe;

  /** The ease's value at `t`, from 0 to 1. Some overshoot in between. */
  ease(name: string, t: number): number;
  /** One tile, in grey. */
  noise(recipe: NoiseRecipe): Outcome<ImageData>;

  outline(text: string): Outline;
  /**
   * Makes this text the material, if it and its GLSL compile. `name` is its file's: "hero.fx.toml".
   * Calls that return a promise take effect in the order in which they were made.
   */
  compile(text: string, name: string, files: Files): Promise<Outcome<MaterialInfo>>;
  /** Makes `draw` show a variant of the material, until the next `compile`. Exports do not. */
  compileVariant(text: string, name: string, files: Files): Promise<Outcome<unknown>>;
  /**
   * Loads a still or animated image, numbered images ("walk%d.png"), or an atlas (.json, .plist,
   * .xml, .atlas) whose pages are among the files.
   * `grid` cuts an image into frames of that size.
   */
  loadSprite(path: string, files: Files, grid?: Grid): Promise<Outcome<SpriteInfo>>;
  /** Loads the image from which a `figure` is cut. */
  loadParts(path: string, files: Files): Promise<Outcome<unknown>>;
  /** Loads a .glb, or a .gltf whose buffers and images are among the files. */
  loadModel(path: string, files: Files, hide?: readonly string[]): Promise<Outcome<ModelInfo>>;
  /** A descriptor with its pages, a model with its textures, or a run of numbered images is one. */
  sortInputs(files: Files): Promise<Outcome<Input[]>>;

  /** Draws into the whole canvas, whose `width` and `height` are the caller's to set. */
  draw(preview: Preview): Outcome<PreviewStats>;
  /** RGBA bytes of the last draw, with straight alpha, at canvas pixels from the top left. */
  pixel(x: number, y: number): [number, number, number, number];
  /**
   * Any material text, which may name no file, on the current sprite: `count` square pictures,
   * evenly spread over its clip. The preview and the material stay as they are.
   */
  thumbnails(text: string, subject: Subject, side: number, count: number): Outcome<ImageData[]>;

  /** NAME.png and NAME.json, as `actorfx render` writes them. */
  sheet(options: SheetOptions): Promise<Outcome<Output>>;
  /** The files of `actorfx bake`. */
  bake(options: BakeOptions): Promise<Outcome<Output>>;
  /** The files of `actorfx export cocos`. */
  exportCocos(target: Target): Promise<Outcome<Output>>;
}

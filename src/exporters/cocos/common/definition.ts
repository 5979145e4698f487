// The shape of what `actorfx export cocos` writes into each material's component.

/** Time is counted in whole ticks, which the usual frame rates divide. */
export const TICKS_PER_SECOND = 705600000;

/** A parameter of which every actor has its own value. */
export interface Parameter {
  name: string;
  /** Of its first number among the actor's values. */
  offset: number;
  initial: number[];
  min: number;
  max: number;
}

/** Its time in ticks, the ease of the segment that arrives at it, and its value. */
export type Key = [time: number, ease: string, value: number[]];

export interface Track {
  parameter: string;
  keys: Key[];
}

export interface Clip {
  name: string;
  /** Ticks, one way. */
  length: number;
  /** 0 is forever. */
  loops: number;
  yoyo?: boolean;
  hold?: boolean;
  /** It takes the actor away, until a clip that `reveals` starts. */
  hides?: boolean;
  reveals?: boolean;
  ignoreRetrigger?: boolean;
  realClock?: boolean;
  tracks: Track[];
}

/** The material's numbers, or the name of a per-actor parameter. */
export type Factor = number[] | string;

/** `rate * scale * factor`, summed over the actor's time and wrapped into [0, period). */
export interface Phase {
  name: string;
  offset: number;
  count: number;
  rate: Factor;
  scale: Factor;
  factor: number;
  period: number;
}

/** Where the shader expects things in the run of vec4s that it gets for each actor. */
export interface Layout {
  floats: number;
  /** From a place among the actor's values to one in that run. Colours travel as sRGB. */
  values: { from: number; to: number; count: number; color?: boolean }[];
  seed?: number;
  /** Sprites: where the frame lies in its texture, and its sizes. */
  atlas?: number;
  frame?: number;
  /** Sprites whose quad grows or moves: one texel right and one down, in world space. */
  right?: number;
  down?: number;
  /** Meshes: the amounts of the effects that make one translucent. */
  translucent?: number[];
}

export interface Definition {
  /** The exported material: its file name and UUID. */
  material: string;
  uuid: string;
  parameters: Parameter[];
  phases: Phase[];
  clips: Clip[];
  layout: Layout;
}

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
  /** The amount of an effect that flashes. */
  flashes?: boolean;
}

/** A parameter that is given in the world's terms. The range holds once it is in the actor's own. */
export interface WorldParameter {
  kind: "angle" | "lean" | "direction" | "offset" | "point";
  offset: number;
  count: number;
  min: number;
  max: number;
}

/** Its time in ticks, the ease of the segment that arrives at it, and its value. */
export type Key = [time: number, ease: string, value: number[]];

export interface Track {
  parameter: string;
  /** The shortest share of a loop between two flashes, and what a flash limit shows instead. */
  strobe?: { gap: number; mean: number };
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
  /** It drives the amount of an effect that flashes. */
  flashes?: boolean;
  markers?: [time: number, name: string][];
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
  /** In one period. */
  flashes?: number;
}

/** In postfix order: numbers, operations, the frame's size, the actor's values and the material's. */
export type Formula = (number | string | { offset: number } | { property: string; value: number })[];

export interface Effect {
  name: string;
  /** Of its amount among the actor's values. */
  index: number;
  /** Sprites: it needs the actor as one picture, as it moves, outlines or fades it. */
  whole?: boolean;
  /** Sprites: texels of distance field. */
  reach?: Formula;
  /** Sprites: how many pieces it has, and how many of those lie behind the body. */
  pieces?: Formula;
  behind?: Formula;
  /** Meshes: it needs blending, or the outline's pass. */
  translucent?: boolean;
  hull?: boolean;
}

/** Where the shader expects things in the run of vec4s that it gets for each actor. */
export interface Layout {
  floats: number;
  /** From a place among the actor's values to one in that run. Colours travel as sRGB. */
  values: { from: number; to: number; count: number; color?: boolean }[];
  seed?: number;
  /** Meshes: the run fits into the attributes of an instance. */
  instanced?: boolean;
}

export interface Definition {
  /** The exported material: its file name and UUID. */
  material: string;
  uuid: string;
  /** A property that only this material's effect has. */
  signature: string;
  effects: Effect[];
  parameters: Parameter[];
  inWorld: WorldParameter[];
  phases: Phase[];
  clips: Clip[];
  layout: Layout;
}

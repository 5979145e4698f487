// The parts of Phaser's WebGL renderer that the plug-in uses, where Phaser's own types are loose.

import type Phaser from 'phaser';

export type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
export type Wrapper = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;
export type Matrix = Phaser.GameObjects.Components.TransformMatrix;

export type Context = Phaser.Renderer.WebGL.DrawingContext;

/** Where a frame or a crop lies in its texture, with v up, and its offset in the untrimmed frame. */
export interface UvSource {
  x: number;
  y: number;
  width: number;
  height: number;
  u0: number;
  v0: number;
  u1: number;
  v1: number;
}

export interface Texturer {
  uvSource: UvSource;
  run(context: Context, object: object, element: unknown): void;
}

export interface Transformer {
  /** x and y in the target's pixels, anticlockwise from the top left. */
  quad: Float32Array;
  run(
    context: Context,
    object: object,
    texturer: Texturer,
    parent: Matrix | undefined,
    element: unknown,
  ): void;
}

/** The render node that turns an Image or a Sprite into a quad of a batch. */
export interface Submitter {
  run(
    context: Context,
    object: Phaser.GameObjects.Image,
    parent: Matrix | undefined,
    element: unknown,
    texturer: Texturer,
    transformer: Transformer,
  ): void;
}

export interface QuadOptions {
  lighting?: object | null;
  smoothPixelArt?: boolean | null;
}

/** BatchHandlerQuad's. Corners and colours come as top left, bottom left, top right, bottom right. */
// prettier-ignore
export type BatchQuad = (
  context: Context, texture: Wrapper,
  x0: number, y0: number, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number,
  u: number, v: number, uSpan: number, vSpan: number,
  tintMode: number | boolean, argb0: number, argb1: number, argb2: number, argb3: number,
  options: QuadOptions, second0?: number, second1?: number, second2?: number, second3?: number,
) => void;

/** BatchHandlerTriFlat's. */
export type BatchTriangles = (
  context: Context,
  indices: readonly number[],
  positions: ArrayLike<number>,
  argbs: readonly number[],
  lighting?: boolean,
) => void;

export type RenderStep = (
  renderer: Renderer,
  object: Phaser.GameObjects.Container,
  context: Context,
  parent: Matrix | undefined,
  step: number,
  list?: Phaser.GameObjects.GameObject[],
  position?: number,
) => void;

/** Whether a context draws faint pixels as they are. Before Phaser 4.2, all do. */
export function keepsAlpha({ alphaStrategy }: { alphaStrategy?: unknown }): boolean {
  return alphaStrategy === undefined || alphaStrategy === 'keep';
}

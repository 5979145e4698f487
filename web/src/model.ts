import { imageArguments, optional, type Argument } from './bridge/module.js';
import type { Filter } from './device.js';
import { readImage, type ImageSource } from './image.js';
import { call, checked } from './runtime.js';
import { colorArguments, white, type Color, type Mat4, type Vec3 } from './value.js';

const alphaModes = ['opaque', 'mask', 'blend'] as const;
const wraps = ['repeat', 'clamp', 'mirror'] as const;

export type AlphaMode = (typeof alphaModes)[number];
export type Wrap = (typeof wraps)[number];

/** Each is white, one unit wide and centred on the origin. The plane faces up. */
export type Shape = 'cube' | 'sphere' | 'cylinder' | 'torus' | 'plane';

/** How a primitive looks before any effect. */
export interface Surface {
  /** Multiplies the image and the vertex colours. */
  color?: Color;
  /** Multiplies the emission image, and shows in the dark. */
  emission?: Color;
  /** A position in `Model.images`. */
  image?: number;
  emissionImage?: number;
  filter?: Filter;
  wrapU?: Wrap;
  wrapV?: Wrap;
  alphaMode?: AlphaMode;
  /** For `mask`. */
  alphaCutoff?: number;
  doubleSided?: boolean;
  unlit?: boolean;
}

/** Anticlockwise triangles of one surface. */
export interface Primitive {
  /** x, y, z */
  positions: Float32Array;
  /** x, y, z. Without them, shading is flat. */
  normals?: Float32Array;
  /** u, v. (0, 0) is the image's top left. */
  uvs?: Float32Array;
  /** r, g, b, a, in linear light. */
  colors?: Float32Array;
  /** Four for each vertex. */
  joints?: Uint16Array;
  /** Of those joints. */
  weights?: Float32Array;
  /** Without them, the vertices in order. */
  indices?: Uint16Array | Uint32Array;
  surface?: Surface;
}

/** Plain data, from the game's own loader. The game also computes the poses. */
export interface Model {
  /** For messages. */
  name?: string;
  primitives: readonly Primitive[];
  /** sRGB. */
  images?: readonly ImageSource[];
  /** How many matrices a pose has. */
  jointCount?: number;
}

/** Clip space is GL's, with z from -1 to 1. */
export interface Camera {
  view: Mat4;
  projection: Mat4;
}

export interface Perspective {
  position: Vec3;
  target: Vec3;
  /** Width over height. */
  aspect: number;
  /** Degrees from the bottom of the picture to its top. */
  fov?: number;
  nearPlane?: number;
  farPlane?: number;
}

export function makeCamera(perspective: Perspective): Camera {
  const { position, target, aspect, fov, nearPlane, farPlane } = perspective;
  const out = call('camera_make', [
    ...[position, target].flatMap(({ x, y, z }) => [x, y, z]),
    aspect,
    ...[fov, nearPlane, farPlane].flatMap((given) => optional(given)),
  ]);
  const matrix = (): Float32Array => Float32Array.from({ length: 16 }, () => out.number());
  return { view: matrix(), projection: matrix() };
}

function surfaceArguments(surface: Surface): Argument[] {
  return [
    ...colorArguments(surface.color ?? white),
    ...colorArguments(surface.emission ?? { r: 0, g: 0, b: 0 }),
    surface.image ?? -1,
    surface.emissionImage ?? -1,
    surface.filter === 'nearest',
    wraps.indexOf(surface.wrapU ?? 'repeat'),
    wraps.indexOf(surface.wrapV ?? 'repeat'),
    alphaModes.indexOf(surface.alphaMode ?? 'opaque'),
    surface.alphaCutoff ?? 0.5,
    surface.doubleSided ?? false,
    surface.unlit ?? false,
  ];
}

function primitiveArguments(primitive: Primitive): Argument[] {
  const floats = (name: 'positions' | 'normals' | 'uvs' | 'colors' | 'weights'): Float32Array => {
    const array = primitive[name] ?? new Float32Array();
    return checked(name, array, Float32Array, array.length);
  };
  return [
    ...(['positions', 'normals', 'uvs', 'colors', 'weights'] as const).map(floats),
    Uint16Array.from(primitive.joints ?? []),
    Uint32Array.from(primitive.indices ?? []),
    ...surfaceArguments(primitive.surface ?? {}),
  ];
}

/** @internal */
export function modelArguments(model: Model): Argument[] {
  const { name = 'model', primitives, images = [], jointCount = 0 } = model;
  return [
    name,
    jointCount,
    primitives.length,
    ...primitives.flatMap(primitiveArguments),
    images.length,
    ...images.flatMap((image) => imageArguments(readImage(image))),
  ];
}

// What the shader gets for one actor: a head of eight vec4s, then its values. The flags are those
// that the exported effect tests.

import { gfx, Texture2D, UITransform } from "cc";
import type { Node, Sprite, SpriteFrame } from "cc";
import { pack } from "./convert";
import type { Definition } from "./definition";
import { localized, spriteSpace } from "./own-terms";
import type { Triple } from "./own-terms";
import type { Shown } from "./part";

export const HEAD_FLOATS = 32;

export const ROTATED = 1;
export const NEAREST = 2;
/** The vertices are a part's own, and only say where in the frame it lies. */
export const PART = 4;
/** The picture is in the offscreen atlas. */
export const FLATTENED = 8;
export const IDLE = 16;

/** A style travels in a vertex's last byte, or else in the record's flags, multiplied by this. */
export const STYLE = 64;
export const PREMULTIPLIED = 1;
export const ADDITIVE = 2;
export const GREY = 4;
export const SPLIT_ALPHA = 8;
export const PIECE = 16;
export const STRAIGHT_OUTPUT = 32;

export type Texture = SpriteFrame["texture"];
/** Left, top, right, bottom. */
export type Sides = [number, number, number, number];

/** An actor's frame, which its effects see. */
export class Picture {
  /** The top left of `stored` in the texture, and one texel right and down. */
  atlas = [0, 0, 0, 0];
  /** The texels of the frame that may show something. */
  stored: Sides = [0, 0, 1, 1];
  /** The actor's bounds, where `stored` is only one part's. */
  body: Sides | null = null;
  size = [1, 1];
  flags = PART;
  /** In the world: the top left, and one texel right and down. */
  origin: Triple = [0, 0, 0];
  right: Triple = [0, 0, 0];
  down: Triple = [0, 0, 0];
  /** The frame's top left in the offscreen atlas, and the texels of field around `stored`. */
  cell: number[] | null = null;

  /** From the node's own space, where the top left and the size of a texel are given. */
  place(node: Node, left: number, top: number, across: number, downward: number): void {
    const m = node.worldMatrix;
    this.origin = [
      m.m00 * left + m.m04 * top + m.m12,
      m.m01 * left + m.m05 * top + m.m13,
      m.m02 * left + m.m06 * top + m.m14,
    ];
    this.right = [m.m00 * across, m.m01 * across, m.m02 * across];
    this.down = [-m.m04 * downward, -m.m05 * downward, -m.m06 * downward];
  }
}

export function isNearest(texture: Texture): boolean {
  return texture.getSamplerInfo().magFilter === gfx.Filter.POINT;
}

const { RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1 } = Texture2D.PixelFormat;
/** Compressed formats that keep their alpha in the lower half of the texture. */
const splitFormats: number[] = [RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1];

/** What the engine would choose one of its own materials for. */
export function spriteStyle(sprite: Sprite, texture: Texture): number {
  return (sprite.grayscale ? GREY : 0) | (splitFormats.indexOf(texture.getPixelFormat()) >= 0 ? SPLIT_ALPHA : 0);
}

/** Of a simple sprite: its untrimmed frame. */
export function spritePicture(sprite: Sprite, frame: SpriteFrame): Picture {
  const picture = new Picture();
  const { width, height } = frame.rect;
  // Bottom left, bottom right, top left, top right, with rotation and flips baked in.
  const uv = frame.uv;
  const turn = frame.rotated ? 1 : 0;
  picture.atlas = [uv[4], uv[5], (uv[6 + turn] - uv[4 + turn]) / width, (uv[1 - turn] - uv[5 - turn]) / height];

  const size = frame.originalSize;
  const trimX = (size.width - width) / 2 + frame.offset.x;
  const trimY = (size.height - height) / 2 - frame.offset.y;
  const left = Math.max(Math.round(trimX), 0);
  const top = Math.max(Math.round(trimY), 0);
  picture.stored = [left, top, left + Math.round(width), top + Math.round(height)];
  picture.size = [Math.round(Math.max(size.width, width)), Math.round(Math.max(size.height, height))];
  picture.flags = turn * ROTATED + (isNearest(frame.texture) ? NEAREST : 0);

  const box = sprite.getComponent(UITransform) as UITransform;
  const across = box.width / (sprite.trim ? width : size.width);
  const downward = box.height / (sprite.trim ? height : size.height);
  picture.place(
    sprite.node,
    ((sprite.trim ? 0 : trimX) - left) * across - box.anchorX * box.width,
    (top - (sprite.trim ? 0 : trimY)) * downward + (1 - box.anchorY) * box.height,
    across,
    downward,
  );
  return picture;
}

export function recordFloats({ layout }: Definition): number {
  return HEAD_FLOATS + Math.ceil(layout.floats / 4) * 4;
}

/** The actor's values, with those that are given in the world turned into the picture's terms. */
export function ownValues(
  { inWorld }: Definition,
  { values }: Shown,
  { origin, right, down, size }: Picture,
): Float32Array {
  return inWorld.length > 0 ? localized(inWorld, spriteSpace(origin, right, down, size), values) : values;
}

/** An idle actor has a head alone. */
export function writeRecord(
  into: Float32Array,
  at: number,
  picture: Picture,
  definition: Definition,
  shown: Shown,
): void {
  const { atlas, stored, size, origin, right, down, cell } = picture;
  const isIdle = shown.active.length === 0;
  for (let i = 0; i < 4; i++) {
    into[at + i] = atlas[i];
    into[at + 4 + i] = stored[i];
    into[at + 28 + i] = (picture.body ?? stored)[i] / size[i % 2];
  }
  into[at + 8] = size[0];
  into[at + 9] = size[1];
  into[at + 10] = picture.flags | (isIdle ? IDLE : 0);
  for (let i = 0; i < 3; i++) {
    into[at + 12 + i] = origin[i];
    into[at + 16 + i] = right[i];
    into[at + 20 + i] = down[i];
    into[at + 24 + i] = cell ? cell[i] : 0;
  }
  if (!isIdle) pack(ownValues(definition, shown, picture), shown.seed, definition.layout, into, at + HEAD_FLOATS);
}

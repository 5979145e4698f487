// What both of the package's entries export.

export { Device } from './device.js';
export type {
  DeviceOptions,
  DeviceStats,
  Encoding,
  Filter,
  HostTexture,
  Pass,
  Texture,
  TextureOptions,
} from './device.js';
export { ActorfxError } from './error.js';
export type { Image, ImageSource } from './image.js';
export { loadImage, loadMaterial, parseMaterial } from './material.js';
export type { FileReader, Material } from './material.js';
export { distanceImage, localizeValues, spriteMargin } from './own-renderer.js';
export type { Bounds, SpriteMargin } from './own-renderer.js';
export type { InitOptions } from './runtime.js';
export { SpriteRenderer } from './sprite-renderer.js';
export type {
  Affine,
  Blend,
  DepthTest,
  Frame,
  Part,
  Placement,
  Rect,
  SpriteFrame,
  SpritePass,
  Sprites,
  SpriteStats,
} from './sprite-renderer.js';
export { parseColor } from './value.js';
export type { Color, Mat4, Size, Value, Vec2, Vec3 } from './value.js';
export { World } from './world.js';
export type {
  Actor,
  Event,
  FlashLimit,
  Group,
  PlayOptions,
  SpawnOptions,
  StopOptions,
} from './world.js';

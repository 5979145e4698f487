import type { Texture, TextureSource, WebGLRenderer } from 'pixi.js';

import type { Device, Texture as Handle } from '../device.js';
import type { HostBatch } from '../engines/host-batch.js';
import { HostPage } from '../engines/host-page.js';
import type { Image } from '../image.js';
import type { Frame, Rect } from '../sprite-renderer.js';

/** PixiJS's number for a picture that an atlas stores turned clockwise. */
const turnedClockwise = 2;

/** @internal What a pass knows of one of PixiJS's textures. */
export interface Picture {
  texture: Texture;
  pass: number;
  /** Its number in that pass, or -1 if it can only be drawn as triangles. */
  number: number;
  frame: (Frame & { rect: Rect }) | undefined;
  isMeasured: boolean;
}

/** Undefined if it is mirrored, or is not whole texels inside its source. */
function frameOf({ frame, orig, trim, rotate, source }: Texture): Picture['frame'] {
  const given = [frame.x, frame.y, frame.width, frame.height];
  const texels = (units: number): number => Math.round(units * source.resolution);
  const [x = 0, y = 0, across = 0, down = 0] = given.map(texels);
  const rotated = rotate === turnedClockwise;
  if (
    (rotate !== 0 && !rotated) ||
    given.some((units) => Math.abs(units * source.resolution - texels(units)) > 0.01) ||
    Math.min(x, y, across - 1, down - 1) < 0 ||
    x + across > source.pixelWidth ||
    y + down > source.pixelHeight
  ) {
    return undefined;
  }
  const [width, height] = rotated ? [down, across] : [across, down];
  const rect = { x, y, width, height };
  if (!(trim as typeof trim | undefined)) {
    return { rect, rotated, size: { width, height } };
  }
  const [trimX, trimY] = [Math.max(texels(trim.x), 0), Math.max(texels(trim.y), 0)];
  const size = {
    width: Math.max(texels(orig.width), trimX + width),
    height: Math.max(texels(orig.height), trimY + height),
  };
  return { rect, rotated, trimX, trimY, size };
}

/** What the source was made from, if that can be read. */
function pixelsOf(source: TextureSource): Image | CanvasImageSource | undefined {
  const { resource, pixelWidth: width, pixelHeight: height } = source as TextureSource<object>;
  if (resource instanceof Uint8Array || resource instanceof Uint8ClampedArray) {
    return resource.length === 4 * width * height ? { width, height, pixels: resource } : undefined;
  }
  return source.uploadMethodId === 'image' ? (resource as CanvasImageSource) : undefined;
}

/** @internal Whether our samplers, which clamp and have one filter, read it as PixiJS's does. */
export function samplesAlike({ style, pixelWidth, pixelHeight }: TextureSource): boolean {
  return (
    pixelWidth * pixelHeight === 1 ||
    (style.addressModeU === 'clamp-to-edge' &&
      style.addressModeV === 'clamp-to-edge' &&
      style.minFilter === style.magFilter &&
      style.maxAnisotropy <= 1)
  );
}

/** @internal PixiJS's textures as frames of a HostBatch. Nothing is uploaded twice. */
export class Textures {
  private readonly pages = new Map<TextureSource, { page: HostPage; release: () => void }>();
  private readonly pictures = new WeakMap<Texture, Picture>();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly device: Device,
    private readonly batch: HostBatch,
  ) {}

  /** The number of all of a source, in this pass. A pooled one may not know that it `isTarget`. */
  page(source: TextureSource, isTarget = false): number {
    return this.batch.frame({ texture: this.wrap(source, isTarget) });
  }

  /** Brought up to date for this pass. `last` spares a look-up if it is the same. */
  picture(texture: Texture, last?: Picture): Picture {
    let picture = last?.texture === texture ? last : this.pictures.get(texture);
    if (picture === undefined) {
      picture = { texture, pass: -1, number: -1, frame: undefined, isMeasured: false };
      this.pictures.set(texture, picture);
    }
    if (picture.pass !== this.batch.pass) {
      const frame = frameOf(texture);
      picture.pass = this.batch.pass;
      picture.frame = frame;
      picture.number = frame ? this.batch.frame({ texture: this.wrap(texture.source), frame }) : -1;
      picture.isMeasured = false;
    }
    return picture;
  }

  measureBody(picture: Picture): void {
    const { source } = picture.texture;
    const pixels = pixelsOf(source);
    picture.isMeasured = true;
    if (picture.frame !== undefined && pixels !== undefined) {
      this.pages.get(source)?.page.measureBody(picture.frame, pixels);
    }
  }

  dispose(): void {
    for (const { release } of this.pages.values()) {
      release();
    }
  }

  private wrap(source: TextureSource, isTarget = false): Handle {
    const { texture } = this.renderer.texture.getGlSource(source);
    return (this.pages.get(source)?.page ?? this.watch(source)).wrap({
      texture,
      size: { width: source.pixelWidth, height: source.pixelHeight },
      premultiplied: isTarget || source.alphaMode !== 'no-premultiply-alpha',
      filter: source.style.magFilter,
      mipmaps: source.mipLevelCount > 1,
      // Nothing is uploaded to a texture that is rendered into.
      redrawn: isTarget || source.uploadMethodId === 'unknown',
    });
  }

  private watch(source: TextureSource): HostPage {
    const page = new HostPage(this.device);
    const changed = (): void => {
      page.changed();
    };
    const release = (): void => {
      source.off('update', changed).off('unload', release).off('destroy', release);
      this.pages.delete(source);
      page.dispose();
    };
    source.on('update', changed).on('unload', release).on('destroy', release);
    this.pages.set(source, { page, release });
    return page;
  }
}

import { imageArguments } from '../bridge/module.js';
import type { Device, HostTexture, Texture } from '../device.js';
import type { Image } from '../image.js';
import { call } from '../runtime.js';
import { frameArguments, type Frame, type Rect } from '../sprite-renderer.js';

/** A texture that has changed this often is animated, and not worth measuring. */
const mostChangesMeasured = 4;
let reader: OffscreenCanvasRenderingContext2D | null | undefined;

/** Only its alpha is exact. Undefined if the picture can no longer be read. */
function copyOf(
  picture: Image | CanvasImageSource,
  { x, y, width, height }: Rect,
): Image | undefined {
  if ('pixels' in picture) {
    const pixels = new Uint8Array(4 * width * height);
    for (let row = 0; row < height; row++) {
      const start = 4 * ((y + row) * picture.width + x);
      pixels.set(picture.pixels.subarray(start, start + 4 * width), 4 * row * width);
    }
    return { width, height, pixels };
  }
  try {
    reader ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    Object.assign(reader?.canvas ?? {}, { width, height });
    reader?.drawImage(picture, -x, -y);
    return reader
      ? { width, height, pixels: reader.getImageData(0, 0, width, height).data }
      : undefined;
  } catch {
    return undefined; // A closed bitmap. The body is then the whole frame.
  }
}

function isAlike(a: HostTexture, b: HostTexture): boolean {
  return (
    a.size.width === b.size.width &&
    a.size.height === b.size.height &&
    a.premultiplied === b.premultiplied &&
    a.filter === b.filter &&
    a.mipmaps === b.mipmaps &&
    a.upsideDown === b.upsideDown &&
    a.redrawn === b.redrawn
  );
}

/** @internal One of an engine's textures, kept wrapped through uploads, resizes and lost contexts. */
export class HostPage {
  private texture: Texture = 0;
  private host: HostTexture | undefined;
  private changes = 0;
  private isStale = false;
  private readonly measured = new Set<string>();

  constructor(private readonly device: Device) {}

  /** Call it in each pass that draws from it, with what the engine has now. */
  wrap(host: HostTexture): Texture {
    if (this.host === undefined || !isAlike(host, this.host)) {
      this.dispose();
      this.texture = this.device.wrapTexture(host);
      this.measured.clear();
    } else if (this.isStale || host.texture !== this.host.texture) {
      this.device.rewrapTexture(this.texture, host.texture);
      this.measured.clear();
    }
    this.host = host;
    this.isStale = false;
    return this.texture;
  }

  /** The engine has uploaded other pixels. */
  changed(): void {
    this.changes += this.isStale ? 0 : 1;
    this.isStale = true;
  }

  /**
   * Finds the part of a frame that is not clear, once, for effects that are fitted to the body.
   * `picture` is what the texture was made from. Call it after `wrap`.
   */
  measureBody(frame: Frame & { rect: Rect }, picture: Image | CanvasImageSource): void {
    const { x, y, width, height } = frame.rect;
    const key = String([x, y, width, height, frame.rotated]);
    if (this.changes > mostChangesMeasured || this.measured.has(key)) {
      return;
    }
    this.measured.add(key);
    const copy = copyOf(
      picture,
      frame.rotated ? { x, y, width: height, height: width } : frame.rect,
    );
    if (copy !== undefined) {
      const given = frameArguments({ texture: this.texture, frame });
      call('host_learn_body', [this.device.pointer.address, ...given, ...imageArguments(copy)]);
    }
  }

  dispose(): void {
    if (this.texture !== 0 && this.device.pointer.alive) {
      this.device.destroyTexture(this.texture);
    }
    this.texture = 0;
    this.host = undefined;
  }
}

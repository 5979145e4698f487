import { ContextWatch } from './bridge/context-watch.js';
import { imageArguments, optional, type Argument, type Results } from './bridge/module.js';
import { GlContext } from './bridge/webgl.js';
import { ActorfxError } from './error.js';
import { readImage, type ImageSource } from './image.js';
import { call, Pointer } from './runtime.js';
import type { Size } from './value.js';

/** A handle into one Device. 0 is no texture, which draws as white. */
export type Texture = number;

/** Default: linear. */
export type Filter = 'linear' | 'nearest';

/** srgb, the default, blends as in a 2D engine. linear is for sRGB and float targets. */
export type Encoding = 'srgb' | 'linear';

export interface TextureOptions {
  filter?: Filter;
  mipmaps?: boolean;
}

/** A texture that the game owns. Its parameters are never changed. */
export interface HostTexture {
  texture: WebGLTexture;
  size: Size;
  premultiplied?: boolean;
  /** WebGL decodes it when sampling, as with SRGB8_ALPHA8. */
  srgbFormat?: boolean;
  filter?: Filter;
  mipmaps?: boolean;
  /** Its pixels, top row first. Only a front that is fitted to the body needs them. */
  alpha?: ImageSource;
  /** Row 0 is the bottom, as in a texture that WebGL has drawn into. */
  upsideDown?: boolean;
  /** The game keeps changing its pixels, so its distance fields are made anew in each pass. */
  redrawn?: boolean;
}

export interface DeviceOptions {
  /** Puts back all WebGL state that a call changed. Default true. */
  restoreState?: boolean;
}

/** Totals since the device was made; subtract two readings for one frame's. */
export interface DeviceStats {
  drawCalls: number;
  uploads: number;
  uploadedBytes: number;
  programsCompiled: number;
  /** Draws that flatten whole actors and make distance fields. They are not among `drawCalls`. */
  offscreenDraws: number;
  /** Not a total: the GPU memory that those two hold now. */
  offscreenBytes: number;
}

/** What the passes of both renderers have. */
export interface Pass {
  /** Pixels of the bound framebuffer to draw into. Without it, the viewport stays the game's. */
  size?: Size;
  encoding?: Encoding;
  /** The target holds floats, so colours may exceed 1. */
  hdr?: boolean;
  /** Keeps to the game's scissor rectangle and stencil test, which are otherwise turned off. */
  hostClipping?: boolean;
  /** A debug view: "uv", "alpha", or one that an effect declares, such as "noise" or "edge". */
  view?: string;
}

/** @internal */
export function passArguments(pass: Pass): Argument[] {
  const { size, encoding, hdr = false, hostClipping = false, view = '' } = pass;
  return [size?.width ?? 0, size?.height ?? 0, encoding === 'linear', hdr, hostClipping, view];
}

/**
 * Programs and textures in the game's WebGL2 context. While the context is lost drawing does
 * nothing, and afterwards all is made again; only wrapped textures need `rewrapTexture`.
 */
export class Device {
  /** @internal */
  readonly pointer: Pointer;
  /** @internal They are disposed of before the device. */
  readonly renderers = new Set<{ dispose(): void }>();
  /** @internal */
  readonly context: GlContext;
  private readonly watch: ContextWatch;
  private readonly wrappedNames = new Map<Texture, number>();

  private constructor(context: GlContext, { restoreState = true }: DeviceOptions) {
    this.context = context;
    const reach = { gl: this.context };
    this.pointer = new Pointer('Device', call('device_create', [restoreState], reach).number());
    this.watch = new ContextWatch(this.context, {
      lost: () => call('device_context_lost', [this.pointer.address], reach),
      restored: () => call('device_context_restored', [this.pointer.address], reach),
    });
  }

  static create(gl: WebGL2RenderingContext, options: DeviceOptions = {}): Device {
    if (!((gl as unknown) instanceof WebGL2RenderingContext) || gl.isContextLost()) {
      throw new ActorfxError(
        'this is not a live WebGL2 context',
        'Pass canvas.getContext("webgl2"). For WebGL1, see `actorfx export glsl`',
      );
    }
    return new Device(new GlContext(gl), options);
  }

  /** @internal For a context that stands in for WebGL2. */
  static inContext(context: GlContext, options: DeviceOptions = {}): Device {
    return new Device(context, options);
  }

  /** Uploads an sRGB image, and keeps it for a lost context. */
  createTexture(image: ImageSource, options: TextureOptions = {}): Texture {
    const { filter, mipmaps = false } = options;
    const args = [filter === 'nearest', mipmaps, ...imageArguments(readImage(image))];
    return this.call('device_create_texture', [this.pointer.address, ...args]).number();
  }

  /** Replaces the texels from (x, y) on, in a texture from `createTexture`. */
  updateTexture(texture: Texture, image: ImageSource, x = 0, y = 0): void {
    const args = [texture, x, y, ...imageArguments(readImage(image))];
    this.call('device_update_texture', [this.pointer.address, ...args]);
  }

  wrapTexture(host: HostTexture): Texture {
    const { size, premultiplied = false, srgbFormat = false, mipmaps = false } = host;
    const alpha = optional(host.alpha && imageArguments(readImage(host.alpha)));
    const args = [
      size.width,
      size.height,
      premultiplied,
      srgbFormat,
      host.filter === 'nearest',
      mipmaps,
      host.upsideDown ?? false,
      host.redrawn ?? false,
      ...alpha,
    ];
    return this.adopt(host.texture, (name) =>
      this.call('device_wrap_texture', [this.pointer.address, name, ...args]).number(),
    );
  }

  /**
   * Points a wrapped texture at the one that the game made after a lost context. With the same
   * WebGLTexture, it says that the pixels have changed.
   */
  rewrapTexture(texture: Texture, replacement: WebGLTexture): void {
    this.adopt(replacement, (name) => {
      this.call('device_rewrap_texture', [this.pointer.address, texture, name]);
      return texture;
    });
  }

  /** Frees the handle. A wrapped WebGLTexture stays the game's. */
  destroyTexture(texture: Texture): void {
    this.call('device_destroy_texture', [this.pointer.address, texture]);
    this.unwrap(texture);
  }

  stats(): DeviceStats {
    const out = call('device_stats', [this.pointer.address]);
    return {
      drawCalls: out.number(),
      uploads: out.number(),
      uploadedBytes: out.number(),
      programsCompiled: out.number(),
      offscreenDraws: out.number(),
      offscreenBytes: out.number(),
    };
  }

  /** The GPU, as the browser names it. */
  renderer(): string {
    return call('device_renderer', [this.pointer.address]).text();
  }

  /** Deletes its WebGL objects and its renderers. The garbage collector does not. */
  dispose(): void {
    if (this.pointer.alive) {
      for (const renderer of this.renderers) {
        renderer.dispose();
      }
      this.watch.update();
      this.watch.stop();
      call('device_destroy', [this.pointer.take()], { gl: this.context });
    }
  }

  /** @internal Runs an export that may call WebGL. */
  call(name: string, args: readonly Argument[]): Results {
    this.watch.update();
    try {
      return call(name, args, { gl: this.context });
    } catch (error) {
      if (!this.context.gl.isContextLost()) {
        throw error;
      }
      // The loss may be the cause. Now that the device knows of it, only a real error remains.
      this.watch.update();
      return call(name, args, { gl: this.context });
    }
  }

  private adopt(object: WebGLTexture, wrap: (name: number) => Texture): Texture {
    this.watch.update();
    const name = this.context.add(object);
    try {
      const texture = wrap(name);
      this.unwrap(texture);
      this.wrappedNames.set(texture, name);
      return texture;
    } catch (error) {
      this.context.remove(name);
      throw error;
    }
  }

  private unwrap(texture: Texture): void {
    this.context.remove(this.wrappedNames.get(texture) ?? 0);
    this.wrappedNames.delete(texture);
  }
}

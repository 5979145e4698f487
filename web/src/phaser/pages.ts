import { missingFromWebgl1, Webgl1Context, type TrackedState } from '../bridge/webgl1/context.js';
import { Device, type Texture } from '../device.js';
import { HostPage } from '../engines/host-page.js';
import type { Frame, Rect } from '../sprite-renderer.js';
import type { Renderer, Wrapper } from './engine.js';

const byRenderer = new WeakMap<Renderer, Pages | string>();

/** @internal The Device that all scenes of a game share, and Phaser's textures as it knows them. */
export class Pages {
  /** As it is filtered, and as smooth pixel art: one batch may need both. */
  private readonly pages = new Map<Wrapper, [HostPage, HostPage]>();

  private constructor(
    readonly device: Device,
    private readonly gl: WebGLRenderingContext,
  ) {}

  /** For a context that is not lost. A string names what the GPU lacks. */
  static of(renderer: Renderer): Pages | string {
    const pages = byRenderer.get(renderer) ?? Pages.make(renderer);
    byRenderer.set(renderer, pages);
    return pages;
  }

  private static make({ gl, game, glWrapper }: Renderer): Pages | string {
    const isWebgl1 = (gl as unknown) instanceof WebGLRenderingContext;
    const missing = isWebgl1 ? missingFromWebgl1(gl) : undefined;
    if (missing !== undefined) {
      return missing;
    }
    const tracked: TrackedState = {
      viewport: () => glWrapper.state.viewport as unknown as number[],
      zeroClearColor: () => {
        glWrapper.update({ colorClearValue: [0, 0, 0, 0] } as never);
      },
    };
    const device = isWebgl1
      ? Device.inContext(new Webgl1Context(gl, tracked))
      : Device.create(gl as WebGL2RenderingContext);
    game.events.once('destroy', () => {
      device.dispose();
    });
    return new Pages(device, gl);
  }

  /** Call it in each pass that draws from the texture. */
  wrap(wrapper: Wrapper, isPixelArt: boolean): Texture {
    const { gl } = this;
    if (wrapper.needsMipmapRegeneration) {
      wrapper.renderer.glTextureUnits.bind(wrapper, 0, true);
    }
    return this.pageOf(wrapper, isPixelArt).wrap({
      texture: wrapper.webGLTexture as WebGLTexture,
      size: { width: wrapper.width, height: wrapper.height },
      premultiplied: true,
      filter: isPixelArt || wrapper.magFilter === gl.NEAREST ? 'nearest' : 'linear',
      mipmaps: wrapper.minFilter !== gl.NEAREST && wrapper.minFilter !== gl.LINEAR,
      upsideDown: true,
      redrawn: wrapper.isRenderTexture,
    });
  }

  /** After `wrap`. Where the pixels are only on the GPU, the body is all of the frame. */
  measureBody(wrapper: Wrapper, isPixelArt: boolean, frame: Frame & { rect: Rect }): void {
    const { width, height } = wrapper;
    const pixels = wrapper.pixels as CanvasImageSource | Uint8Array | null;
    if (pixels && wrapper.flipY && !wrapper.isRenderTexture) {
      const picture = pixels instanceof Uint8Array ? { width, height, pixels } : pixels;
      this.pageOf(wrapper, isPixelArt).measureBody(frame, picture);
    }
  }

  private pageOf(wrapper: Wrapper, isPixelArt: boolean): HostPage {
    return (this.pages.get(wrapper) ?? this.follow(wrapper))[isPixelArt ? 1 : 0];
  }

  /** Phaser has no event for a texture that is uploaded again or deleted. */
  private follow(wrapper: Wrapper): [HostPage, HostPage] {
    const both: [HostPage, HostPage] = [new HostPage(this.device), new HostPage(this.device)];
    const [update, destroy] = [wrapper.update.bind(wrapper), wrapper.destroy.bind(wrapper)];
    wrapper.update = (...args) => {
      for (const page of both) {
        page.changed();
      }
      update(...args);
    };
    wrapper.destroy = () => {
      this.pages.delete(wrapper);
      for (const page of both) {
        page.dispose();
      }
      destroy();
    };
    this.pages.set(wrapper, both);
    return both;
  }
}

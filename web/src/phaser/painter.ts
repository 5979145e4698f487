import type Phaser from 'phaser';

import type { Fx } from '../engines/fx.js';
import { HostBatch, type Handle, type Matrix2D } from '../engines/host-batch.js';
import type { Material } from '../material.js';
import type { Frame, Rect } from '../sprite-renderer.js';
import type { World } from '../world.js';
import { Diversion, type Piece, type Receiver } from './diversion.js';
import { keepsAlpha, type Context, type Renderer, type Wrapper } from './engine.js';
import { Geometry, vertexColor } from './geometry.js';
import { cameraMatrix, inverted, multiplied } from './matrix.js';
import type { Pages } from './pages.js';

/** After this many plain quads in a row, Phaser's own batch is cheaper than one draw fewer. */
const mostBystanders = 2048;
/** After the last actor, as many as its bar or label may have. */
const mostTrailing = 16;
const linear = 0x2601;
const noActor: Handle = { slot: 0, generation: 0 };
/** Set through Phaser, which keeps track, so that a pass need not put them back. */
const passState = { texturing: { flipY: false, premultiplyAlpha: false } };

/**
 * @internal
 * One more of Phaser's batches. It opens at an object that shows an effect, and then also takes the
 * plain quads and shapes that follow, so that they do not cost a draw each. Phaser ends it, as it
 * does its own, when anything else is drawn or the target, camera or blend mode changes.
 */
export class Painter implements Receiver {
  readonly measures = false;
  readonly geometry = new Geometry();
  readonly batch: HostBatch;
  /** Actors that show an effect and have yet to come. With none, the rest is left to Phaser. */
  awaited = 0;
  /** What gathers the parts of a whole actor now. */
  private gatherer: Receiver | undefined;
  private readonly diversion: Diversion;
  private isOpen = false;
  private bystanders = 0;
  /** What HostBatch calls Phaser's frames and whole textures in this batch. */
  private readonly numbers = new Map<object | undefined, number>();
  private readonly measured = new Set<object>();
  /** A crowd has few frames and materials, so the last ones usually come again. */
  private readonly lastSprite: { frame?: object; material?: Material; number: number } = {
    number: 0,
  };
  private readonly lastPage: { texture?: Wrapper | null; number: number } = {
    texture: null,
    number: 0,
  };
  private readonly errors = new Set<string>();

  constructor(
    private readonly renderer: Renderer,
    private readonly pages: Pages,
    world: World,
  ) {
    this.batch = new HostBatch(pages.device, world);
    this.diversion = new Diversion(renderer, this.geometry);
  }

  prepare(material: Material): void {
    this.renderer.renderNodes.finishBatch();
    this.batch.prepare(material);
  }

  /** Call it before listing an actor. It ends Phaser's own batch. */
  open(context: Context): void {
    if (!this.isOpen) {
      this.renderer.renderNodes.setCurrentBatchNode(this as never, context);
      this.isOpen = true;
      this.diversion.start(this);
    }
    this.awaited--;
    this.bystanders = 0;
  }

  /** `quad` is a transformer's, for the stored texels of a frame that `fitsTexture`. */
  sprite(
    actor: Handle,
    material: Material,
    frame: Phaser.Textures.Frame,
    isPixelArt: boolean,
    quad: Float32Array,
    argb: number,
  ): void {
    if (frame !== this.lastSprite.frame || material !== this.lastSprite.material) {
      this.chooseSprite(frame, isPixelArt, material);
    }
    this.batch.quad(actor, quad, vertexColor(argb), this.lastSprite.number);
  }

  /** Leads all that `draw` submits to `gatherer`. The vertices last until the next batch ends. */
  gather(gatherer: Receiver, draw: () => void): void {
    this.gatherer = gatherer;
    this.diversion.start(gatherer);
    try {
      draw();
    } finally {
      this.gatherer = undefined;
      if (this.isOpen) {
        this.diversion.start(this);
      } else {
        this.diversion.stop();
      }
    }
  }

  /** Lists a piece as a part of the whole actor that was listed last. */
  part(fx: Fx, piece: Piece, blend: number): void {
    const { texture, firstVertex } = piece;
    const rect = texture && piece.edges && rectOf(piece.edges, texture);
    if (texture === undefined || rect === undefined) {
      const { vertices, firstIndex, indices } = piece;
      const page = this.pageNumber(texture, piece.isPixelArt);
      this.batch.trianglesPart(blend, firstVertex, vertices, firstIndex, indices, page);
      return;
    }
    const number = this.frameNumber(texture, piece.isPixelArt, { rect });
    if (this.batch.fitsBody(fx.material)) {
      this.pages.measureBody(texture, piece.isPixelArt, { rect });
    }
    this.batch.spritePart(blend, firstVertex, number);
  }

  wants(context: Context, tintMode: number, isLit: boolean, isPixelArt: boolean): boolean {
    const isPlain = tintMode === 0 && !isLit && !isPixelArt && keepsAlpha(context);
    return isPlain && ++this.bystanders <= (this.awaited > 0 ? mostBystanders : mostTrailing);
  }

  takeWhole(texture: Wrapper, corners: Float32Array, argb: number): boolean {
    // A sprite is a quarter of the bytes. But it never reads beyond its frame, and breaks the ties
    // of nearest filtering in its own way, so only here are its pixels those of Phaser.
    const isAlike = texture.magFilter === linear;
    if (isAlike) {
      this.batch.quad(noActor, corners, vertexColor(argb), this.pageNumber(texture, false));
    }
    return isAlike;
  }

  take(_: Context, piece: Piece): void {
    const { firstVertex, vertices, firstIndex, indices } = piece;
    const page = this.pageNumber(piece.texture, piece.isPixelArt);
    this.batch.triangles(firstVertex, vertices, firstIndex, indices, page);
  }

  /** Phaser calls this to end the batch. An exception would stop its loop, so none gets out. */
  run(context: Context): void {
    if (!this.isOpen) {
      return;
    }
    this.isOpen = false;
    try {
      this.draw(context);
    } catch (error) {
      if (!this.errors.has(String(error))) {
        this.errors.add(String(error));
        reportError(error);
      }
    }
    this.numbers.clear();
    this.measured.clear();
    this.lastSprite.frame = undefined;
    this.lastPage.texture = null;
    if (this.gatherer === undefined) {
      this.diversion.stop();
      this.geometry.clear();
    }
  }

  dispose(): void {
    if (this.isOpen) {
      this.renderer.renderNodes.finishBatch();
    }
    this.batch.sprites.dispose();
  }

  private draw(context: Context): void {
    const { width, height } = context;
    const toClip: Matrix2D = { a: 2 / width, b: 0, c: 0, d: -2 / height, tx: -1, ty: 1 };
    const fromWorld = cameraMatrix(context, 1, 1);
    context.beginDraw();
    this.renderer.glWrapper.update(passState as never);
    const { alphaStrategy } = context as { alphaStrategy?: unknown };
    this.batch.draw(this.geometry.view(), {
      alphaCutoff: keepsAlpha(context)
        ? undefined
        : typeof alphaStrategy === 'number'
          ? alphaStrategy
          : 0.5,
      toWorld: inverted(fromWorld),
      toClip: multiplied(toClip, fromWorld),
      size: { width, height },
      color: [1, 1, 1, 1],
    });
  }

  private chooseSprite(
    frame: Phaser.Textures.Frame,
    isPixelArt: boolean,
    material: Material,
  ): void {
    const { glTexture } = frame.source as { glTexture: Wrapper };
    let number = this.numbers.get(frame);
    if (number === undefined) {
      number = this.frameNumber(glTexture, isPixelArt, frameOf(frame));
      this.numbers.set(frame, number);
    }
    if (this.batch.fitsBody(material) && !this.measured.has(frame)) {
      this.measured.add(frame);
      this.pages.measureBody(glTexture, isPixelArt, frameOf(frame));
    }
    this.lastSprite.frame = frame;
    this.lastSprite.material = material;
    this.lastSprite.number = number;
  }

  private pageNumber(texture: Wrapper | undefined, isPixelArt: boolean): number {
    const { lastPage } = this;
    if (texture !== lastPage.texture) {
      let number = this.numbers.get(texture);
      if (number === undefined) {
        number = texture ? this.frameNumber(texture, isPixelArt) : this.batch.frame({});
        this.numbers.set(texture, number);
      }
      lastPage.texture = texture;
      lastPage.number = number;
    }
    return lastPage.number;
  }

  private frameNumber(wrapper: Wrapper, isPixelArt: boolean, frame: Frame = {}): number {
    return this.batch.frame({ texture: this.pages.wrap(wrapper, isPixelArt), frame });
  }
}

function frameOf(frame: Phaser.Textures.Frame): Frame & { rect: Rect } {
  const { x, y, cutWidth: width, cutHeight: height } = frame;
  return {
    rect: { x: frame.cutX, y: frame.cutY, width, height },
    trimX: x,
    trimY: y,
    size: {
      width: Math.max(Math.ceil(frame.realWidth), x + width),
      height: Math.max(Math.ceil(frame.realHeight), y + height),
    },
  };
}

/** @internal Whether a frame is whole texels of its texture, stored upright. */
export function fitsTexture(frame: Phaser.Textures.Frame): boolean {
  const { x, y, cutX, cutY, cutWidth, cutHeight, source } = frame;
  const sum = x + y + cutX + cutY + cutWidth + cutHeight;
  return (
    !frame.rotated &&
    sum ===
      (x >>> 0) + (y >>> 0) + (cutX >>> 0) + (cutY >>> 0) + (cutWidth >>> 0) + (cutHeight >>> 0) &&
    cutX + cutWidth <= source.width &&
    cutY + cutHeight <= source.height
  );
}

/** Undefined unless the edges are those of whole texels within the texture. */
function rectOf(edges: readonly number[], { width, height }: Wrapper): Rect | undefined {
  const [x = 0, y = 0, right = 0, bottom = 0] = edges.map(Math.round);
  const isWhole = edges.every((edge) => Math.abs(edge - Math.round(edge)) < 1 / 256);
  const isWithin =
    x >= 0 && y >= 0 && x < right && y < bottom && right <= width && bottom <= height;
  return isWhole && isWithin ? { x, y, width: right - x, height: bottom - y } : undefined;
}

import type Phaser from 'phaser';

import type { Fx } from '../engines/fx.js';
import type { Material } from '../material.js';
import type { Context, Matrix, Submitter, Texturer, Transformer } from './engine.js';
import { fitsTexture, type Painter } from './painter.js';
import { noteLooksLeftOut, WholeActor, type Stage } from './whole-actor.js';

type Image = Phaser.GameObjects.Image;
type Nodes = Partial<Record<string, Submitter>>;

function isEven(image: Image): boolean {
  const { tintTopLeft: tint, alphaTopLeft: alpha } = image;
  return (
    image.tintTopRight === tint &&
    image.tintBottomLeft === tint &&
    image.tintBottomRight === tint &&
    image.alphaTopRight === alpha &&
    image.alphaBottomLeft === alpha &&
    image.alphaBottomRight === alpha
  );
}

/** @internal The Submitter render node of one Image or Sprite, from `wake` until it is drawn idle. */
export class ImageActor implements Submitter {
  readonly name = 'SubmitterActorfx';
  // Copies of its Fx's, so that a crowd's frame reads one object less for each.
  readonly slot: number;
  readonly generation: number;
  material: Material;
  private readonly nodes: Nodes;
  /** The game's own, if it has set one. */
  private custom: Submitter | undefined;
  private readonly usual: Submitter;
  private readonly smoothsPixelArt: boolean;

  constructor(
    private readonly stage: Stage,
    private readonly fx: Fx,
    image: Image,
  ) {
    this.slot = fx.slot;
    this.generation = fx.generation;
    this.material = fx.material;
    this.nodes = image.customRenderNodes;
    this.usual = (image.defaultRenderNodes as { Submitter: Submitter }).Submitter;
    this.smoothsPixelArt = image.scene.sys.game.config.smoothPixelArt;
  }

  private get plain(): Submitter {
    return this.custom ?? this.usual;
  }

  wake(): void {
    if (this.nodes.Submitter !== this) {
      this.custom = this.nodes.Submitter;
      this.nodes.Submitter = this;
    }
  }

  remove(): void {
    if (this.nodes.Submitter === this) {
      this.nodes.Submitter = this.custom;
    }
  }

  run(
    context: Context,
    image: Image,
    parent: Matrix | undefined,
    element: unknown,
    texturer: Texturer,
    transformer: Transformer,
  ): void {
    const { owner } = this.stage;
    const painter = owner ? undefined : this.stage.painterFor(this.slot);
    if (owner === undefined && painter === undefined) {
      this.remove();
      this.plain.run(context, image, parent, element, texturer, transformer);
    } else if (painter && !image.isCropped && isEven(image) && fitsTexture(image.frame)) {
      texturer.run(context, image, element);
      transformer.run(context, image, texturer, parent, element);
      this.listAsSprite(painter, context, image, transformer.quad);
    } else {
      this.runRarely(painter, [context, image, parent, element, texturer, transformer]);
    }
  }

  /** Apart from `run`, where its closures would cost every call an allocation. */
  private runRarely(painter: Painter | undefined, given: Parameters<Submitter['run']>): void {
    const [context, ...rest] = given;
    const [image, , , texturer, transformer] = rest;
    if (painter === undefined) {
      this.stage.owner?.holdBack(image, context, (later) => {
        (this.stage.owner ? this.plain : this).run(later, ...rest);
      });
      return;
    }
    const actor = new WholeActor(this.stage, painter, context, () => {
      this.plain.run(...given);
    });
    this.listAsPart(actor, image, texturer, transformer.quad);
  }

  private listAsSprite(painter: Painter, context: Context, image: Image, quad: Float32Array): void {
    const { frame, tintMode } = image;
    noteLooksLeftOut(this.stage, tintMode, image.lighting);
    painter.open(context);
    if (frame.cutWidth * frame.cutHeight > 0 && Number.isFinite((quad[0] ?? 0) + (quad[1] ?? 0))) {
      const alpha = (image.alphaTopLeft * 255) << 24;
      const tint = tintMode === 0 ? image.tintTopLeft & 0xffffff : 0xffffff;
      const isPixelArt = (frame.texture.smoothPixelArt as boolean | null) ?? this.smoothsPixelArt;
      painter.sprite(this, this.material, frame, isPixelArt, quad, alpha | tint);
    }
  }

  /** For a quad that is cropped or whose corners differ. Effects still see the whole frame. */
  private listAsPart(
    actor: WholeActor,
    image: Image,
    texturer: Texturer,
    quad: Float32Array,
  ): void {
    const { x, y, width, height } = texturer.uvSource;
    const [left = 0, top = 0, downX = 0, downY = 0, , , rightX = 0, rightY = 0] = quad;
    const [a, b] = [(rightX - left) / width, (rightY - top) / width];
    const [c, d] = [(downX - left) / height, (downY - top) / height];
    const { realWidth, realHeight } = image.frame;
    actor.list(
      this.fx,
      { width: Math.max(Math.ceil(realWidth), 1), height: Math.max(Math.ceil(realHeight), 1) },
      { a, b, c, d, tx: left - a * x - c * y, ty: top - b * x - d * y },
      Math.max(
        image.alphaTopLeft,
        image.alphaTopRight,
        image.alphaBottomLeft,
        image.alphaBottomRight,
      ),
    );
  }
}

import type Phaser from 'phaser';

import type { Fx } from '../engines/fx.js';
import type { Matrix2D } from '../engines/host-batch.js';
import type { Size } from '../value.js';
import type { Piece, Receiver } from './diversion.js';
import type { Context } from './engine.js';
import type { Painter } from './painter.js';

/** @internal What an actor's way of drawing needs of its PhaserEffects. */
export interface Stage {
  /** The whole actor whose parts Phaser is submitting now. */
  owner: WholeActor | undefined;
  /** The painter if the actor shows an effect now and can be drawn with it, or else undefined. */
  painterFor(slot: number): Painter | undefined;
  /** Makes Phaser hand this object to its actor when it is next drawn, if it is attached. */
  wake(object: object): void;
  /** Says once that this is not kept while an effect shows. */
  leaveOut(what: string, cure: string): void;
}

/** @internal */
export function noteLooksLeftOut(stage: Stage, tintMode: number, isLit: boolean): void {
  if (tintMode !== 0) {
    stage.leaveOut('a tint mode other than MULTIPLY', 'For a fill, use the `flash` effect');
  }
  if (isLit) {
    stage.leaveOut('lighting', 'It is back when the effect ends');
  }
}

type Child = Phaser.GameObjects.Image | Phaser.GameObjects.Container;

/** A Container lends a child its alpha and scroll factors only while it draws it. */
function lookOf(child: Child) {
  const {
    alpha,
    alphaTopLeft = alpha,
    alphaTopRight,
    alphaBottomLeft,
    alphaBottomRight,
  } = child as Partial<Phaser.GameObjects.Image>;
  const { scrollFactorX, scrollFactorY } = child;
  return (): void => {
    child.setAlpha(alphaTopLeft, alphaTopRight, alphaBottomLeft, alphaBottomRight);
    child.setScrollFactor(scrollFactorX, scrollFactorY);
  };
}

/** Phaser's NORMAL, ADD, MULTIPLY and SCREEN have the numbers of the library's own blends. */
const lastPartBlend = 3;

/** @internal The quads and shapes that Phaser makes of one object, as the parts of its actor. */
export class WholeActor implements Receiver {
  readonly measures = true;
  readonly parts: (Piece & { blend: number })[] = [];
  private readonly heldBack: (() => void)[] = [];

  /** Gathers what `draw` submits to this context. */
  constructor(
    private readonly stage: Stage,
    private readonly painter: Painter,
    private readonly context: Context,
    draw: () => void,
  ) {
    stage.owner = this;
    try {
      painter.gather(this, draw);
    } finally {
      stage.owner = undefined;
    }
  }

  /** A child that is attached itself is no part, but an actor of its own, in front of this one. */
  holdBack(child: Child, context: Context, draw: (context: Context) => void): void {
    if (context.framebuffer !== this.context.framebuffer) {
      draw(context);
      return;
    }
    const lend = lookOf(child);
    this.heldBack.push(() => {
      const takeBack = lookOf(child);
      lend();
      if (context.blendMode === this.context.blendMode) {
        draw(this.context);
      } else {
        context.use();
        draw(context);
        context.release();
      }
      takeBack();
    });
  }

  wants(context: Context, tintMode: number, isLit: boolean): boolean {
    // Another target is that of a child's filters.
    if (context.framebuffer !== this.context.framebuffer) {
      return false;
    }
    noteLooksLeftOut(this.stage, tintMode, isLit);
    return true;
  }

  take({ blendMode }: Context, piece: Piece): void {
    const blend = blendMode === this.context.blendMode ? 0 : blendMode;
    if (blend > lastPartBlend) {
      const what = "a blend mode other than ADD, MULTIPLY or SCREEN on a Container's child";
      this.stage.leaveOut(what, 'Take the child out of the Container');
    }
    // As Phaser does, an object at NaN is passed over in silence.
    const { x, y } = this.painter.geometry.positionOf(piece.firstVertex);
    if (piece.indices > 0 && Number.isFinite(x + y)) {
      this.parts.push({ ...piece, blend: blend > lastPartBlend ? 0 : blend });
    }
  }

  /** `map` leads from texels of its frame to the target. `opacity` is in the parts' alpha. */
  list(fx: Fx, size: Size, map: Matrix2D, opacity: number): void {
    const { painter } = this;
    painter.open(this.context);
    if (this.parts.length > 0) {
      painter.batch.wholeActor(fx, size, map, opacity);
      for (const part of this.parts) {
        painter.part(fx, part, part.blend);
      }
    }
    for (const draw of this.heldBack) {
      draw();
    }
  }
}

import type { BatchQuad, BatchTriangles, Context, Renderer, Wrapper } from './engine.js';
import type { Geometry } from './geometry.js';

/** @internal A quad or some triangles that Phaser was about to batch, and that are now in a Geometry. */
export interface Piece {
  firstVertex: number;
  vertices: number;
  firstIndex: number;
  indices: number;
  /** None for a shape. */
  texture: Wrapper | undefined;
  isPixelArt: boolean;
  /** The quad's left, top, right and bottom in texels; undefined unless it is an even parallelogram. */
  edges: [number, number, number, number] | undefined;
}

/** @internal */
export interface Receiver {
  /** Whether `edges` are wanted. */
  readonly measures: boolean;
  /** False leaves it to Phaser. `tintMode` is 0 for multiplying. */
  wants(context: Context, tintMode: number, isLit: boolean, isPixelArt: boolean): boolean;
  /**
   * Is first offered a parallelogram of one colour that shows all of its texture, with its corners
   * as a transformer has them. False leaves it for `take`.
   */
  takeWhole?(texture: Wrapper, corners: Float32Array, argb: number): boolean;
  /** `piece` is used again for the next. */
  take(context: Context, piece: Piece): void;
}

/**
 * @internal
 * Leads what Phaser submits to its quad and triangle batches to a Receiver, from `start` to `stop`.
 * At all other times the two batch handlers are as Phaser made them.
 */
export class Diversion {
  private receiver: Receiver | undefined;
  private readonly quads: { batch: BatchQuad };
  private readonly shapes: { batch: BatchTriangles };
  private ownQuad: BatchQuad;
  private ownTriangles: BatchTriangles;
  private readonly corners = new Float32Array(8);
  private readonly piece: Piece = {
    firstVertex: 0,
    vertices: 0,
    firstIndex: 0,
    indices: 0,
    texture: undefined,
    isPixelArt: false,
    edges: undefined,
  };

  constructor(
    { renderNodes }: Renderer,
    private readonly geometry: Geometry,
  ) {
    this.quads = renderNodes.getNode('BatchHandlerQuad') as unknown as typeof this.quads;
    this.shapes = renderNodes.getNode('BatchHandlerTriFlat') as unknown as typeof this.shapes;
    this.ownQuad = this.quads.batch;
    this.ownTriangles = this.shapes.batch;
  }

  start(receiver: Receiver): void {
    if (this.receiver === undefined) {
      [this.ownQuad, this.quads.batch] = [this.quads.batch, this.quad];
      [this.ownTriangles, this.shapes.batch] = [this.shapes.batch, this.triangles];
    }
    this.receiver = receiver;
  }

  stop(): void {
    if (this.receiver !== undefined) {
      this.receiver = undefined;
      this.quads.batch = this.ownQuad;
      this.shapes.batch = this.ownTriangles;
    }
  }

  // prettier-ignore
  private readonly quad: BatchQuad = (
    context, texture, x0, y0, x1, y1, x2, y2, x3, y3, u, v, uSpan, vSpan,
    tintMode, argb0, argb1, argb2, argb3, options, second0, second1, second2, second3,
  ) => {
    const { receiver, geometry, piece, corners } = this;
    const isPixelArt = options.smoothPixelArt === true;
    if (!receiver?.wants(context, Number(tintMode), Boolean(options.lighting), isPixelArt)) {
      this.ownQuad.call(
        this.quads, context, texture, x0, y0, x1, y1, x2, y2, x3, y3, u, v, uSpan, vSpan,
        tintMode, argb0, argb1, argb2, argb3, options, second0, second1, second2, second3,
      );
      return;
    }
    const skew = Math.abs(x0 + x3 - x1 - x2) + Math.abs(y0 + y3 - y1 - y2);
    const isEven = argb0 === argb1 && argb0 === argb2 && argb0 === argb3 && skew < 1 / 256;
    if (isEven && u === 0 && v === 1 && uSpan === 1 && vSpan === -1) {
      corners[0] = x0; corners[1] = y0;
      corners[2] = x1; corners[3] = y1;
      corners[6] = x2; corners[7] = y2;
      if (receiver.takeWhole?.(texture, corners, argb0)) {
        return;
      }
    }
    this.open(texture, isPixelArt);
    geometry.reserve(4, 6);
    geometry.vertex(x0, y0, u, v, argb0);
    geometry.vertex(x2, y2, u + uSpan, v, argb2);
    geometry.vertex(x3, y3, u + uSpan, v + vSpan, argb3);
    geometry.vertex(x1, y1, u, v + vSpan, argb1);
    geometry.splitQuad();
    if (isEven && receiver.measures) {
      const { width, height } = texture;
      piece.edges = [u * width, (1 - v) * height, (u + uSpan) * width, (1 - v - vSpan) * height];
    }
    this.close(receiver, context);
  };

  private readonly triangles: BatchTriangles = (context, indices, points, argbs, lighting) => {
    const { receiver } = this;
    if (!receiver?.wants(context, 0, lighting === true, false)) {
      this.ownTriangles.call(this.shapes, context, indices, points, argbs, lighting);
      return;
    }
    this.open(undefined, false);
    this.geometry.triangles(indices, points, argbs);
    this.close(receiver, context);
  };

  private open(texture: Wrapper | undefined, isPixelArt: boolean): void {
    const { piece, geometry } = this;
    piece.firstVertex = geometry.vertexCount;
    piece.firstIndex = geometry.indexCount;
    piece.texture = texture;
    piece.isPixelArt = isPixelArt;
    piece.edges = undefined;
  }

  private close(receiver: Receiver, context: Context): void {
    const { piece, geometry } = this;
    piece.vertices = geometry.vertexCount - piece.firstVertex;
    piece.indices = geometry.indexCount - piece.firstIndex;
    receiver.take(context, piece);
  }
}

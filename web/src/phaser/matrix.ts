import type { Matrix2D } from '../engines/host-batch.js';
import type { Vec2 } from '../value.js';
import type { Context } from './engine.js';

/** @internal `inner`, and then `outer`. */
export function multiplied(outer: Matrix2D, inner: Matrix2D): Matrix2D {
  const { x: tx, y: ty } = applied(outer, { x: inner.tx, y: inner.ty });
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    tx,
    ty,
  };
}

/** @internal */
export function applied({ a, b, c, d, tx, ty }: Matrix2D, { x, y }: Vec2): Vec2 {
  return { x: a * x + c * y + tx, y: b * x + d * y + ty };
}

/** @internal The factor by which it changes areas. */
export function areaOf({ a, b, c, d }: Matrix2D): number {
  return Math.abs(a * d - b * c);
}

/** @internal */
export function inverted({ a, b, c, d, tx, ty }: Matrix2D): Matrix2D {
  const scale = 1 / (a * d - b * c);
  const [x, y] = [c * ty - d * tx, b * tx - a * ty];
  return { a: d * scale, b: -b * scale, c: -c * scale, d: a * scale, tx: x * scale, ty: y * scale };
}

/** @internal From the world to the target's pixels, for an object with these scroll factors. */
export function cameraMatrix(context: Context, factorX: number, factorY: number): Matrix2D {
  const camera = context.camera as NonNullable<Context['camera']>;
  const [tx, ty] = [camera.scrollX * (1 - factorX), camera.scrollY * (1 - factorY)];
  return multiplied(camera.getViewMatrix(!context.useCanvas), { a: 1, b: 0, c: 0, d: 1, tx, ty });
}

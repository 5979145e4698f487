import type { Node } from "cc";
import { cross, dot, scaled } from "./own-terms";
import type { Triple } from "./own-terms";
import { NEAREST, PART, Picture } from "./record";
import type { Sides } from "./record";

/** Texels. A larger actor gets coarser ones. */
const MAX_SIDE = 1024;
/** Of a texel: what rounding may add to a side. */
const HAIR = 0.01;

/**
 * The frame of an actor of many parts: their bounds in the plane of its node, in texels as large as
 * those of the part that has the most. Call `begin`, then `include` and `weigh`, then `picture`.
 */
export class WholeFrame {
  /** In the node's space: the point that was last included. */
  x = 0;
  y = 0;

  private readonly node: Node;
  private origin: Triple = [0, 0, 0];
  private toX: Triple = [0, 0, 0];
  private toY: Triple = [0, 0, 0];
  /** In the node's space, where y is up: the least x and y, then the greatest. */
  private bounds = [0, 0, 0, 0];
  private heaviest = { texels: 0, density: 1, x: 0, y: 0 };
  private held: { left: number; top: number; density: number; size: number[] } | null = null;

  constructor(node: Node) {
    this.node = node;
  }

  /** The next picture takes the bounds anew. Until then they stand still, and so does the noise. */
  letGo(): void {
    this.held = null;
  }

  get isHeld(): boolean {
    return this.held !== null;
  }

  begin(): void {
    const m = this.node.worldMatrix;
    const xAxis: Triple = [m.m00, m.m01, m.m02];
    const yAxis: Triple = [m.m04, m.m05, m.m06];
    const normal = cross(xAxis, yAxis);
    const share = 1 / (dot(normal, normal) || 1);
    this.origin = [m.m12, m.m13, m.m14];
    this.toX = scaled(cross(yAxis, normal), share);
    this.toY = scaled(cross(normal, xAxis), share);
    this.bounds = [Infinity, Infinity, -Infinity, -Infinity];
    this.heaviest = { texels: 0, density: 1, x: 0, y: 0 };
  }

  /** A point of the world. */
  include(worldX: number, worldY: number, worldZ: number): void {
    const { origin, toX, toY, bounds } = this;
    const x = worldX - origin[0];
    const y = worldY - origin[1];
    const z = worldZ - origin[2];
    this.x = x * toX[0] + y * toX[1] + z * toX[2];
    this.y = x * toY[0] + y * toY[1] + z * toY[2];
    bounds[0] = Math.min(bounds[0], this.x);
    bounds[1] = Math.min(bounds[1], this.y);
    bounds[2] = Math.max(bounds[2], this.x);
    bounds[3] = Math.max(bounds[3], this.y);
  }

  /** The part whose corner was last included shows so many texels on that area of the node's space. */
  weigh(texels: number, area: number): void {
    if (texels <= this.heaviest.texels || !(area > 0)) return;
    // A pose stretches a skeleton a little, and its art is mostly scaled by halves.
    const exact = Math.log2(texels / area) / 2;
    const density = 2 ** (Math.abs(exact - Math.round(exact)) < 0.15 ? Math.round(exact) : exact);
    this.heaviest = { texels, density, x: this.x, y: this.y };
  }

  /** The area, in the node's space, of one square unit of another node's. */
  unitArea({ worldMatrix: m }: Node): number {
    const xAxis: Triple = [m.m00, m.m01, m.m02];
    const yAxis: Triple = [m.m04, m.m05, m.m06];
    return Math.abs(dot(xAxis, this.toX) * dot(yAxis, this.toY) - dot(xAxis, this.toY) * dot(yAxis, this.toX));
  }

  /** Null if the parts cover nothing. */
  picture(nearest: boolean): Picture | null {
    const bounds = this.bounds;
    const longest = Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]);
    if (!(longest > 0 && longest < Infinity)) return null;
    if (!this.held) {
      // On the heaviest part's grid, so that its texels are copied and not blurred.
      const { x, y } = this.heaviest;
      const density = Math.min(this.heaviest.density, MAX_SIDE / longest);
      const [left, top, right, bottom] = this.texelsFrom(x, y, density);
      this.held = { left: x + left / density, top: y - top / density, density, size: [right - left, bottom - top] };
    }
    const { left, top, density, size } = this.held;
    const picture = new Picture();
    picture.size = size;
    picture.stored = this.texelsFrom(left, top, density);
    picture.flags = PART | (nearest ? NEAREST : 0);
    picture.place(this.node, left, top, 1 / density, 1 / density);
    return picture;
  }

  /** Scale and offset from the node's space to the texels of the last picture, in which y is down. */
  get toTexels(): { left: number; top: number; density: number } {
    return this.held ?? { left: 0, top: 0, density: 1 };
  }

  private texelsFrom(x: number, y: number, density: number): Sides {
    const bounds = this.bounds;
    const left = Math.floor((bounds[0] - x) * density + HAIR);
    const top = Math.floor((y - bounds[3]) * density + HAIR);
    const right = Math.ceil((bounds[2] - x) * density - HAIR);
    const bottom = Math.ceil((y - bounds[1]) * density - HAIR);
    return [left, top, Math.max(right, left + 1), Math.max(bottom, top + 1)];
  }
}

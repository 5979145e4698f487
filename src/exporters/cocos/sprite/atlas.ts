const FIRST_SIDE = 256;
const MAX_SIDE = 4096;
/** Cells come in steps of this, so that an actor whose pose changes keeps its own. */
const STEP = 16;

export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** What its distance field was made of, and for how many texels around that; "" if it has none. */
  source: string;
  padding: number;
  /** The last frame that used it. */
  wanted: number;
  /** Atlas.version when its field was made. */
  version: number;
}

/** Places in the offscreen textures. It grows within a frame, and starts again between two. */
export class Atlas {
  width = FIRST_SIDE;
  height = FIRST_SIDE;
  /** Changes when the textures lose their content. */
  version = 0;

  private frame = 0;
  private readonly maxSide: number;
  private cells = new WeakMap<object, Cell>();
  private shelves: { y: number; height: number; used: number }[] = [];
  private top = 0;
  private takenArea = 0;
  private wantedArea = 0;
  private overflowed = false;

  constructor(maxTextureSize: number) {
    this.maxSide = Math.min(maxTextureSize, MAX_SIDE);
  }

  nextFrame(): void {
    const isMostlyStale = this.takenArea > (this.maxSide * this.maxSide) / 8 && this.takenArea > 4 * this.wantedArea;
    if (this.overflowed || isMostlyStale) {
      this.cells = new WeakMap();
      this.shelves = [];
      this.top = this.takenArea = 0;
    }
    this.overflowed = false;
    this.wantedArea = 0;
    this.frame++;
  }

  /** The owner's cell, or a new one if `suits` turns that down. Null if there is no room. */
  cellFor(owner: object, width: number, height: number, suits: (cell: Cell) => boolean = () => true): Cell | null {
    let cell = this.cells.get(owner) ?? null;
    if (!cell || cell.width < width || cell.height < height || !suits(cell)) {
      cell = this.take(STEP * Math.ceil(width / STEP), STEP * Math.ceil(height / STEP));
      if (!cell) return null;
      this.cells.set(owner, cell);
    }
    if (cell.wanted !== this.frame) this.wantedArea += cell.width * cell.height;
    cell.wanted = this.frame;
    return cell;
  }

  private take(width: number, height: number): Cell | null {
    if (Math.max(width, height) > this.maxSide) return null;
    for (;;) {
      let shelf = this.shelves.find(
        (each) => height <= each.height && each.height <= 1.5 * height && each.used + width <= this.width,
      );
      if (!shelf && width <= this.width && this.top + height <= this.height) {
        this.shelves.push((shelf = { y: this.top, height, used: 0 }));
        this.top += height;
      }
      if (shelf) {
        shelf.used += width;
        this.takenArea += width * height;
        return { x: shelf.used - width, y: shelf.y, width, height, source: "", padding: 0, wanted: -1, version: -1 };
      }
      if (this.height >= this.maxSide) {
        this.overflowed = true;
        return null;
      }
      if (this.width > this.height) this.height *= 2;
      else this.width *= 2;
      this.version++;
    }
  }
}

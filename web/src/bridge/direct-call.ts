import { ActorfxError } from '../error.js';
import type { Heap } from './heap.js';

/**
 * Writes a call's arguments straight into a module's memory, for what a game calls once for each
 * actor: unlike `Module.call`, it leaves nothing to the garbage collector. The export must give no
 * results, never fail, and call nothing back.
 */
export class DirectCall {
  private address = 0;
  private room = 0;
  /** In doubles. */
  private nextNumber = 0;
  /** In bytes. */
  private nextArray = 0;

  constructor(
    private readonly heap: Heap,
    private readonly find: (name: string) => (numbers: number) => unknown,
  ) {}

  /** Makes room for at most this many numbers, and for arrays of this many bytes in all. */
  start(numbers: number, arrayBytes = 0): this {
    const bytes = 8 * numbers + arrayBytes;
    if (bytes > this.room) {
      this.address = this.heap.replace(this.address, 2 * bytes);
      this.room = 2 * bytes;
    }
    this.nextNumber = this.address / 8;
    this.nextArray = this.address + 8 * numbers;
    return this;
  }

  /** The room that an array takes among `arrayBytes`, after checking its type. */
  static bytesOf(
    name: string,
    array: unknown,
    type: Float32ArrayConstructor | Uint16ArrayConstructor,
  ): number {
    if (array === undefined) {
      return 0;
    }
    if (!(array instanceof type)) {
      throw new ActorfxError(`${name} is not a ${type.name}`, 'Pass one');
    }
    return 4 * Math.ceil(array.byteLength / 4);
  }

  push(number: number): void {
    this.heap.f64[this.nextNumber++] = number;
  }

  /** Two numbers: its address, and how many items of `stride` elements it holds. */
  pushArray(array: Float32Array | Uint16Array | undefined, stride = 1): void {
    this.push(this.nextArray);
    this.push((array?.length ?? 0) / stride);
    if (array !== undefined) {
      const view = array instanceof Float32Array ? this.heap.f32 : this.heap.u16;
      view.set(array, this.nextArray / view.BYTES_PER_ELEMENT);
      this.nextArray += 4 * Math.ceil(array.byteLength / 4);
    }
  }

  run(name: string): void {
    this.find(name)(this.address);
  }
}

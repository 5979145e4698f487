import { ActorfxError } from '../error.js';

/** A call's arguments are seldom more, and each frame makes several calls. */
const scratchBytes = 2048;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function outOfMemory(): never {
  throw new ActorfxError(
    'the WebAssembly module ran out of memory',
    'Use smaller images or fewer actors, and dispose of what you no longer need',
  );
}

/** A module's memory. Read the views anew after anything that allocates, which may replace them. */
export class Heap {
  u8!: Uint8Array<ArrayBuffer>;
  u16!: Uint16Array<ArrayBuffer>;
  i32!: Int32Array<ArrayBuffer>;
  u32!: Uint32Array<ArrayBuffer>;
  f32!: Float32Array<ArrayBuffer>;
  f64!: Float64Array<ArrayBuffer>;

  private readonly memory: WebAssembly.Memory;
  private readonly malloc: (bytes: number) => number;
  private readonly free: (address: number) => void;
  private readonly borrowed: number[] = [];
  /** Lent first, if it is enough, and never freed. */
  private scratch = 0;

  constructor(exports: WebAssembly.Exports) {
    this.memory = exports.memory as WebAssembly.Memory;
    this.malloc = exports.malloc as typeof this.malloc;
    this.free = exports.free as typeof this.free;
    this.refresh();
  }

  refresh(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  /** `release` with this frees all that is borrowed from now on. */
  mark(): number {
    return this.borrowed.length;
  }

  release(mark: number): void {
    while (this.borrowed.length > mark) {
      const address = this.borrowed.pop() ?? 0;
      if (address !== this.scratch) {
        this.free(address);
      }
    }
  }

  borrow(bytes: number): number {
    const address =
      this.borrowed.length === 0 && bytes <= scratchBytes
        ? (this.scratch ||= this.replace(0, scratchBytes))
        : this.replace(0, bytes);
    this.borrowed.push(address);
    return address;
  }

  /** Memory that lasts until it is replaced in turn. `old` is freed, unless this throws. */
  replace(old: number, bytes: number): number {
    const address = bytes < 2 ** 31 ? this.malloc(bytes) : 0;
    if (address === 0) {
      outOfMemory();
    }
    this.free(old);
    return address;
  }

  /** The address and length of the text in UTF-8, which a zero follows. */
  borrowText(text: string): [number, number] {
    const room = text.length * 3;
    const address = this.borrow(room + 1);
    const { written } = encoder.encodeInto(text, this.u8.subarray(address, address + room));
    this.u8[address + written] = 0;
    return [address, written];
  }

  /** Without a length, up to the first zero. */
  text(address: number, length = this.u8.indexOf(0, address) - address): string {
    return decoder.decode(this.u8.subarray(address, address + length));
  }

  int(address: number): number {
    return this.i32[address >> 2] ?? 0;
  }
}

/** Memory for bytes that a call puts out in every frame, where a new buffer would cost the most. */
export class Shelf {
  private room = new Uint8Array(0);

  /** A copy, from the start of its buffer. It lasts until the next. */
  keep(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
    if (bytes.length > this.room.length) {
      this.room = new Uint8Array(2 * bytes.length);
    }
    this.room.set(bytes);
    return this.room.subarray(0, bytes.length);
  }
}

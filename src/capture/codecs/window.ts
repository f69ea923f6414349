/** The output of an LZ77 decoder, which refuses to pass its size or to copy from before its start. */
export class Window {
  readonly #bytes: Uint8Array;
  #length = 0;

  constructor(capacity: number) {
    this.#bytes = new Uint8Array(capacity);
  }

  get written(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  append(source: Uint8Array, start: number, count: number): void {
    if (!(start + count <= source.length)) throw new Error("it is cut short");
    this.#requireRoom(count);
    for (let i = 0; i < count; i++) this.#bytes[this.#length++] = source[start + i];
  }

  /** Byte by byte, since a match may overlap its own copy. */
  repeat(distance: number, count: number): void {
    if (count === 0) return;
    if (!(distance > 0 && distance <= this.#length)) throw new Error("a match lies outside the data");
    this.#requireRoom(count);
    for (let i = 0; i < count; i++, this.#length++) {
      this.#bytes[this.#length] = this.#bytes[this.#length - distance];
    }
  }

  #requireRoom(count: number): void {
    if (!(this.#length + count <= this.#bytes.length)) throw new Error("it unpacks to too many bytes");
  }
}

import { blaming, CaptureError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import { MAX_WHOLE_FILE_BYTES } from "./limits.ts";

const MAX_NAME_BYTES = 4096;

/** Reads little-endian values through a file of any size, a buffer at a time. */
export class Cursor {
  position = 0;
  #start = 0;
  #view: DataView = new DataView(new ArrayBuffer(0));

  private constructor(
    readonly path: string,
    private readonly blob: Blob,
    private readonly bufferBytes: number,
  ) {}

  /** A small `bufferBytes` suits a reader that skips most of the file. */
  static async open(files: FileTree, path: string, bufferBytes = 2 ** 16): Promise<Cursor> {
    return new Cursor(path, await files.blob(path), bufferBytes);
  }

  get remaining(): number {
    return this.blob.size - this.position;
  }

  /** Makes the next `length` bytes ready for the methods that return numbers. */
  async need(length: number): Promise<void> {
    const offset = this.position - this.#start;
    if (offset >= 0 && offset + length <= this.#view.byteLength) return;
    const buffered = Math.max(length, Math.min(this.bufferBytes, this.remaining));
    this.#view = new DataView((await this.bytesAt(this.position, buffered)).buffer);
    this.#start = this.position;
  }

  uint32(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  uint64(): number {
    return this.uint32() + this.uint32() * 2 ** 32;
  }

  floats(count: number): number[] {
    return Array.from({ length: count }, () => this.#view.getFloat32(this.#take(4), true));
  }

  doubles(count: number): number[] {
    return Array.from({ length: count }, () => this.#view.getFloat64(this.#take(8), true));
  }

  /** A string that ends with a zero byte. */
  async name(): Promise<string> {
    const most = Math.min(MAX_NAME_BYTES, this.remaining);
    await this.need(most);
    const bytes = new Uint8Array(this.#view.buffer, this.position - this.#start, most);
    const length = bytes.indexOf(0);
    if (length < 0) throw this.#cutShort();
    this.position += length + 1;
    return new TextDecoder().decode(bytes.subarray(0, length));
  }

  /** Returns where the skipped bytes begin. */
  skip(length: number): number {
    if (length > this.remaining) throw this.#cutShort();
    this.position += length;
    return this.position - length;
  }

  /** Leaves the position as it is. */
  async bytesAt(start: number, length: number): Promise<Uint8Array> {
    if (start + length > this.blob.size || length > MAX_WHOLE_FILE_BYTES) throw this.#cutShort();
    const part = this.blob.slice(start, start + length);
    return new Uint8Array(await blaming(this.path, "cannot be read", () => part.arrayBuffer()));
  }

  #take(length: number): number {
    return this.skip(length) - this.#start;
  }

  #cutShort(): CaptureError {
    return new CaptureError(`${this.path} is damaged or cut short.`);
  }
}

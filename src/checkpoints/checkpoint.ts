import { floatsOf, NUMBER_BYTES, type NumberType } from "./number-types.ts";
import { rowMajorStrides, type StridedView, spanOf, takeStrided } from "./strided.ts";

/** A file that is read a piece at a time. */
export interface RandomAccessFile {
  name: string;
  size: number;
  /** The bytes start a buffer of their own. */
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
}

export interface StoredTensor {
  shape: readonly number[];
  /** Row-major. */
  read(): Promise<Float32Array>;
}

/** Tensors by name. Opening one reads only its index. */
export type Checkpoint = ReadonlyMap<string, StoredTensor>;

/** A checkpoint cannot be used. The message names the file and the cause. */
export class CheckpointError extends Error {
  override name = "CheckpointError";

  constructor(file: string, reason: string, options?: ErrorOptions) {
    super(`${file} cannot be used: ${reason}.`, options);
  }
}

/** A run of numbers in a file. Its type is absent where they are not floats. */
export interface Storage {
  type?: NumberType;
  bytes: number;
  start(): Promise<number>;
}

export function storedTensor(
  file: RandomAccessFile,
  name: string,
  { type, bytes, start }: Storage,
  { shape, strides = rowMajorStrides(shape), offset = 0 }: Pick<StridedView, "shape"> & Partial<StridedView>,
): StoredTensor {
  const span = spanOf({ shape, strides });
  const size = type ? NUMBER_BYTES[type] : 0;
  if ((offset + span) * size > bytes) throw new CheckpointError(file.name, `${name} runs past its storage`);
  return {
    shape,
    async read() {
      if (!type) throw new CheckpointError(file.name, `${name} does not hold floats`);
      const stored = await file.read((await start()) + offset * size, span * size);
      if (stored.length < span * size) throw new CheckpointError(file.name, "it is cut off");
      return takeStrided(floatsOf(stored.buffer, type), { shape, strides, offset: 0 });
    },
  };
}

import { Inflate, inflateSync } from "fflate";
import { blaming, CaptureError } from "../capture.ts";
import { unpackLz4 } from "../codecs/lz4.ts";
import { Cursor } from "../cursor.ts";
import type { FileTree } from "../file-tree.ts";
import { oneAtATime } from "../schedule.ts";
import type { RawChannel } from "./format.ts";
import { rawChannel } from "./raw-channel.ts";

type ReadFrame = (number: number) => Promise<RawChannel>;

const [WIDTH, HEIGHT] = [256, 192];
const FLOAT_BYTES = WIDTH * HEIGHT * 4;
/** A single deflate stream has no index, so the frames that are wanted stay in memory: 500 MB for these. */
const MAX_KEPT_FRAMES = 5000;
const CHUNK_BYTES = 2 ** 16;

/** ScanNet++'s `depth.bin`, in millimetres: a packed block a frame, or in early releases one deflate stream. */
export async function openDepthStream(
  files: FileTree,
  path: string,
  wanted: readonly number[],
): Promise<ReadFrame> {
  const byBlock = blockReader(await Cursor.open(files, path, 4));
  const isBlocks = await byBlock(0).then(Boolean, () => false);
  if (!isBlocks && wanted.length > MAX_KEPT_FRAMES) {
    throw new CaptureError(
      `${path} is damaged, or is one stream of more than ${MAX_KEPT_FRAMES} frames. Unpack it with ScanNet++'s prepare_iphone_data.`,
    );
  }
  const read = oneAtATime(isBlocks ? byBlock : streamReader(await Cursor.open(files, path), new Set(wanted)));
  return (number) => blaming(path, `is damaged at frame ${number}`, () => read(number));
}

function blockReader(file: Cursor): ReadFrame {
  const blocks: [start: number, length: number][] = [];
  return async (number) => {
    while (blocks.length <= number) {
      await file.need(4);
      const length = file.uint32();
      if (length === 0 || length > 2 * FLOAT_BYTES) throw new Error("a block has the wrong length");
      blocks.push([file.skip(length), length]);
    }
    const bytes = await file.bytesAt(...blocks[number]);
    try {
      return rawChannel(unpackLz4(bytes, FLOAT_BYTES / 2), Uint16Array, WIDTH, HEIGHT);
    } catch {
      // Nothing in the file tells the two kinds of block apart.
      return inMillimetres(inflateSync(bytes, { out: new Uint8Array(FLOAT_BYTES + 1) }));
    }
  };
}

function streamReader(file: Cursor, wanted: Set<number>): ReadFrame {
  const kept = new Map<number, RawChannel>();
  const frame = new Uint8Array(FLOAT_BYTES);
  let unpacked = 0;
  const inflate = new Inflate((chunk) => {
    for (let at = 0; at < chunk.length; ) {
      const part = chunk.subarray(at, at + FLOAT_BYTES - (unpacked % FLOAT_BYTES));
      frame.set(part, unpacked % FLOAT_BYTES);
      at += part.length;
      unpacked += part.length;
      const number = unpacked / FLOAT_BYTES - 1;
      if (wanted.has(number)) kept.set(number, inMillimetres(frame));
    }
  });
  return async (number) => {
    for (;;) {
      const found = kept.get(number);
      if (found) return found;
      if (!file.remaining) throw new Error("it is cut short");
      const length = Math.min(CHUNK_BYTES, file.remaining);
      inflate.push(await file.bytesAt(file.skip(length), length), !file.remaining);
    }
  };
}

function inMillimetres(floats: Uint8Array): RawChannel {
  const metres = rawChannel(floats, Float32Array, WIDTH, HEIGHT);
  const values = new Uint16Array(WIDTH * HEIGHT).map((_, i) =>
    metres.values[i] > 0 ? Math.min(65535, Math.round(metres.values[i] * 1000)) : 0,
  );
  return { ...metres, values };
}

import { type Entry, Reader, ZipReader } from "@zip.js/zip.js";
import { z } from "zod";
import {
  type Checkpoint,
  CheckpointError,
  type RandomAccessFile,
  type Storage,
  storedTensor,
} from "./checkpoint.ts";
import type { NumberType } from "./number-types.ts";
import type { StridedView } from "./strided.ts";
import { unpickle } from "./unpickle.ts";

const MAX_PICKLE_BYTES = 2 ** 26;
const LOCAL_HEADER = { bytes: 30, signature: 0x04034b50, nameLengthAt: 26, extraLengthAt: 28 };

const FLOAT_STORAGES: Record<string, NumberType> = {
  Double: "float64",
  Float: "float32",
  Half: "float16",
  BFloat16: "bfloat16",
};
const count = z.int().nonnegative();
const viewSchema = z
  .object({ offset: count, shape: z.array(count), strides: z.array(count) })
  .refine(({ shape, strides }) => shape.length === strides.length);

class PickledTensor {
  constructor(
    readonly storage: Storage,
    readonly view: StridedView,
  ) {}
}

/** What torch's own weights-only loader knows, as far as checkpoints use it. */
const GLOBALS = new Map<string, unknown>([
  ["collections.OrderedDict", () => new Map()],
  [
    "torch._utils._rebuild_tensor_v2",
    (storage: Storage, offset: unknown, shape: unknown, strides: unknown) => {
      const { data } = viewSchema.safeParse({ offset, shape, strides });
      if (!data || !storage?.start) throw new Error("its pickle is damaged");
      return new PickledTensor(storage, data);
    },
  ],
  ["torch._utils._rebuild_parameter", (tensor: unknown) => tensor],
  ...["Long", "Int", "Short", "Char", "Byte", "Bool", ...Object.keys(FLOAT_STORAGES)].map(
    (kind): [string, unknown] => [`torch.${kind}Storage`, FLOAT_STORAGES[kind]],
  ),
  // A trainer's notes may hold these, and nothing here needs their values.
  ...[
    ...["Size", "device", "float16", "bfloat16", "float32", "float64", "int64"].map(
      (name) => `torch.${name}`,
    ),
    ...["set", "bytearray", "complex"].flatMap((name) => [`builtins.${name}`, `__builtin__.${name}`]),
    "collections.Counter",
    "_codecs.encode",
  ].map((name): [string, unknown] => [name, () => null]),
]);

/** Opens what `torch.save` wrote: its tensors at the top, or under `state_dict`. Nothing in the file is run. */
export async function openTorch(file: RandomAccessFile): Promise<Checkpoint> {
  const reader = Object.assign(new Reader(undefined), { size: file.size, readUint8Array: file.read });
  const entries = await new ZipReader(reader).getEntries().catch((cause) => {
    throw new CheckpointError(file.name, "it is cut off or damaged", { cause });
  });
  // Everything lies in one folder, named as the file was when it was saved.
  const byPath = new Map(entries.map((entry) => [entry.filename.replace(/^[^/]*\//, ""), entry]));
  const stored = (path: string): Storage => {
    const entry = byPath.get(path);
    if (!entry) throw new Error(`it is a zip with no ${path}, so no whole torch checkpoint`);
    if (entry.compressionMethod !== 0) throw new Error("it is compressed, which torch never does");
    return { bytes: entry.uncompressedSize, start: () => dataStart(file, entry) };
  };
  const readWhole = async (path: string): Promise<Uint8Array> => {
    const { bytes, start } = stored(path);
    if (bytes > MAX_PICKLE_BYTES) throw new Error(`its ${path} is too large`);
    return file.read(await start(), bytes);
  };

  try {
    if (byPath.has("byteorder") && new TextDecoder().decode(await readWhole("byteorder")) !== "little")
      throw new Error("its numbers are big-endian");
    const top = unpickle(await readWhole("data.pkl"), {
      globals: GLOBALS,
      persistent: (id) => {
        const [, type, key] = id as [unknown, NumberType | undefined, string];
        return { ...stored(`data/${key}`), type };
      },
    });
    const tensors = top instanceof Map && (top.get("state_dict") ?? top);
    if (!(tensors instanceof Map)) throw new Error("it holds no dictionary of tensors");
    return new Map(
      [...tensors]
        .filter(([, value]) => value instanceof PickledTensor)
        .map(([name, { storage, view }]) => [String(name), storedTensor(file, name, storage, view)]),
    );
  } catch (cause) {
    if (cause instanceof CheckpointError) throw cause;
    const reason = cause instanceof TypeError ? "its pickle is damaged" : (cause as Error).message;
    throw new CheckpointError(file.name, reason, { cause });
  }
}

/** torch pads each entry's own header, so the zip's index does not tell where the data starts. */
async function dataStart(file: RandomAccessFile, { offset, filename }: Entry): Promise<number> {
  const { bytes, signature, nameLengthAt, extraLengthAt } = LOCAL_HEADER;
  const header = new DataView((await file.read(offset, bytes)).buffer);
  if (header.byteLength < bytes || header.getUint32(0, true) !== signature)
    throw new CheckpointError(file.name, `it is damaged at ${filename}`);
  return offset + bytes + header.getUint16(nameLengthAt, true) + header.getUint16(extraLengthAt, true);
}

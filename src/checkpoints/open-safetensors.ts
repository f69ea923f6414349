import { z } from "zod";
import { type Checkpoint, CheckpointError, type RandomAccessFile, storedTensor } from "./checkpoint.ts";
import type { NumberType } from "./number-types.ts";

/** The format's own limit. */
const MAX_HEADER_BYTES = 1e8;
const TYPES: Record<string, NumberType> = {
  F64: "float64",
  F32: "float32",
  F16: "float16",
  BF16: "bfloat16",
};

const count = z.int().nonnegative();
const headerSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

export interface SafetensorsEntry {
  name: string;
  dtype: string;
  shape: number[];
  /** In the file. */
  start: number;
  end: number;
}

export async function openSafetensors(file: RandomAccessFile): Promise<Checkpoint> {
  return new Map(
    (await listSafetensors(file)).map(({ name, dtype, shape, start, end }) => [
      name,
      storedTensor(
        file,
        name,
        { type: TYPES[dtype], bytes: end - start, start: async () => start },
        { shape },
      ),
    ]),
  );
}

export async function listSafetensors(file: RandomAccessFile): Promise<SafetensorsEntry[]> {
  const length = Number(new DataView((await file.read(0, 8)).buffer).getBigUint64(0, true));
  const cutOff = new CheckpointError(file.name, "it is cut off");
  if (8 + length > file.size) throw cutOff;
  let header: z.infer<typeof headerSchema>;
  try {
    const text = new TextDecoder().decode(await file.read(8, Math.min(length, MAX_HEADER_BYTES)));
    const { __metadata__: _notes, ...tensors } = JSON.parse(text);
    header = headerSchema.parse(tensors);
  } catch (cause) {
    throw new CheckpointError(file.name, "its header is damaged", { cause });
  }
  return Object.entries(header).map(([name, { dtype, shape, data_offsets }]) => {
    const [start, end] = data_offsets.map((offset) => 8 + length + offset);
    if (end > file.size) throw cutOff;
    return { name, dtype, shape, start, end };
  });
}

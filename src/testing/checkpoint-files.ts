import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { Writable } from "node:stream";
import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import { countOf, rowMajorStrides, type StridedView } from "../checkpoints/strided.ts";

export interface TensorToSave extends Partial<StridedView> {
  shape: readonly number[];
  /** The whole storage. It is asked for once, when it is written. */
  values(): Float32Array;
}

const text = (value: string): Buffer => Buffer.from(value, "latin1");
const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const string = (value: string): Buffer[] => [text("X"), word(value.length), text(value)];
const integer = (value: number): Buffer[] => [text("J"), word(value)];
const tuple = (items: readonly number[]): Buffer[] => [text("("), ...items.flatMap(integer), text("t")];
const bytesOf = ({ buffer, byteOffset, byteLength }: Float32Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** As `torch.save` writes a dictionary of tensors, or of one that is called `under`. `extra` is more of the outer one's pickle. */
export async function saveTorch(
  path: string,
  tensors: Record<string, TensorToSave>,
  { under = "", extra = "" } = {},
): Promise<void> {
  const items = Object.entries(tensors).flatMap(
    ([name, { shape, strides = rowMajorStrides(shape), offset = 0 }], key) =>
      [
        string(name),
        [text("ctorch._utils\n_rebuild_tensor_v2\n(("), ...string("storage"), text("ctorch\nFloatStorage\n")],
        [...string(String(key)), ...string("cpu"), ...integer(countOf(shape)), text("tQ")],
        [...integer(offset), ...tuple(shape), ...tuple(strides), text("\x89}tRs")],
      ].flat(),
  );
  const pickle = [
    text("\x80\x02}"),
    ...(under ? [...string(under), text("}"), ...items, text("s")] : items),
    text(`${extra}.`),
  ];
  const zip = new ZipWriter(Writable.toWeb(createWriteStream(path)) as WritableStream, {
    level: 0,
    zip64: true,
    useWebWorkers: false,
  });
  await zip.add("saved/data.pkl", new Uint8ArrayReader(Uint8Array.from(Buffer.concat(pickle))));
  for (const [key, { values }] of Object.values(tensors).entries())
    await zip.add(`saved/data/${key}`, new Uint8ArrayReader(bytesOf(values())));
  await zip.close();
}

export function saveSafetensors(path: string, tensors: Record<string, TensorToSave>): Promise<void> {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { shape }]) => {
    end += countOf(shape) * 4;
    return [name, { dtype: "F32", shape, data_offsets: [end - countOf(shape) * 4, end] }];
  });
  const header = JSON.stringify(Object.fromEntries(entries));
  const data = Object.values(tensors).map(({ values }) => bytesOf(values()));
  return writeFile(path, [word(header.length), word(0), text(header), ...data]);
}

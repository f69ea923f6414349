import { parse } from "npyjs";
import { blaming } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import type { RawChannel } from "./formats/format.ts";

/** A NumPy matrix, row by row. Axes of length one are dropped. */
export async function readNpy(files: FileTree, path: string): Promise<RawChannel> {
  const bytes = await files.bytes(path);
  return blaming(path, "is not a NumPy matrix", () => {
    const { data, shape, dtype, fortranOrder } = parse(bytes.slice().buffer);
    const sides = shape.filter((side) => side !== 1);
    const [height, width] = shape.length === 2 ? shape : sides;
    const stored = data as unknown as ArrayLike<number | bigint | boolean>;
    if (sides.length > 2 || !(width > 0 && height > 0)) throw new Error(`its shape is ${shape.join("x")}`);
    if (stored.length !== width * height) throw new Error("it is cut short");
    const values = new (dtype[0] === "f" && dtype !== "f8" ? Float32Array : Float64Array)(stored.length);
    for (let i = 0; i < values.length; i++) {
      values[i] = Number(stored[fortranOrder ? (i % width) * height + Math.floor(i / width) : i]);
    }
    return { width, height, values };
  });
}

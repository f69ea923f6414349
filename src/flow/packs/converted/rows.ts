import type { Tensor } from "onnxruntime-common";
import type { Networks } from "./networks.ts";

/** A matrix on the host, for tensors that only fit an adapter a tile at a time. */
export interface Rows {
  values: Float32Array;
  width: number;
}

/** Some rows, in the order given, as a graph's input. */
export function takeRows(networks: Networks, { values, width }: Rows, rows: readonly number[]): Tensor {
  const taken = new Float32Array(rows.length * width);
  for (const [i, row] of rows.entries())
    taken.set(values.subarray(row * width, (row + 1) * width), i * width);
  return networks.tensor(taken, rows.length, width);
}

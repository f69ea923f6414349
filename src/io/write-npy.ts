import { dump } from "npyjs";

/** A NumPy array of 32-bit floats, with the last axis running fastest. */
export function writeNpy(values: Float32Array, shape: number[]): Uint8Array {
  return new Uint8Array(dump(values, shape));
}

import { range } from "d3-array";
import type { GraphBuilder, Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { type Channels, product } from "./layers.ts";

const TAPS = 27;

/** With a last row of zeros, which an index of -1 reads. */
export function withZeroRow(g: GraphBuilder, x: Value, width: number): Value {
  return g.concat([x, g.floats(new Float32Array(width), [1, width])]);
}

/**
 * A 3x3x3 convolution over rows. `neighbours` is [27, outputs]: the row of x that each tap reads, or -1.
 * Each tap multiplies before it gathers. So where x would first be copied to finer voxels, the table
 * names their parents, and the copy and up to seven eighths of the work are saved.
 */
export function convolution(
  m: Module,
  x: Value,
  neighbours: Value,
  [outputs, inputs]: Channels,
  stored: "channels last" | "taps last" = "channels last",
): Value {
  const { g } = m;
  const [shape, inputStride, tapStride] =
    stored === "channels last"
      ? [[outputs, 3, 3, 3, inputs], 1, inputs]
      : [[outputs, inputs, 3, 3, 3], TAPS, 1];
  const padded = withZeroRow(g, x, inputs);
  return range(TAPS).reduce(
    (sum, tap) => {
      const view = {
        shape: [outputs, inputs],
        strides: [TAPS * inputs, inputStride],
        offset: tap * tapStride,
      };
      return g.add(sum, g.gather(product(g, padded, m.matrix(shape, view)), g.gather(neighbours, tap)));
    },
    m.tensor("bias", [outputs]),
  );
}

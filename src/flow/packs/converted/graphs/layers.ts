import { range } from "d3-array";
import type { GraphBuilder, Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { type TransformerSize, VOXELS } from "../sizes.ts";

// Every tensor between these layers is a matrix with a row for each token, voxel or pixel.

/** A linear layer's outputs and inputs. */
export type Channels = [outputs: number, inputs: number];

/** Inside transformer blocks, and everywhere else. */
export const [BLOCK_EPSILON, EPSILON] = [1e-6, 1e-5];
/** At full size, a file of so many blocks is under 200 MB in fp16. */
const BLOCKS_PER_PART = 4;

export function partOf(name: string, block: number): string {
  return `${name}-${Math.floor(block / BLOCKS_PER_PART)}`;
}

/** x times the transposed matrix, plus `addend`. */
export function product(g: GraphBuilder, x: Value, matrix: Value, ...addend: Value[]): Value {
  return g.op("Gemm", [x, matrix, ...addend], { transB: 1n });
}

export function linear(m: Module, x: Value, channels: Channels): Value {
  return linears(m, x, 1, channels)[0];
}

/** A layer that stacks `count` layers, such as queries, keys and values. */
export function linears(m: Module, x: Value, count: number, channels: Channels): Value[] {
  return range(count).map((index) => stackedLinear(m, x, index, count, channels));
}

export function stackedLinear(
  m: Module,
  x: Value,
  index: number,
  count: number,
  [outputs, inputs]: Channels,
): Value {
  const matrix = m.matrix([count * outputs, inputs], {
    shape: [outputs, inputs],
    offset: index * outputs * inputs,
  });
  return product(
    m.g,
    x,
    matrix,
    m.tensor("bias", [count * outputs], { shape: [outputs], offset: index * outputs }),
  );
}

export function layerNorm(m: Module, x: Value, width: number, epsilon: number): Value {
  return m.g.op("LayerNormalization", [x, m.tensor("weight", [width]), m.tensor("bias", [width])], {
    epsilon,
  });
}

/** A layer norm with no parameters. */
export function plainNorm(g: GraphBuilder, x: Value, width: number, epsilon: number): Value {
  return g.op("LayerNormalization", [x, g.floats(Array(width).fill(1))], { epsilon });
}

/** The same, times 1 + scale, plus shift. */
export function modulatedNorm(g: GraphBuilder, x: Value, scale: Value, shift: Value): Value {
  return g.op("LayerNormalization", [x, g.add(scale, g.floats([1])), shift], { epsilon: BLOCK_EPSILON });
}

export function silu(g: GraphBuilder, x: Value): Value {
  return g.op("com.microsoft.QuickGelu", [x], { alpha: 1 });
}

/** Its hidden layer is taken in slices of twice the width, so that no buffer of it is wider. */
export function feedForward(
  [first, second]: Module[],
  x: Value,
  { width, mlpRatio }: TransformerSize,
  gelu: "none" | "tanh",
): Value {
  const { g } = first;
  const slices = mlpRatio % 2 ? mlpRatio : mlpRatio / 2;
  const slice = (width * mlpRatio) / slices;
  return linears(first, x, slices, [slice, width]).reduce(
    (sum, hidden, i) => {
      const view = { shape: [width, slice], strides: [width * mlpRatio, 1], offset: i * slice };
      const matrix = second.matrix([width, width * mlpRatio], view);
      return product(g, g.op("Gelu", [hidden], { approximate: gelu }), matrix, sum);
    },
    second.tensor("bias", [width]),
  );
}

/**
 * The fused operator, which never holds all the scores. The rows are `batch` sequences, one after another.
 * `bias` is added to the scores.
 */
export function attention(
  g: GraphBuilder,
  queriesKeysValues: Value[],
  { width, heads }: TransformerSize,
  { batch = 1, bias }: { batch?: number; bias?: Value } = {},
): Value {
  const inputs = queriesKeysValues.map((rows) => g.reshape(rows, [batch, -1, width]));
  if (bias) inputs.push("", "", bias);
  return g.reshape(g.op("com.microsoft.MultiHeadAttention", inputs, { num_heads: BigInt(heads) }), [
    -1,
    width,
  ]);
}

/** Sines, then cosines, of each of a voxel's three coordinates, padded with zeros. */
export function positions(g: GraphBuilder, coords: Value, width: number): Value {
  const count = Math.floor(width / 6);
  const table = range(VOXELS).flatMap((at) =>
    [Math.sin, Math.cos].flatMap((wave) => range(count).map((i) => wave(at * 10000 ** (-i / count)))),
  );
  const waves = g.reshape(g.gather(g.floats(table, [VOXELS, 2 * count]), coords), [-1, 6 * count]);
  if (6 * count === width) return waves;
  const zeros = g.multiply(g.gather(waves, [0], 1), g.floats(Array(width - 6 * count).fill(0)));
  return g.concat([waves, zeros], 1);
}

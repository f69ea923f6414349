import { range } from "d3-array";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { TIME_FREQUENCIES, type TransformerSize } from "../sizes.ts";
import {
  attention,
  BLOCK_EPSILON,
  type Channels,
  feedForward,
  layerNorm,
  linear,
  linears,
  modulatedNorm,
  silu,
} from "./layers.ts";

export interface FlowContext {
  size: TransformerSize;
  condition: Value;
  conditionWidth: number;
}

/** The waves of a time, which the host computes in double precision, to its embedding. */
export function embedTime(m: Module, waves: Value, width: number): Value {
  const hidden = linear(m.at("mlp.0"), waves, [width, 2 * TIME_FREQUENCIES]);
  return linear(m.at("mlp.2"), silu(m.g, hidden), [width, width]);
}

/** The time's embedding, after its activation, to a row for each of `count` vectors. */
export function modulation(m: Module, time: Value, count: number, [outputs, inputs]: Channels): Value {
  return m.g.reshape(linear(m, time, [count * outputs, inputs]), [count, outputs]);
}

export function blockModulation(block: Module, time: Value, { width }: TransformerSize): Value {
  return modulation(block.at("adaLN_modulation.1"), time, 6, [width, width]);
}

/**
 * One block on one stream of tokens, whose name is empty in a model that has only one. Its tokens
 * also attend to the keys and values of `other`, and it gives its own for another stream to attend to.
 */
export function flowBlock(
  block: Module,
  x: Value,
  modulations: Value,
  { size, condition, conditionWidth }: FlowContext,
  { stream = "", other }: { stream?: string; other?: Value[] } = {},
): { x: Value; keysValues: Value[] } {
  const { g } = block;
  const { width, heads } = size;
  const square: Channels = [width, width];
  const [shift1, scale1, gate1, shift2, scale2, gate2] = range(6).map((row) => g.gather(modulations, row));
  const own = (name: string): Module => block.at("self_attn", name, stream);
  // A unit vector times the root of its length is the vector over its root mean square.
  const perHeadNorm = (name: string, rows: Value): Value => {
    const inputs = [g.reshape(rows, [-1, width / heads]), g.floats(Array(width / heads).fill(1))];
    const normed = g.reshape(g.op("SimplifiedLayerNormalization", inputs, { epsilon: 1e-24 }), [-1, width]);
    return g.multiply(normed, own(name).tensor("gamma", [heads, width / heads], { shape: [width] }));
  };

  const [queries, keys, values] = linears(own("to_qkv"), modulatedNorm(g, x, scale1, shift1), 3, square);
  const keysValues = [perHeadNorm("k_rms_norm", keys), values];
  const seen = keysValues.map((rows, i) => (other ? g.concat([rows, other[i]]) : rows));
  const attended = attention(g, [perHeadNorm("q_rms_norm", queries), ...seen], size);
  let h = g.add(x, g.multiply(linear(own("to_out"), attended, square), gate1));

  const cross = block.at("cross_attn", stream);
  const asking = linear(
    cross.at("to_q"),
    layerNorm(block.at("norm2", stream), h, width, BLOCK_EPSILON),
    square,
  );
  const answers = attention(
    g,
    [asking, ...linears(cross.at("to_kv"), condition, 2, [width, conditionWidth])],
    size,
  );
  h = g.add(h, linear(cross.at("to_out"), answers, square));

  const layers = [0, 2].map((index) => block.at("mlp", stream, "mlp", index));
  const fed = feedForward(layers, modulatedNorm(g, h, scale2, shift2), size, "tanh");
  return { x: g.add(h, g.multiply(fed, gate2)), keysValues };
}

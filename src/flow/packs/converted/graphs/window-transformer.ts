import { range } from "d3-array";
import type { Module } from "../../../graph-builder/module.ts";
import { LATENT_CHANNELS, type TransformerSize } from "../sizes.ts";
import { attention, BLOCK_EPSILON, feedForward, linear, linears, plainNorm, positions } from "./layers.ts";

/** A score lowered by this much has no weight at all in fp32. */
const UNSEEN = -1e4;

/**
 * The trunk of both decoders: `latent` and `coords` to `embedded`, and `rows` to `block<i>`. Each block is
 * a part, which runs on a few whole windows at a time. `windows` numbers each row's window.
 */
export function windowTransformer(m: Module, size: TransformerSize): void {
  const { g } = m;
  const { width } = size;
  g.into("in");
  const entered = linear(m.at("input_layer"), g.input("latent"), [width, LATENT_CHANNELS]);
  g.output("embedded", g.add(entered, positions(g, g.input("coords", "int32"), width)));

  for (const i of range(size.blocks)) {
    g.into(`block-${i}`);
    const [block, x, windows] = [m.at("blocks", i), g.input("rows"), g.input("windows")];
    const apart = g.op("Sub", [g.reshape(windows, [1, 1, -1, 1]), g.reshape(windows, [1, 1, 1, -1])]);
    const bias = g.multiply(g.op("Abs", [apart]), g.floats([UNSEEN]));
    const projected = linears(block.at("attn.to_qkv"), plainNorm(g, x, width, BLOCK_EPSILON), 3, [
      width,
      width,
    ]);
    const h = g.add(
      x,
      linear(block.at("attn.to_out"), attention(g, projected, size, { bias }), [width, width]),
    );
    const layers = [block.at("mlp.mlp.0"), block.at("mlp.mlp.2")];
    g.output(`block${i}`, g.add(h, feedForward(layers, plainNorm(g, h, width, BLOCK_EPSILON), size, "tanh")));
  }
}

import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { LATENT_CHANNELS, type Sizes } from "../sizes.ts";
import { type Channels, EPSILON, layerNorm, silu } from "./layers.ts";
import { convolution } from "./sparse-convolution.ts";

/**
 * Stage 1's result `x` to `logits`, with rows in the order of two subdivisions. `neighbours.0` to `.2` are
 * the three grids' tables: as matrix products these convolutions are far quicker on WebGPU than Conv is.
 */
export function occupancyDecoder(m: Module, { channels, resBlocks, middleBlocks }: Sizes["occupancy"]): void {
  const { g } = m;
  let level = 0;
  const convolve = (layer: Module, x: Value, size: Channels): Value =>
    convolution(layer, x, g.input(`neighbours.${level}`, "int32"), size, "taps last");
  const activate = (norm: Module, x: Value): Value => silu(g, layerNorm(norm, x, channels[level], EPSILON));
  const residual = (block: Module, x: Value): Value => {
    const square: Channels = [channels[level], channels[level]];
    const h = convolve(block.at("conv1"), activate(block.at("norm1"), x), square);
    return g.add(x, convolve(block.at("conv2"), activate(block.at("norm2"), h), square));
  };

  let x = convolve(m.at("input_layer"), g.input("x"), [channels[0], LATENT_CHANNELS]);
  for (let i = 0; i < middleBlocks; i++) x = residual(m.at("middle_block", i), x);
  g.label("middle_block", x);
  for (let block = 0; ; level++) {
    for (let i = 0; i < resBlocks; i++) x = residual(m.at("blocks", block++), x);
    const finer = channels[level + 1];
    if (!finer) break;
    const folded = convolve(m.at("blocks", block++, "conv"), x, [8 * finer, channels[level]]);
    x = g.label(
      `upsampled${level}`,
      g.reshape(g.transpose(g.reshape(folded, [-1, finer, 8]), [0, 2, 1]), [-1, finer]),
    );
  }
  g.output("logits", convolve(m.at("out_layer.2"), activate(m.at("out_layer.0"), x), [1, channels[level]]));
}

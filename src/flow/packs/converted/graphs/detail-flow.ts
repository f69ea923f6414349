import { range } from "d3-array";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { LATENT_CHANNELS, type Sizes } from "../sizes.ts";
import { blockModulation, embedTime, flowBlock, modulation } from "./flow-block.ts";
import {
  BLOCK_EPSILON,
  type Channels,
  EPSILON,
  layerNorm,
  linear,
  modulatedNorm,
  partOf,
  plainNorm,
  positions,
  silu,
} from "./layers.ts";
import { convolution, withZeroRow } from "./sparse-convolution.ts";

/** Stage 2: `x`, `time`, `condition`, and the tables of `detailTables`, to `velocity.x`. */
export function detailFlow(m: Module, { stage2: size, conditionWidth }: Sizes): void {
  const { g } = m;
  const { width, ioWidth } = size;
  const table = (name: string): Value => g.input(name, "int32");
  const [fine, coarse] = [table("neighbours"), table("pooled.neighbours")];

  g.into("in");
  const time = silu(g, g.label("time_embedding", embedTime(m.at("t_embedder"), g.input("time"), width)));
  /** With `upsamples`, x has the pooled voxels' rows, and the result the fine ones'. */
  const residual = (
    block: Module,
    x: Value,
    neighbours: Value,
    channels: Channels,
    upsamples = false,
  ): Value => {
    const [outputs, inputs] = channels;
    const scaleShift = modulation(block.at("emb_layers.1"), time, 2, [outputs, width]);
    let h = silu(g, layerNorm(block.at("norm1"), x, inputs, BLOCK_EPSILON));
    h = convolution(
      block.at("conv1.conv"),
      h,
      upsamples ? table("neighbours.parents") : neighbours,
      channels,
    );
    h = silu(g, modulatedNorm(g, h, g.gather(scaleShift, 0), g.gather(scaleShift, 1)));
    h = convolution(block.at("conv2.conv"), h, neighbours, [outputs, outputs]);
    const skip = inputs === outputs ? x : linear(block.at("skip_connection"), x, channels);
    return g.add(h, upsamples ? g.gather(skip, table("parents")) : skip);
  };

  const entered = linear(m.at("input_layer"), g.input("x"), [ioWidth, LATENT_CHANNELS]);
  const early = g.label("input_blocks0", residual(m.at("input_blocks.0"), entered, fine, [ioWidth, ioWidth]));
  const children = g.gather(withZeroRow(g, early, ioWidth), table("pooled.children"));
  const pooled = g.multiply(g.reshape(g.sum(children, 0), [-1, ioWidth]), g.input("pooled.shares"));
  const late = residual(m.at("input_blocks.1"), g.label("pooled", pooled), coarse, [width, ioWidth]);

  const context = { size, conditionWidth, condition: g.input("condition") };
  const transformed = range(size.blocks).reduce(
    (x, i) => {
      g.into(partOf("blocks", i));
      return flowBlock(m.at("blocks", i), x, blockModulation(m.at("blocks", i), time, size), context).x;
    },
    g.add(g.label("input_blocks1", late), positions(g, table("pooled.coords"), width)),
  );

  g.into("out");
  let h = g.concat([g.label("blocks_out", transformed), late], 1);
  h = g.label("out_blocks0", residual(m.at("out_blocks.0"), h, fine, [ioWidth, 2 * width], true));
  h = residual(m.at("out_blocks.1"), g.concat([h, early], 1), fine, [ioWidth, 2 * ioWidth]);
  g.output(
    "velocity.x",
    linear(m.at("out_layer"), plainNorm(g, h, ioWidth, EPSILON), [LATENT_CHANNELS, ioWidth]),
  );
}

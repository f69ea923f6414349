import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { CELL_CHANNELS, type Sizes } from "../sizes.ts";
import { type Channels, linear, product, silu } from "./layers.ts";
import { convolution } from "./sparse-convolution.ts";
import { windowTransformer } from "./window-transformer.ts";

export function subdivisionChannels({ width }: Sizes["mesh"]): Channels[] {
  return [
    [width / 4, width],
    [width / 8, width / 4],
  ];
}

/**
 * After the trunk, each subdivision is two parts that run tile by tile: `rows` and `neighbours` to `halfway<i>`,
 * then those and `parents` to `subdivided<i>`. The last of them ends with the head. A group norm is over all
 * voxels, so its `mean` and `gain` come from the host.
 */
export function meshDecoder(m: Module, size: Sizes["mesh"]): void {
  const { g } = m;
  const convolve = (norm: Module, layer: Module, channels: Channels): Value => {
    const normed = g.multiply(g.op("Sub", [g.input("rows"), g.input("mean")]), g.input("gain"));
    const [weight, bias] = ["weight", "bias"].map((name) => norm.tensor(name, [channels[1]]));
    return convolution(
      layer,
      silu(g, g.add(g.multiply(normed, weight), bias)),
      g.input("neighbours", "int32"),
      channels,
    );
  };
  windowTransformer(m, size);

  for (const [i, [outputs, inputs]] of subdivisionChannels(size).entries()) {
    const block = m.at("upsample", i);
    g.into(`halfway-${i}`);
    g.output(
      `halfway${i}`,
      convolve(block.at("act_layers.0"), block.at("out_layers.0.conv"), [outputs, inputs]),
    );

    g.into(`subdivided-${i}`);
    const h = convolve(block.at("out_layers.1"), block.at("out_layers.3.conv"), [outputs, outputs]);
    const skip = block.at("skip_connection.conv");
    // Whatever its declared shape, spconv uses a 1x1x1 weight's numbers as [inputs, outputs].
    const matrix = skip.matrix([outputs, 1, 1, 1, inputs], {
      shape: [outputs, inputs],
      strides: [1, outputs],
    });
    const skipped = product(g, g.input("parents"), matrix, skip.tensor("bias", [outputs]));
    const sum = g.reshape(g.add(g.reshape(h, [-1, 8, outputs]), g.reshape(skipped, [-1, 1, outputs])), [
      -1,
      outputs,
    ]);
    g.output(`subdivided${i}`, i === 0 ? sum : linear(m.at("out_layer"), sum, [CELL_CHANNELS, outputs]));
  }
}

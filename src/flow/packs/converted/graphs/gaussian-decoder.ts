import { range } from "d3-array";
import { SH_DC } from "../../../../io/harmonics.ts";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { type Sizes, VOXELS } from "../sizes.ts";
import { EPSILON, linear, plainNorm } from "./layers.ts";
import { windowTransformer } from "./window-transformer.ts";

/** The head's numbers for a Gaussian: offset, colour, scale, rotation and opacity. */
const ATTRIBUTES = [3, 3, 3, 4, 1];
const REACH_VOXELS = 0.75;
const [USUAL_SCALE, MIN_SCALE, USUAL_OPACITY, ROTATION_GAIN] = [0.004, 0.0009, 0.1, 0.1];

/** After the trunk, `rows` and `centres` (in voxels) to `gaussians`, laid out as `packGaussians` does. */
export function gaussianDecoder(m: Module, size: Sizes["gaussians"]): void {
  const { g } = m;
  const { width, perVoxel } = size;
  const plus = (x: Value, ...numbers: number[]): Value => g.add(x, g.floats(numbers));
  const times = (x: Value, factor: number): Value => g.multiply(x, g.floats([factor]));
  windowTransformer(m, size);

  g.into("out");
  const normed = plainNorm(g, g.input("rows"), width, EPSILON);
  const raw = g.label("raw", linear(m.at("out_layer"), normed, [14 * perVoxel, width]));
  let taken = 0;
  const [offset, colour, scale, rotation, opacity] = ATTRIBUTES.map((count) => {
    taken += count * perVoxel;
    return g.reshape(g.gather(raw, range(taken - count * perVoxel, taken), 1), [-1, perVoxel, count]);
  });

  const moved = times(
    g.op("Tanh", [g.add(offset, m.tensor("offset_perturbation", [perVoxel, 3]))]),
    REACH_VOXELS,
  );
  const inVoxels = g.add(moved, g.reshape(g.input("centres"), [-1, 1, 3]));
  const softplus = g.op("Log", [plus(g.op("Exp", [plus(scale, Math.log(Math.expm1(USUAL_SCALE)))]), 1)]);
  const turn = plus(times(g.gather(rotation, [1, 2, 3, 0], 2), ROTATION_GAIN), 0, 0, 0, 1);
  const padding = times(opacity, 0);
  const fields = [
    plus(times(inVoxels, 1 / VOXELS), -0.5),
    g.op("Sigmoid", [plus(opacity, Math.log(USUAL_OPACITY / (1 - USUAL_OPACITY)))]),
    g.op("Div", [turn, g.op("Sqrt", [g.sum(g.multiply(turn, turn), 2)])]),
    g.op("Sqrt", [plus(g.multiply(softplus, softplus), MIN_SCALE ** 2)]),
    padding,
    plus(times(colour, SH_DC), 0.5),
    padding,
  ];
  g.output("gaussians", g.concat(fields, 2));
}

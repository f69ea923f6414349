import { range } from "d3-array";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { LATENT, LATENT_CHANNELS, POSE_TOKENS, type Sizes } from "../sizes.ts";
import { blockModulation, embedTime, flowBlock } from "./flow-block.ts";
import { EPSILON, linear, partOf, plainNorm, silu } from "./layers.ts";

/** The pose stream's weights are named for its first token. */
const [POSE_STREAM] = Object.keys(POSE_TOKENS);

/**
 * Stage 1: `x`, `time` and `condition` to `velocity.x`. With a pose, also `pose` and `stride` to `velocity.pose`.
 * Shape never attends to pose, so the pose stream lies in parts of its own, which a helper's pass leaves out.
 */
export function shapeFlow(m: Module, { stage1: size, conditionWidth }: Sizes, hasPose: boolean): void {
  const { g } = m;
  const { width } = size;
  const context = { size, conditionWidth, condition: g.input("condition") };
  const ends = (name: string): Module => (hasPose ? m.at("latent_mapping", name) : m);
  const enter = (name: string, x: Value, rows: number, channels: number): Value =>
    g.add(
      linear(ends(name).at("input_layer"), x, [width, channels]),
      ends(name).tensor("pos_emb", [rows, width]),
    );
  const leave = (name: string, x: Value, channels: number): Value =>
    linear(ends(name).at("out_layer"), plainNorm(g, x, width, EPSILON), [channels, width]);

  g.into(partOf("shape", 0));
  let embedding = embedTime(m.at("t_embedder"), g.input("time"), width);
  if (hasPose) embedding = g.add(embedding, embedTime(m.at("d_embedder"), g.input("stride"), width));
  const time = silu(g, g.label("time_embedding", embedding));
  let shape = enter("shape", g.input("x"), LATENT ** 3, LATENT_CHANNELS);
  const forPose = range(size.blocks).map((i) => {
    g.into(partOf("shape", i));
    const modulations = blockModulation(m.at("blocks", i), time, size);
    const { x, keysValues } = flowBlock(m.at("blocks", i), shape, modulations, context, {
      stream: hasPose ? "shape" : "",
    });
    shape = i === 0 ? g.label("block0.shape", x) : x;
    // Begun here, each pose part runs right after its shape part, which then frees the keys and values.
    if (hasPose) g.into(partOf("pose", i));
    return { modulations, other: keysValues };
  });
  g.into(partOf("shape", size.blocks - 1));
  g.output("velocity.x", leave("shape", shape, LATENT_CHANNELS));
  if (!hasPose) return;

  g.into(partOf("pose", 0));
  const tokens = Object.entries(POSE_TOKENS);
  let taken = 0;
  let pose = g.concat(
    tokens.map(([name, channels]) => {
      taken += channels;
      return enter(name, g.gather(g.input("pose"), range(taken - channels, taken), 1), 1, channels);
    }),
  );
  for (const [i, { modulations, other }] of forPose.entries()) {
    g.into(partOf("pose", i));
    const { x } = flowBlock(m.at("blocks", i), pose, modulations, context, { stream: POSE_STREAM, other });
    pose = i === 0 ? g.label("block0.pose", x) : x;
  }
  const velocities = tokens.map(([name, channels], row) => leave(name, g.gather(pose, [row]), channels));
  g.output("velocity.pose", g.concat(velocities, 1));
}

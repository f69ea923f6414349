import { range } from "d3-array";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { PICTURE, type TransformerSize } from "../sizes.ts";
import {
  attention,
  BLOCK_EPSILON,
  EPSILON,
  feedForward,
  layerNorm,
  linear,
  linears,
  partOf,
  plainNorm,
  product,
} from "./layers.ts";

const [PATCH, REGISTERS] = [14, 4];
const ACROSS = PICTURE / PATCH;
const PATCHES = ACROSS ** 2;
const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };

/** DINOv2's tensors as its authors name them, and as the Transformers library does. */
const NAMINGS = {
  authors: {
    patch: "patch_embed.proj",
    first: "cls_token",
    places: "pos_embed",
    registers: "register_tokens",
    blocks: "blocks",
    separate: undefined,
    out: "attn.proj",
    gains: ["ls1.gamma", "ls2.gamma"],
  },
  transformers: {
    patch: "embeddings.patch_embeddings.projection",
    first: "embeddings.cls_token",
    places: "embeddings.position_embeddings",
    registers: "embeddings.register_tokens",
    blocks: "encoder.layer",
    separate: ["query", "key", "value"].map((name) => `attention.attention.${name}`),
    out: "attention.output.dense",
    gains: ["layer_scale1.lambda1", "layer_scale2.lambda1"],
  },
};
export type DinoNaming = keyof typeof NAMINGS;

export interface DinoUse {
  /** It names the parts. */
  name: string;
  /** Which of a picture's red, green, blue and mask it sees. */
  channels: number[];
  /** `features` ends with DINOv2's own norm, and drops the registers. `all tokens` has a plain norm. */
  result: "features" | "all tokens";
  naming?: DinoNaming;
}

/** DINOv2 with registers, on each of some pictures. */
export function dino(m: Module, pictures: Value[], size: TransformerSize, use: DinoUse): Value[] {
  const { g } = m;
  const { width } = size;
  const names = NAMINGS[use.naming ?? "authors"];

  const embed = (picture: Value): Value => {
    const centred = g.op("Sub", [g.gather(picture, use.channels, 1), g.floats(IMAGENET.mean)]);
    const pixels = g.reshape(g.op("Div", [centred, g.floats(IMAGENET.deviation)]), [
      ACROSS,
      PATCH,
      ACROSS,
      PATCH,
      3,
    ]);
    const patches = g.reshape(g.transpose(pixels, [0, 2, 4, 1, 3]), [PATCHES, -1]);
    const filter = m.at(names.patch).matrix([width, 3, PATCH, PATCH], { shape: [width, 3 * PATCH ** 2] });
    const places = (first: number, count: number): Value =>
      m.tensor(names.places, [1, PATCHES + 1, width], { shape: [count, width], offset: first * width });
    return g.concat([
      g.add(m.tensor(names.first, [1, 1, width], { shape: [1, width] }), places(0, 1)),
      m.tensor(names.registers, [1, REGISTERS, width], { shape: [REGISTERS, width] }),
      g.add(product(g, patches, filter, m.at(names.patch).tensor("bias", [width])), places(1, PATCHES)),
    ]);
  };
  const transform = (block: Module, x: Value): Value => {
    const gains = names.gains.map((name) => block.tensor(name, [width]));
    const normed = layerNorm(block.at("norm1"), x, width, BLOCK_EPSILON);
    const projected =
      names.separate?.map((name) => linear(block.at(name), normed, [width, width])) ??
      linears(block.at("attn.qkv"), normed, 3, [width, width]);
    const attended = linear(block.at(names.out), attention(g, projected, size), [width, width]);
    const h = g.add(x, g.multiply(attended, gains[0]));
    return g.add(h, g.multiply(visionFeedForward(block, h, size), gains[1]));
  };

  g.into(partOf(use.name, 0));
  let tokens = pictures.map(embed);
  for (const i of range(size.blocks)) {
    g.into(partOf(use.name, i));
    tokens = tokens.map((x) => transform(m.at(names.blocks, i), x));
  }
  if (use.result === "all tokens") return tokens.map((x) => plainNorm(g, x, width, EPSILON));
  const kept = [0, ...range(1 + REGISTERS, 1 + REGISTERS + PATCHES)];
  return tokens.map((x) => layerNorm(m.at("norm"), g.gather(x, kept), width, BLOCK_EPSILON));
}

/** The second branch of a vision transformer's block. */
export function visionFeedForward(block: Module, x: Value, size: TransformerSize): Value {
  const normed = layerNorm(block.at("norm2"), x, size.width, BLOCK_EPSILON);
  return feedForward([block.at("mlp.fc1"), block.at("mlp.fc2")], normed, size, "none");
}

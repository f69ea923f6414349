import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import type { Sizes } from "../sizes.ts";
import { type DinoNaming, dino } from "./dino.ts";
import { EPSILON, layerNorm, product, silu } from "./layers.ts";
import { pointEmbedder } from "./point-embedder.ts";

const FRAMINGS = ["crop", "full"];
const [COLOUR, MASK] = [
  [0, 1, 2],
  [3, 3, 3],
];

/** `picture.crop`, `picture.full`, and in stage 1 `points.crop` and `points.full`, to `condition`. */
export function sam3dCondition(m: Module, sizes: Sizes, stage: 1 | 2): void {
  const { g } = m;
  const outputs = sizes.conditionWidth;
  // As in Llama: two thirds of four times the width, rounded up to a multiple of 256.
  const hidden = Math.ceil(Math.floor((8 * outputs) / 3) / 256) * 256;
  const project = (index: number, name: string, framed: Value[], width: number): Value[] =>
    framed.map((tokens, framing) => {
      const net = m.at("projection_nets", index);
      const x = layerNorm(net.at(0), g.label(`${name}.${FRAMINGS[framing]}`, tokens), width, EPSILON);
      const [gate, value] = ["w1", "w3"].map((layer) =>
        product(g, x, net.at(1, layer).matrix([hidden, width])),
      );
      const mark = m.tensor("idx_emb", [3, outputs], { shape: [outputs], offset: framing * outputs });
      return product(g, g.multiply(silu(g, gate), value), net.at(1, "w2").matrix([outputs, hidden]), mark);
    });

  const pictures = FRAMINGS.map((framing) => g.input(`picture.${framing}`));
  const result = stage === 1 ? "features" : "all tokens";
  const tokens = Object.entries({ rgb: COLOUR, mask: MASK }).flatMap(([name, channels], i) => {
    const features = dino(m.at("module_list", i, "backbone"), pictures, sizes.dino, {
      name,
      channels,
      result,
    });
    return project(i, `dino_${name}`, features, sizes.dino.width);
  });
  if (stage === 1) {
    g.into("points");
    const maps = FRAMINGS.map((framing) => g.input(`points.${framing}`));
    const features = maps.map((map) => pointEmbedder(m.at("module_list", 2), map, sizes.points));
    tokens.push(...project(2, "point_tokens", features, sizes.points.width));
  }
  g.output("condition", g.concat(tokens));
}

/** `picture.crop` to `condition`, for both stages. */
export function trellisCondition(m: Module, sizes: Sizes, naming: DinoNaming): void {
  const use = { name: "rgb", channels: COLOUR, result: "all tokens", naming } as const;
  m.g.output("condition", dino(m, [m.g.input("picture.crop")], sizes.dino, use)[0]);
}

import { cross, range } from "d3-array";
import type { Value } from "../../../graph-builder/graph-builder.ts";
import type { Module } from "../../../graph-builder/module.ts";
import { PICTURE, type TransformerSize } from "../sizes.ts";
import { visionFeedForward } from "./dino.ts";
import { attention, BLOCK_EPSILON, type Channels, layerNorm, linear, stackedLinear } from "./layers.ts";

const [SIDE, WINDOW] = [256, 8];
const ACROSS = SIDE / WINDOW;
/** Windows at a time. All 1024 would pass WebGPU's default buffer size. */
const BATCH = 256;

/** A token for each window of a point map, whose rows are x, y, z, and 1 where the point is valid. */
export function pointEmbedder(m: Module, points: Value, size: TransformerSize): Value {
  const { g } = m;
  const { width } = size;
  const square: Channels = [width, width];
  const block = m.at("blocks", 0);
  const nearest = (at: number): number => Math.floor((at * PICTURE) / SIDE);
  const pixels = cross(range(ACROSS), range(ACROSS)).flatMap(([top, left]) =>
    cross(
      range(WINDOW),
      range(WINDOW),
      (y, x) => nearest(top * WINDOW + y) * PICTURE + nearest(left * WINDOW + x),
    ),
  );

  const batches = range(0, ACROSS ** 2, BATCH).map((start) => {
    const some = g.gather(points, pixels.slice(start * WINDOW ** 2, (start + BATCH) * WINDOW ** 2));
    const valid = g.gather(some, [3], 1);
    const embedded = g.add(
      g.multiply(linear(m.at("point_proj"), g.gather(some, [0, 1, 2], 1), [width, 3]), valid),
      g.multiply(g.op("Sub", [g.floats([1]), valid]), m.tensor("invalid_xyz_token", [width])),
    );
    const windows = g.add(
      g.concat(
        [
          g.gather(m.tensor("cls_token", [1, 1, width]), Array(BATCH).fill(0)),
          g.reshape(embedded, [BATCH, -1, width]),
        ],
        1,
      ),
      m.tensor("pos_embed_window", [1, WINDOW ** 2 + 1, width]),
    );
    // Only each window's first token is kept, so only it needs a query and a feed-forward pass.
    const normed = layerNorm(block.at("norm1"), windows, width, BLOCK_EPSILON);
    const all = g.reshape(normed, [-1, width]);
    const projected = [g.gather(normed, 0, 1), all, all].map((x, i) =>
      stackedLinear(block.at("attn.qkv"), x, i, 3, square),
    );
    const attended = linear(block.at("attn.proj"), attention(g, projected, size, { batch: BATCH }), square);
    return g.add(g.gather(windows, 0, 1), attended);
  });
  const tokens = g.concat(batches);
  const places = m.tensor("pos_embed", [1, width, ACROSS, ACROSS], {
    shape: [ACROSS ** 2, width],
    strides: [1, ACROSS ** 2],
  });
  return g.add(g.add(tokens, visionFeedForward(block, tokens, size)), places);
}

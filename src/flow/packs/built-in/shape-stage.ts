import { tensorOf } from "../../onnx.ts";
import type { ShapeStage } from "../../pack.ts";
import type { Source } from "../../subject.ts";
import { detailStage } from "./detail-stage.ts";
import type { Generation } from "./generation.ts";
import { LATENT } from "./object-frame.ts";

const CHANNELS = 8;

/** Stage 1: signed distances on the coarse grid, folded 2x2x2 into a dense latent. */
export function shapeStage(generation: Generation): ShapeStage {
  const { scope, model } = generation;
  const voxels = Int32Array.from(Array(LATENT ** 3).keys());
  const used: Source[] = [];
  return {
    ...generation.flow(
      model.graphs["shape-flow"],
      { voxels, side: LATENT, channels: CHANNELS },
      async (source) => {
        used.push(source);
        return { condition: (await generation.encode(source)).condition };
      },
    ),
    decode: async (state) => {
      // Stage 2 also runs where the anchor measured a surface, so that stage 1 cannot lose a thin part for good.
      const { colors } = await generation.evidence(used[0]);
      const x = await tensorOf(model.runtime, state.x, [voxels.length, CHANNELS]);
      const { coarse, occupied } = await model.graphs["shape-decoder"].run(scope, { x, colors });
      return detailStage(generation, coarse, (await occupied.getData()) as Float32Array);
    },
  };
}

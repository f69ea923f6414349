import type { Tensor } from "onnxruntime-common";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, resampled } from "../../../volume/grid.ts";
import { storeTensor, tensorOf } from "../../onnx.ts";
import type { ShapeStage, State } from "../../pack.ts";
import type { Source } from "../../subject.ts";
import { detailStage } from "./detail-stage.ts";
import type { Generation } from "./generation.ts";
import { COARSE, LATENT } from "./object-frame.ts";

const CHANNELS = 8;

/** Stage 1: signed distances on the coarse grid, folded 2x2x2 into a dense latent. */
export function shapeStage(generation: Generation): ShapeStage {
  const { model, placement } = generation;
  const voxels = Int32Array.from(Array(LATENT ** 3).keys());
  const used: Source[] = [];
  const decoded = async (scope: Scope, state: State): Promise<Record<string, Tensor>> => {
    // Stage 2 also runs where the anchor measured a surface, so that stage 1 cannot lose a thin part for good.
    const { colors } = await generation.evidence(used[0]);
    const x = await tensorOf(model.runtime, state.x, [voxels.length, CHANNELS]);
    return model.graphs["shape-decoder"].run(scope, { x, colors });
  };
  return {
    ...generation.flow(
      model.graphs["shape-flow"],
      { voxels, side: LATENT, channels: CHANNELS },
      async (source) => {
        used.push(source);
        return { condition: (await generation.encode(source)).condition };
      },
    ),
    preview: async (scope, state) => {
      const [distances, colors] = [scope.buffer(COARSE ** 3 * 4), scope.buffer(COARSE ** 3 * 4)];
      storeTensor(scope.gpu, (await decoded(scope, state)).coarse, distances);
      return { grid: resampled(placement.grid, cube(COARSE)), distances, colors };
    },
    decode: async (state) => {
      const { coarse, occupied } = await decoded(generation.scope, state);
      return detailStage(generation, coarse, (await occupied.getData()) as Float32Array);
    },
  };
}

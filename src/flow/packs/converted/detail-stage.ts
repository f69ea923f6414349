import { type Mat4, mat4 } from "../../../geometry/transform.ts";
import type { Scope } from "../../../gpu/scope.ts";
import type { Observed } from "../../observed.ts";
import type { FlowStage, GeneratedShape, State } from "../../pack.ts";
import { cellField } from "./cell-field.ts";
import { decodeCells } from "./decode-cells.ts";
import { decodeGaussians } from "./decode-gaussians.ts";
import type { Generation } from "./generation.ts";
import { guidedVelocities } from "./guided-flow.ts";
import type { ModelFacts } from "./models.ts";
import type { Networks, Tensors } from "./networks.ts";
import { objectFrameOf } from "./placement.ts";
import { LATENT_CHANNELS } from "./sizes.ts";
import type { Voxels } from "./voxels.ts";

/** Stage 2: a latent for each voxel, which decodes to fine shape and colour. With no voxels it has nothing to do. */
export async function detailStage(
  generation: Generation,
  voxels: Voxels,
  worldFromCube: Mat4,
): Promise<FlowStage<GeneratedShape>> {
  const { networks, plan, model } = generation;
  const tensors = {
    x: { rows: voxels.count, channels: LATENT_CHANNELS, cells: generation.observedCells(voxels) },
  };
  let observed: Observed | undefined;
  const velocities = voxels.count
    ? guidedVelocities(networks, {
        network: "detail-flow",
        tensors,
        anchor: plan.anchor,
        guidance: model.stage2.guidance,
        conditions: await generation.conditions("detail-condition"),
        constants: detailTables(networks, voxels),
      })
    : async () => 0;
  const latentIn = async (state: State): Promise<Float32Array> =>
    latentOf(await generation.read(state.x, voxels.count * LATENT_CHANNELS), model);
  const solidOf = (scope: Scope, latent: Float32Array): ReturnType<typeof cellField> =>
    cellField(scope, voxels, worldFromCube, (onTile) => decodeCells(networks, voxels, latent, onTile));

  return {
    tensors,
    timeShift: model.stage2.timeShift,
    velocities,
    observed: async (sources) => (observed ??= generation.observed(sources, worldFromCube)),
    preview: async (scope, state) => (await solidOf(scope, await latentIn(state))).field,
    decode: async (state) => {
      const latent = await latentIn(state);
      const { field, box } = await solidOf(generation.scope, latent);
      const packed = plan.gaussians ? await decodeGaussians(networks, voxels, latent) : undefined;
      await networks.release();
      const worldFromObject = objectFrameOf(worldFromCube, box);
      const gaussians = packed && {
        packed,
        objectFromOwn: mat4.multiply(mat4.inverse(worldFromObject), worldFromCube),
      };
      return { field, worldFromObject, gaussians, isUnplaced: !model.isSam3d };
    },
  };
}

export function latentOf(state: Float32Array, { latent: { mean, deviation } }: ModelFacts): Float32Array {
  return state.map((value, i) => value * deviation[i % LATENT_CHANNELS] + mean[i % LATENT_CHANNELS]);
}

/** How stage 2's graph finds a voxel's neighbours, its parent, and a parent's children. */
export function detailTables(networks: Networks, voxels: Voxels): Tensors {
  const { pooled, parents } = voxels.pooled();
  const neighbours = voxels.neighbours();
  const children = new Int32Array(8 * pooled.count).fill(-1);
  const counts = new Float32Array(pooled.count);
  for (const [row, parent] of parents.entries()) children[counts[parent]++ * pooled.count + parent] = row;
  // Upstream's mean counts the zero that it starts from, and the weights were trained so.
  const shares = counts.map((count) => 1 / (count + 1));
  const theirParents = neighbours.map((row) => parents[row] ?? -1);
  return {
    neighbours: networks.tensor(neighbours, 27, voxels.count),
    "neighbours.parents": networks.tensor(theirParents, 27, voxels.count),
    parents: networks.tensor(parents),
    "pooled.neighbours": networks.tensor(pooled.neighbours(), 27, pooled.count),
    "pooled.children": networks.tensor(children, 8, pooled.count),
    "pooled.shares": networks.tensor(shares, pooled.count, 1),
    "pooled.coords": networks.tensor(pooled.coords, pooled.count, 3),
  };
}

import type { Tensor } from "onnxruntime-common";
import decodeWgsl from "#shaders/flow/built-in/decode.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import { Kernel } from "../../../gpu/kernel.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, voxelAt } from "../../../volume/grid.ts";
import type { ShapeField } from "../../../volume/shape-field.ts";
import { storeTensor } from "../../onnx.ts";
import type { FlowStage, GeneratedShape, State } from "../../pack.ts";
import type { Generation } from "./generation.ts";
import { COARSE, FINE } from "./object-frame.ts";

/** Eight finer distances and a colour. */
const CHANNELS = 11;

const decode = new Kernel("flow/decode", [gridWgsl, decodeWgsl]);

/** Stage 2: fine shape and colour, with a row for each occupied voxel of stage 1. */
export function detailStage(
  generation: Generation,
  coarse: Tensor,
  occupied: Float32Array,
): FlowStage<GeneratedShape> {
  const { model, placement } = generation;
  const { ort, gpu } = model.runtime;
  // Voxel 0 is always listed, since a graph cannot run on no rows.
  const voxels = Int32Array.from(occupied.keys()).filter((index) => occupied[index] > 0 || index === 0);
  const rowOfVoxel = new Int32Array(occupied.length).fill(-1);
  voxels.forEach((index, row) => {
    rowOfVoxel[index] = row;
  });
  const rows = new ort.Tensor(voxels);
  const neighbours = new ort.Tensor(neighbourRows(voxels, rowOfVoxel));
  const fieldOf = (scope: Scope, state: State): ShapeField => {
    const [distances, colors] = [scope.buffer(FINE ** 3 * 4), scope.buffer(FINE ** 3 * 4)];
    const inputs = {
      state: state.x,
      coarse: scope.buffer(COARSE ** 3 * 4),
      rowOfVoxel: scope.upload(rowOfVoxel),
    };
    storeTensor(gpu, coarse, inputs.coarse);
    gpu.dispatch(decode, { ...inputs, distances, colors }, cube(FINE));
    return { grid: placement.grid, distances, colors };
  };

  return {
    ...generation.flow(
      model.graphs["detail-flow"],
      { voxels, side: COARSE, channels: CHANNELS },
      async (source) => {
        const inputs = { ...(await generation.evidence(source)), coarse, rows };
        return { ...(await model.graphs["detail-condition"].run(generation.scope, inputs)), neighbours };
      },
    ),
    preview: async (scope, state) => fieldOf(scope, state),
    decode: async (state) => ({
      field: fieldOf(generation.scope, state),
      worldFromObject: placement.worldFromObject,
    }),
  };
}

/** Six a row: -x, +x, -y, +y, -z, +z. A row stands in for a neighbour that it lacks. */
function neighbourRows(voxels: Int32Array, rowOfVoxel: Int32Array): Int32Array {
  const neighbours = new Int32Array(voxels.length * 6);
  voxels.forEach((index, row) => {
    const at = voxelAt(cube(COARSE), index);
    for (let side = 0; side < 6; side++) {
      const [axis, step] = [side >> 1, side & 1 ? 1 : -1];
      const found =
        at[axis] + step >= 0 && at[axis] + step < COARSE ? rowOfVoxel[index + step * COARSE ** axis] : -1;
      neighbours[row * 6 + side] = found < 0 ? row : found;
    }
  });
  return neighbours;
}

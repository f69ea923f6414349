import cellsWgsl from "#shaders/flow/converted/cells.wgsl?raw";
import solidWgsl from "#shaders/flow/converted/solid.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import { type Box, boundsOf } from "../../../geometry/box.ts";
import type { Mat4, Vec3 } from "../../../geometry/transform.ts";
import { Kernel } from "../../../gpu/kernel.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { cube, gridOver, voxelCount } from "../../../volume/grid.ts";
import { DISTANCE_REACH, type ShapeField } from "../../../volume/shape-field.ts";
import { storeTensor } from "../../onnx.ts";
import type { OnTile } from "./decode-cells.ts";
import { CELL_CHANNELS, CELLS, VOXELS } from "./sizes.ts";
import type { Voxels } from "./voxels.ts";

const CELLS_ACROSS_VOXEL = CELLS / VOXELS;

const [keep, average] = ["keep", "average"].map(
  (entry) => new Kernel(`flow/cells ${entry}`, [indexWgsl, gridWgsl, cellsWgsl], entry),
);
const [flood, measure] = ["flood", "measure"].map(
  (entry) => new Kernel(`flow/solid ${entry}`, [gridWgsl, solidWgsl], entry),
);

/** The mesh decoder's cells as a solid: a field with a voxel at each corner of a cell, over the box that holds them. */
export async function cellField(
  scope: Scope,
  voxels: Voxels,
  worldFromCube: Mat4,
  decode: (onTile: OnTile) => Promise<void>,
): Promise<{ field: ShapeField; box: Box }> {
  const { gpu } = scope;
  const cells = voxels.count * CELLS_ACROSS_VOXEL ** 3;
  const kept = { cellDistances: scope.buffer(cells * 32), cellColors: scope.buffer(cells * 48) };
  await decode((first, tensor) =>
    gpu.scoped(async (own) => {
      const [tile, count] = [own.buffer(tensor.size * 4), tensor.size / CELL_CHANNELS];
      storeTensor(gpu, tensor, tile);
      gpu.dispatch(keep, { ...kept, tile, span: { first, count } }, count);
    }),
  );

  const { min, max } = boundsOf(voxels.count ? voxels.coords : cube(VOXELS / 2));
  // One corner more on every side, which is air.
  const origin = min.map((at) => at * CELLS_ACROSS_VOXEL - 1);
  const size = max.map((at, axis) => (at + 1) * CELLS_ACROSS_VOXEL + 2 - origin[axis]);
  const inCube = (offset: Vec3): Vec3 => origin.map((at, axis) => (at + offset[axis] - 0.5) / CELLS - 0.5);
  const box = { min: inCube(cube(0)), max: inCube(size) };
  const grid = gridOver(box, size, worldFromCube);
  const [values, colors, distances] = [0, 1, 2].map(() => scope.buffer(voxelCount(grid) * 4));
  gpu.dispatch(
    average,
    { ...kept, rows: scope.upload(voxels.rows), region: { origin, size }, values, colors },
    size,
  );

  // The decoder knows only a band around the surface, and calls the rest air, even inside.
  const outside = scope.buffer(voxelCount(grid) * 4);
  for (let isSpreading = true; isSpreading; ) {
    const spread = scope.buffer(4);
    for (const axis of [0, 1, 2]) {
      const lines = [size[(axis + 1) % 3], size[(axis + 2) % 3]];
      gpu.dispatch(flood, { params: { size, axis }, values, outside, spread }, lines);
    }
    isSpreading = new Uint32Array(await gpu.read(spread))[0] > 0;
  }
  gpu.dispatch(measure, { params: { size, reach: DISTANCE_REACH }, values, outside, distances }, size);
  return { field: { grid, distances, colors }, box };
}

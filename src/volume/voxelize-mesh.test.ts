import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { box } from "../procedural/parts.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { cube, gridOver } from "./grid.ts";
import { DISTANCE_REACH } from "./shape-field.ts";
import { voxelizeMesh } from "./voxelize-mesh.ts";

const grid = gridOver({ min: [-8, 0, -8], max: [8, 16, 8] }, cube(16));

/** In voxels, up the middle of the grid. */
async function columnThrough(meshes) {
  const values = new Float32Array(await gpu.read(voxelizeMesh(scope, mergeMeshes(meshes), grid).distances));
  return Array.from({ length: 16 }, (_, y) => values[8 + 16 * (y + 16 * 8)] * DISTANCE_REACH);
}

test("two overlapping boxes are one solid, with no surface where their faces are buried", async () => {
  const column = await columnThrough([
    box([8, 5, 8], [0, 3.2, 0], [0, 0, 0]),
    box([8, 5, 8], [0, 7.2, 0], [0, 0, 0]),
  ]);
  column.forEach((distance, y) => {
    const exact = Math.max(3.2 - (y + 0.5), y + 0.5 - 12.2);
    expect(distance).toBeCloseTo(exact < -1 ? -DISTANCE_REACH : Math.min(DISTANCE_REACH, exact), 2);
  });
});

test("a sheet that passes between voxel centres still has an inside", async () => {
  const column = await columnThrough([box([10, 0.05, 10], [0, 7.8, 0], [0, 0, 0])]);
  expect(column.flatMap((distance, y) => (distance < 0 ? [y] : []))).toEqual([7]);
});

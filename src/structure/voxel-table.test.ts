import { expect, test } from "vitest";
import { lookAt } from "../geometry/camera.ts";
import { block, photograph } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { VoxelTable } from "./voxel-table.ts";

test("a small frame whose every pixel has a voxel to itself loses none", async () => {
  const stack = photograph(scope, [block([9, 9, 0.1], [0, -4.5, -4])], [lookAt([0, 0, 0], [0, 0, -1])]);
  const table = new VoxelTable(scope, stack, { walls: [] }, { scale: 1, reach: 5 });
  expect(await table.collect()).toHaveLength(stack.pixelCount);
  expect(table.notes).toEqual([]);
});

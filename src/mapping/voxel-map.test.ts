import { expect, test } from "vitest";
import { lookAt } from "../geometry/camera.ts";
import { block, photograph } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { DistanceField } from "./distance-field.ts";
import { VoxelMap } from "./voxel-map.ts";

test("space is free only where a frame saw through it, and stays so as the map grows", async () => {
  const poses = [lookAt([0, 1.3, 2], [-0.5, 1.3, 0]), lookAt([0, 1.3, 2], [4, 1.3, 2.4])];
  const stack = photograph(scope, [block([8, 2.6, 5], [0, 0, 0]), block([0.8, 2.6, 0.2], [0, 0, 0])], poses);
  const [voxels, field] = [new VoxelMap(scope, 0), new DistanceField()];
  const see = async (frame) => {
    voxels.integrate(await stack.read(frame), { stack, frame });
    await field.update(voxels, await voxels.takeChanges());
  };
  await see(0);
  const firstGrid = voxels.grid;
  expect(field.at([0, 1.3, 0.4])).toBeCloseTo(0.3, 2);
  expect(field.at([0, 1.3, -1])).toBeLessThan(0);
  expect(field.at([1.5, 1.3, 2])).toBeLessThan(0);
  await see(1);
  expect(voxels.grid).not.toEqual(firstGrid);
  expect(field.at([1.5, 1.3, 2])).toBeGreaterThan(0.3);
  await field.refresh(voxels);
  expect(field.at([0, 1.3, 0.4])).toBeCloseTo(0.3, 2);
  expect(field.at([0, 1.3, -1])).toBeLessThan(0);
  expect(await voxels.takeChanges()).toBeUndefined();
});

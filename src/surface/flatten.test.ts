import { deviation, mean } from "d3-array";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { cube, gridOver, voxelAt } from "../volume/grid.ts";
import { flatten } from "./flatten.ts";

const grid = gridOver({ min: cube(0), max: cube(32) }, cube(32));
const voxels = Array.from({ length: 32 ** 3 }, (_, i) => voxelAt(grid.size, i));

/** The errors near the surface after flattening, in voxels. */
async function errorsOf(distanceAt, noise) {
  const random = new Random(1);
  const noisy = Float32Array.from(voxels, (at) =>
    Math.max(-1, Math.min(1, (distanceAt(at) + random.normal() * noise) / 3)),
  );
  const result = new Float32Array(
    await gpu.read(flatten(scope, { grid, band: 3, ripple: 0.5 }, scope.upload(noisy))),
  );
  const isInner = (at) => at.every((index) => index >= 6 && index < 26);
  return voxels.flatMap((at, i) =>
    isInner(at) && Math.abs(distanceAt(at)) < 1 ? [result[i] * 3 - distanceAt(at)] : [],
  );
}

test("a noisy face loses most of its noise and stays in place, even when it leans", async () => {
  const errors = await errorsOf(([x, y]) => y - 14 - 0.1 * x, 0.2);
  expect(deviation(errors)).toBeLessThan(0.07);
  expect(Math.abs(mean(errors))).toBeLessThan(0.02);
});

test("a leg under two voxels thick keeps its thickness", async () => {
  const errors = await errorsOf(([x, , z]) => Math.hypot(x - 16, z - 16) - 0.8, 0);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.01);
});

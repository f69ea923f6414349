import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { isClosed } from "../metrics/is-closed.ts";
import { readMesh } from "../surface/object-mesh.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { gridOver, voxelAt, voxelCount } from "./grid.ts";
import { marchingCubes } from "./marching-cubes.ts";

async function surfaceOf(grid, distance) {
  const values = Float32Array.from({ length: voxelCount(grid) }, (_, i) =>
    distance(vec3.transformMat4(vec3.add(voxelAt(grid.size, i), [0.5, 0.5, 0.5]), grid.worldFromGrid)),
  );
  return readMesh(gpu, await marchingCubes(scope, grid, scope.upload(values)));
}

const grid = (size) => gridOver({ min: [-1, -1, -1], max: [1, 1, 1] }, size, mat4.rotationY(0.4));

test("a sphere comes out closed and round, on a turned grid of uneven voxels", async () => {
  const mesh = await surfaceOf(grid([20, 33, 27]), (point) => vec3.length(point) - 0.7);
  expect(isClosed(mesh)).toBe(true);
  for (let i = 0; i < mesh.positions.length; i += 3)
    expect(Math.hypot(...mesh.positions.subarray(i, i + 3))).toBeCloseTo(0.7, 2);
});

test("any field gives a closed surface, also where it is zero or touches the grid's edge", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const random = new Random(seed);
      const size = [0, 1, 2].map(() => random.integer(6, 11));
      expect(isClosed(await surfaceOf(grid(size), () => random.pick([-1, -0.3, -0.1, 0, 0.5])))).toBe(true);
    }),
    { seed: 1, numRuns: 20 },
  ));

test("a field with nothing inside gives no triangles", async () => {
  expect((await surfaceOf(grid([4, 4, 4]), () => 1)).indices).toHaveLength(0);
});

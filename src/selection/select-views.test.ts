import fc from "fast-check";
import { expect, test } from "vitest";
import { unproject } from "../geometry/camera.ts";
import { Random } from "../geometry/random.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { chair } from "../procedural/seating.ts";
import { cameraAt, camerasAround, FLOOR, rendered } from "../testing/scenes.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { voxelAt } from "../volume/grid.ts";
import { coverageCurve, coverageSchema, gainsAfter, UNCOVERED } from "./coverage.ts";
import { selectionGrid, selectViews } from "./select-views.ts";

/** Eq. 1-2 for one frame, plainly. */
async function visibleVoxels(stack, frame, grid) {
  const { camera, depth, ids } = await stack.read(frame);
  const gridFromWorld = mat4.inverse(grid.worldFromGrid);
  const voxels = [...ids.keys()]
    .filter((i) => ids[i] === 1)
    .map((i) => unproject(camera, (i % camera.width) + 0.5, Math.floor(i / camera.width) + 0.5, depth[i]))
    .map((point) => vec3.floor(vec3.transformMat4(point, gridFromWorld)))
    .filter((voxel) => voxel.every((at, axis) => at >= 0 && at < grid.size[axis]));
  return new Set(voxels.map(String));
}

async function select(cameras, mesh, helpers) {
  const stack = rendered(cameras, [FLOOR, { mesh, id: 1 }]);
  const [sighting] = await findSightings(stack);
  return { stack, sighting, ...(await selectViews(stack, sighting, helpers)) };
}

test("each chosen view adds as many voxels as any other would (Eq. 2-3), and the coverage says which", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const random = new Random(seed);
      const cameras = camerasAround(Array.from({ length: 7 }, () => random.between(0, 6.3)));
      const { stack, sighting, anchor, helpers, coverage } = await select(cameras, chair(random), 3);
      const visible = await Promise.all(
        cameras.map((_, frame) => visibleVoxels(stack, frame, selectionGrid(sighting.points))),
      );
      const covered = new Set();
      expect(new Set([anchor, ...helpers]).size).toBe(4);
      const curve = coverageCurve(coverageSchema.parse(coverage));
      const ranked = (rank) =>
        [...coverage.voxels.keys()]
          .filter((i) => coverage.voxels[i] === rank)
          .map((i) => String(voxelAt(coverage.grid.size, i)));
      for (const [k, frame] of [anchor, ...helpers].entries()) {
        const gains = visible.map((voxels) => [...voxels].filter((voxel) => !covered.has(voxel)).length);
        // Single precision may put a point on the other side of a voxel's wall.
        expect(gains[frame]).toBeGreaterThanOrEqual(Math.max(...gains) - 2);
        for (const [i, gain] of gainsAfter(coverage, k).entries())
          expect(Math.abs(gain - gains[coverage.frames[i]])).toBeLessThan(4);
        expect(
          ranked(k + 1).filter((voxel) => covered.has(voxel) || !visible[frame].has(voxel)).length,
        ).toBeLessThan(4);
        for (const voxel of visible[frame]) covered.add(voxel);
        expect(Math.abs(curve.covered[k + 1] - covered.size)).toBeLessThan(4);
      }
      expect(curve.total - curve.covered[4]).toBe(ranked(UNCOVERED).length);
      expect(Math.abs(curve.total - new Set(visible.flatMap((voxels) => [...voxels])).size)).toBeLessThan(4);
    }),
    { seed: 1, numRuns: 5 },
  ));

test("a close-up with the largest mask is not the anchor, and a frame that adds nothing is no helper", async () => {
  const [whole] = camerasAround([0.6], 240);
  const closeUp = cameraAt([0, 0.62, 0.05], [0, 0.45, 0], 240);
  const { stack, anchor, helpers } = await select([closeUp, whole, whole], chair(new Random(0)), 3);
  const maskSize = async (frame) => (await stack.read(frame)).ids.filter(Boolean).length;
  expect(await maskSize(0)).toBeGreaterThan(await maskSize(1));
  expect({ anchor, helpers }).toEqual({ anchor: 1, helpers: [] });
});

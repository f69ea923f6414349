import fc from "fast-check";
import { expect, test } from "vitest";
import { mat4, rigidSimilarity } from "../../geometry/transform.ts";
import { treeOf } from "../../geometry/triangle-tree.ts";
import { isClosed } from "../../metrics/is-closed.ts";
import { block, FLOOR, orbit, photograph } from "../../testing/box-room.ts";
import { scope } from "../../testing/gpu.ts";
import { paintDistances } from "./paint-distances.ts";
import { paintResiduals } from "./paint-residuals.ts";
import { fineSurface } from "./painting.ts";

const crate = block([0.6, 0.5, 0.6], [0, 0, 0]);
const movedBy = (offset) => ({
  id: 1,
  mesh: crate,
  sceneFromObject: rigidSimilarity(mat4.translation(offset)),
});

/** The values near the middle of the face where `axis` is `at`. */
function onFace({ positions, values }, axis, at) {
  const centre = [0, 0.25, 0].with(axis, at);
  const near = values.filter((_, v) =>
    centre.every((c, k) => Math.abs(positions[v * 3 + k] - c) < (k === axis ? 1e-4 : 0.1)),
  );
  expect(near.length).toBeGreaterThan(20);
  return [...near];
}

test("cutting a box's edges leaves it closed", () => {
  const side = fc.double({ min: 0.02, max: 3, noNaN: true });
  fc.assert(
    fc.property(side, side, side, (...size) => {
      const fine = fineSurface(block(size, [0, 0, 0]));
      return fine.indices.length > 1000 && isClosed(fine);
    }),
    { seed: 1, numRuns: 4 },
  );
});

test("a residual is positive where the object stands out, negative where it is sunk, and unknown underneath", async () => {
  const stack = photograph(scope, [FLOOR, crate], orbit(8, 300));
  const [painting] = await paintResiduals(stack, [movedBy([0.015, 0, 0])], 0.05);
  for (const value of onFace(painting, 0, 0.3)) expect(value).toBeCloseTo(0.015, 3);
  for (const value of onFace(painting, 0, -0.3)) expect(value).toBeCloseTo(-0.015, 3);
  for (const value of onFace(painting, 1, 0.5)) expect(value).toBeCloseTo(0, 3);
  expect(onFace(painting, 1, 0).every(Number.isNaN)).toBe(true);
});

test("distances are taken in the reference's frame, and stop at the limit", () => {
  const paint = (limit) =>
    paintDistances(movedBy([1.02, 0, 0]), treeOf(crate), mat4.translation([-1, 0, 0]), limit);
  for (const value of onFace(paint(0.05), 0, 0.3)) expect(value).toBeCloseTo(0.02, 5);
  for (const value of onFace(paint(0.01), 0, 0.3)) expect(value).toBeCloseTo(0.01, 5);
});

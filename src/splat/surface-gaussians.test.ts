import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { distanceTo, treeOf } from "../geometry/triangle-tree.ts";
import { FURNITURE } from "../procedural/furniture.ts";
import { box } from "../procedural/parts.ts";
import { packGaussians } from "./gaussians.ts";
import { surfaceGaussians } from "./surface-gaussians.ts";

test("the Gaussians of a thin board lie flat on its faces, facing out, in its colour", () => {
  const board = box([1, 0.02, 1], [0, -0.01, 0], [255, 51, 0]);
  const { gaussians, spacing } = surfaceGaussians(board, 256, new Random(1));
  expect(spacing).toBeCloseTo(Math.sqrt(2.08 / 256));
  const onFace = gaussians.filter(({ mean, rotation }) => {
    const normal = vec3.transformQuat([0, 0, 1], rotation);
    return Math.abs(normal[1]) > 0.999 && Math.abs(mean[1] * normal[1] - 0.01) < 1e-4;
  });
  expect(onFace.length).toBeGreaterThan(0.85 * 256);
  for (const { scale, color } of onFace) {
    expect(scale[0]).toBeLessThan(1.5 * spacing);
    expect([scale[2], ...color]).toEqual([0, 1, 0.2, 0]);
  }
});

test("any furniture gives exactly the count asked for, all finite", () => {
  const kind = fc.constantFrom(...Object.values(FURNITURE));
  const property = fc.property(kind, fc.nat(), fc.integer({ min: 1, max: 200 }), (make, seed, count) => {
    const { gaussians } = surfaceGaussians(make(new Random(seed)), count, new Random(seed));
    expect(gaussians).toHaveLength(count);
    expect(packGaussians(gaussians).every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("on request, even a coarse patch's Gaussian lies on the surface", () => {
  const chair = FURNITURE.chair(new Random(3));
  const tree = treeOf(chair);
  const farthest = (onSurface) =>
    Math.max(
      ...surfaceGaussians(chair, 100, new Random(1), { onSurface }).gaussians.map(({ mean }) =>
        distanceTo(tree, mean),
      ),
    );
  expect(farthest(false)).toBeGreaterThan(0.001);
  expect(farthest(true)).toBeLessThan(1e-6);
});

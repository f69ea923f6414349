import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { box } from "../procedural/parts.ts";
import { compareMeshes, sampledResult, sampledTruth } from "./compare-meshes.ts";
import { isClosed } from "./is-closed.ts";

const compare = (result, truth) => compareMeshes(sampledResult(result), sampledTruth(truth));
const crate = (side) => box([side, side, side], [0, -side / 2, 0], [0, 0, 0]);

test("a cube that is 2 cm too small on every side is 2 cm off", () => {
  const { accuracy, completeness, fScore1cm, fScore5cm, normalConsistency } = compare(crate(0.96), crate(1));
  expect(accuracy).toBeCloseTo(0.02, 5);
  expect(completeness).toBeGreaterThan(0.02);
  expect(completeness).toBeLessThan(0.0205);
  expect([fScore1cm, fScore5cm]).toEqual([0, 1]);
  expect(normalConsistency).toBeGreaterThan(0.95);
});

test("faces buried in the truth need not be found", () => {
  expect(compare(crate(1), mergeMeshes([crate(1), crate(0.5)]))).toMatchObject({
    chamfer: expect.closeTo(0, 6),
    fScore1cm: 1,
  });
});

test("a cube is closed, but not with a hole or inside out", () => {
  const cube = crate(1);
  expect(
    [cube.indices, cube.indices.slice(3), cube.indices.toReversed()].map((indices) =>
      isClosed({ ...cube, indices }),
    ),
  ).toEqual([true, false, false]);
});

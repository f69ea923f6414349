import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeMeshes } from "../../geometry/mesh.ts";
import { box } from "../../procedural/parts.ts";
import { findPenetrations } from "./penetrations.ts";

const GREY = [150, 150, 150];
const floor = { normal: [0, 1, 0], offset: 0 };
const cube = box([1, 1, 1], [0, 0, 0], GREY);
const at = (id, mesh, translation, scale = 1, planes = [floor]) => ({
  id,
  mesh,
  planes,
  sceneFromObject: { rotation: [0, 0, 0, 1], scale, translation },
});

test("the depth is that of the overlap, at any scale, and touching is none", () =>
  fc.assert(
    fc.property(fc.integer({ min: -30, max: 100 }), fc.integer({ min: 3, max: 9 }), (millimetres, tenths) => {
      const [overlap, scale] = [millimetres / 1000 + 1e-4, tenths / 10];
      const found = findPenetrations([
        at(1, cube, [0, 0, 0], 2),
        at(2, cube, [1 + scale / 2 - overlap, 0.5, 0], scale),
      ]);
      expect(found).toMatchObject(
        millimetres < 5 ? [] : [{ id: 1, into: 2, depth: expect.closeTo(overlap, 4) }],
      );
    }),
    { seed: 1, numRuns: 12 },
  ));

test("a box under a table is in no table, and one that sinks or crosses a wall is listed, deepest first", () => {
  const legs = [-0.9, 0.9].map((x) => box([0.1, 0.7, 1], [x, 0, 0], GREY));
  const table = mergeMeshes([box([2, 0.1, 1], [0, 0.7, 0], GREY), ...legs]);
  const wall = { normal: [0, 0, 1], offset: 0.2 };
  expect(
    findPenetrations([at(1, table, [0, 0, 0]), at(2, cube, [0, -0.02, 0], 0.5, [floor, wall])]),
  ).toMatchObject([
    { id: 2, into: "wall", depth: expect.closeTo(0.05, 4) },
    { id: 2, into: "floor", depth: expect.closeTo(0.02, 4) },
  ]);
});

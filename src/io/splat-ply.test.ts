import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { quat, similarityMatrix, transformPoints, vec3 } from "../geometry/transform.ts";
import { textPly } from "../testing/model-files.ts";
import { joinChunks } from "./chunks.ts";
import { harmonicsAt } from "./harmonics.ts";
import { plyChunks, readPly } from "./ply.ts";
import { movedSplats, splatsIn, splatTiles } from "./splat-ply.ts";

const FLAT = {
  opacity: 2,
  x: 1,
  y: 2,
  z: 3,
  scale_0: -1,
  scale_1: -2,
  rot_0: 2,
  rot_1: 1,
  rot_2: 0,
  rot_3: -1,
  label: 7,
};

function splatsOf(...rows) {
  const header = [
    `element vertex ${rows.length}`,
    ...Object.keys(rows[0]).map((name) => `property float ${name}`),
  ];
  return splatsIn(
    readPly(
      new TextEncoder().encode(
        textPly(
          header,
          rows.map((row) => Object.values(row).join(" ")),
        ),
      ),
    ),
  );
}

test("a moved splat has its tile where the move puts it, and looks the same from the same side", () => {
  const unit = fc.double({ min: -1, max: 1, noNaN: true });
  const turn = fc.tuple(unit, unit, unit).map(([x, y, z]) => quat.fromEuler(x * 3, y * 3, z * 3, "xyz"));
  fc.assert(
    fc.property(turn, fc.constantFrom(3, 8, 15), (rotation, count) => {
      const rest = Object.fromEntries(range(count * 3).map((k) => [`f_rest_${k}`, Math.sin(k * k + 1)]));
      const before = splatsOf({ ...FLAT, ...rest }).columns;
      const pose = { rotation, scale: 0.5, translation: [1, 0, -2] };
      const after = splatsIn(readPly(joinChunks(plyChunks([movedSplats(before, pose)])))).columns;
      const expected = transformPoints(splatTiles(before, [0, 0, 0]).positions, similarityMatrix(pose));
      expect([...splatTiles(after, [0, 0, 0]).positions]).toEqual(
        [...expected].map((value) => expect.closeTo(value, 4)),
      );
      const blue = (columns, direction) =>
        range(count).reduce(
          (sum, k) => sum + columns.get(`f_rest_${2 * count + k}`)[0] * harmonicsAt(direction)[k],
          0,
        );
      const side = vec3.normalize([1, -2, 0.7]);
      expect(blue(after, vec3.transformQuat(side, rotation))).toBeCloseTo(blue(before, side), 4);
      expect([after.get("label")[0], after.get("opacity")[0]]).toEqual([7, 2]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a splat with no position is dropped, and an infinite opacity is clamped", () => {
  const { columns, dropped } = splatsOf({ ...FLAT, x: "nan" }, { ...FLAT, opacity: "inf" }, FLAT);
  expect([dropped, ...columns.get("opacity")]).toEqual([1, 30, 2]);
  expect(surfaceArea(splatTiles(columns, [0, 0, 0]))).toBeCloseTo(8 * Math.exp(-3));
});

test("a floater gets no tile", () => {
  const sheet = range(40_000).map((i) => ({
    ...FLAT,
    x: (i % 200) / 200,
    y: Math.floor(i / 200) / 200,
    z: 0,
    scale_0: -6,
    scale_1: -6,
  }));
  const { positions } = splatTiles(splatsOf({ ...sheet[0], z: 2 }, ...sheet).columns, [0, 0, 0]);
  expect(boundsOf(positions).max).toEqual([1, 1, 0].map((side) => expect.closeTo(side, 1)));
});

test("splats that cannot be read say why", () => {
  expect(() => splatsOf({ packed_position: 1 })).toThrow(/compressed/);
  expect(() => splatsOf({ x: 0, y: 0, z: 0, scale_0: 0 })).toThrow(/no rot_1/);
});

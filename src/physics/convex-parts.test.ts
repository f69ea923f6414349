import { min, range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { vec3 } from "../geometry/transform.ts";
import { box, ellipsoid, turned } from "../procedural/parts.ts";
import { chair } from "../procedural/seating.ts";
import { convexParts } from "./convex-parts.ts";
import { heightOver, holds, hullOf, MAX_CORNERS, overlapOf } from "./hull.ts";
import { pointsOf } from "./points.ts";
import { separated } from "./separate.ts";

const outside = ({ planes }, point) => Math.max(...planes.map((plane) => heightOver(plane, point)));

test("a hull holds its points, however flat, repeated or few they are", () => {
  const point = fc.tuple(...range(3).map(() => fc.integer({ min: -2, max: 2 })));
  fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 60 }), (points) => {
      const hull = hullOf(points);
      expect(hull.faces).toHaveLength(2 * hull.points.length - 4);
      expect(Math.max(...points.map((point) => outside(hull, point)))).toBeLessThan(0.001);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a flat hull reaches its rim", () => {
  const rim = range(20).map((i) => [Math.cos(i), 0, Math.sin(i)]);
  expect(hullOf(rim).points).toHaveLength(20);
});

test("what is convex is one part, with few corners", () => {
  const [ball, ...others] = convexParts(ellipsoid([0.2, 0.2, 0.2], [0, 0, 0], [0, 0, 0]));
  expect([others.length, ball.points.length]).toEqual([0, MAX_CORNERS]);
  expect(convexParts(box([1, 2, 3], [0, 0, 0], [0, 0, 0])).map(({ volume }) => volume)).toEqual([
    expect.closeTo(6, 4),
  ]);
});

test.each([2, 3])("the parts of chair %i cover it, in far less than its hull", (seed) => {
  const mesh = chair(new Random(seed));
  const parts = convexParts(mesh);
  const samples = pointsOf(sampleSurface(mesh, 300, new Random(0)).positions);
  expect(Math.max(...samples.map((point) => min(parts, (part) => outside(part, point))))).toBeLessThan(0.003);
  expect(sum(parts, ({ volume }) => volume)).toBeLessThan(0.3 * hullOf(pointsOf(mesh.positions)).volume);
});

test("a cup stays hollow", () => {
  const profile = [
    [0.04, 0],
    [0.04, 0.1],
    [0.036, 0.1],
    [0.036, 0.005],
  ];
  const parts = convexParts(turned(profile, [0, 0, 0], [0, 0, 0]));
  const inside = range(20).map((i) => [0.025 * Math.cos(i), 0.02 + i * 0.004, 0.025 * Math.sin(i)]);
  expect(inside.filter((point) => parts.some((part) => holds(part, point)))).toEqual([]);
});

test("separated parts do not overlap, and those that were apart are untouched", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const point = (reach) => range(3).map(() => random.between(0, reach));
      const lump = (at = point(0.15)) => hullOf(range(8).map(() => vec3.add(at, point(0.2))));
      const [a, b] = [lump(), lump()];
      const [[first], [second]] = separated([a], [b]);
      if (overlapOf(a, b).depth < 0) expect([first, second]).toEqual([a, b]);
      if (first && second) expect(overlapOf(first, second).depth).toBeLessThan(0.001);
    }),
    { seed: 1, numRuns: 100 },
  );
});

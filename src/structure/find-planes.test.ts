import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { findPlanes, patchesOf } from "./find-planes.ts";

const surfel = (position, normal) => ({ position, normal, eye: [0, 1, 0], tolerance: 0.02, id: 0 });
const noisy = (random, normal) => vec3.normalize(normal.map((value) => value + 0.05 * random.normal()));

test("planes come largest first and within a millimetre, despite noise, clutter and a rug", () => {
  const holds = fc.property(fc.nat(), (seed) => {
    const random = new Random(seed);
    const any = () => random.between(-2, 2);
    const many = (count, make) => Array.from({ length: count }, make);
    const surfels = [
      ...many(800, () => surfel([-2 + 0.002 * random.normal(), any(), any()], noisy(random, [1, 0, 0]))),
      ...many(1600, () => surfel([any(), 0.002 * random.normal(), any()], noisy(random, [0, 1, 0]))),
      ...many(300, () => surfel([any() / 3, 0.015, any() / 3], [0, 1, 0])),
      ...many(300, () => surfel([any(), any(), any()], vec3.normalize([any(), any(), any()]))),
    ];
    const planes = findPlanes(surfels, random).map(({ normal, offset }) => [...normal, offset]);
    const near = (values) => values.map((value) => expect.closeTo(value, 2.7));
    expect(planes).toEqual([near([0, 1, 0, 0]), near([1, 0, 0, 2])]);
  });
  fc.assert(holds, { seed: 1, numRuns: 5 });
});

test("two table tops at one height are one plane with two patches", () => {
  const top = (x, side) =>
    Array.from({ length: side ** 2 }, (_, i) =>
      surfel([x + (i % side) / 20, 0.7, Math.floor(i / side) / 20], [0, 1, 0]),
    );
  const planes = findPlanes([...top(0, 8), ...top(2, 10)], new Random(0));
  expect(planes).toHaveLength(1);
  expect(patchesOf(planes[0], 0.25).map(({ members }) => members.length)).toEqual([100, 64]);
});

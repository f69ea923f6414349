import { range } from "d3-array";
import { expect, test } from "vitest";
import { boundingPlanes } from "./bounding-planes.ts";

const floor = { normal: [0, 1, 0], offset: 0 };
const partition = {
  normal: [0, 0, 1],
  offset: 0,
  along: [1, 0, 0],
  from: -1,
  to: 1,
  bounding: false,
  facesAllEyes: false,
};
const pole = (x, z, low = 0) => Float32Array.from(range(low, 1, 0.01).flatMap((y) => [x, y, z]));
const normalsFor = (points) =>
  boundingPlanes({ floor, walls: [] }, points, [partition]).map(({ normal }) => normal);

test("a partition bounds what stands before it, but nothing behind it or past its end", () => {
  expect(normalsFor(pole(0, 0.3))).toEqual([floor.normal, partition.normal]);
  expect(normalsFor(pole(0, -0.3))).toEqual([floor.normal]);
  expect(normalsFor(pole(2, 0.3))).toEqual([floor.normal]);
});

test("the floor bounds an object that it reflects, but not one down a stairwell", () => {
  expect(normalsFor(pole(2, 0, -0.15))).toEqual([floor.normal]);
  expect(normalsFor(pole(2, 0, -1))).toEqual([]);
});

import { cross, range } from "d3-array";
import { expect, test } from "vitest";
import { findSupport } from "./find-support.ts";

const book = { id: 2, points: Float32Array.of(-0.1, 0.77, -0.1, 0.1, 0.78, 0.1) };
const steps = range(-0.4, 0.4, 0.02);
const top = cross(steps, steps, (x, z) => [x, 0.75, z]);
const scene = (points, id = 1) => ({
  positions: Float32Array.from(points.flat()),
  ids: new Uint16Array(points.length).fill(id),
});

const panel = (y) => ({
  normal: [0, 1, 0],
  offset: -y,
  corners: [0, 1, 3, 2].map((i) => [(i & 1) - 0.5, y, (i >> 1) - 0.5]),
});
const supportIn = (points, tops = [panel(0.4), panel(0.752)]) => findSupport(book, points, tops);

test("a book stands on the table around it", () => {
  expect(supportIn(scene(top))).toEqual({ normal: [0, 1, 0], offset: expect.closeTo(-0.75, 5) });
  expect(supportIn(scene(top), [panel(0.4)])).toBeUndefined();
});

test("a table on one side, a table far below, a wall and the object's own points are no support", () => {
  expect(supportIn(scene(top.filter(([, , z]) => z > 0.05)))).toBeUndefined();
  expect(supportIn(scene(top.map(([x, , z]) => [x, 0.4, z])))).toBeUndefined();
  expect(supportIn(scene(cross(steps, steps, (x, y) => [x, 0.75 + y, -0.12])))).toBeUndefined();
  expect(supportIn(scene(top, 2))).toBeUndefined();
});

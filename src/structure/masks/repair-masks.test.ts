import fc from "fast-check";
import { expect, test } from "vitest";
import { lookAt } from "../../geometry/camera.ts";
import { Random } from "../../geometry/random.ts";
import { addSensorNoise } from "../../raster/add-sensor-noise.ts";
import {
  allIds,
  block,
  changeIds,
  FLOOR,
  iouOf,
  orbit,
  photograph,
  ROOM,
  table,
} from "../../testing/box-room.ts";
import { scope } from "../../testing/gpu.ts";
import { analyseStructure } from "../analyse-structure.ts";

const THINGS = [
  table(0, 0),
  block([0.2, 0.25, 0.2], [0.2, 0.75, 0]),
  block([0.4, 0.5, 0.4], [-1.2, 0, 0.3]),
  block([0.4, 0.5, 0.4], [1.2, 0, -0.3]),
];
const film = () => photograph(scope, [ROOM, ...THINGS], orbit(12));
const repair = (stack, names = {}, more = {}) =>
  analyseStructure(stack, { findObjects: false, seed: 0, repairMasks: names, ...more });
const distinct = (ids) => [...new Set(ids)].sort((a, b) => a - b);
const differing = (a, b) => a.filter((id, i) => id !== b[i]).length;

test("good masks come through unchanged, whatever their ids and however rough their edges", async () => {
  const stack = await changeIds(film(), (id) => [0, 700, 3, 65535, 41][id]);
  await addSensorNoise(stack, { depthNoise: 0.002, dropout: 0.03, maskError: 1, seed: 2 });
  const before = await allIds(stack);
  const { names, notes } = await repair(stack, { 700: "table" });
  expect(differing(await allIds(stack), before)).toBe(0);
  expect([names, notes]).toEqual([{ 700: "table" }, []]);
});

test("ids that are shuffled in every frame, with the room masked and some masks missing or joined, are matched", async () => {
  const truth = await allIds(film());
  const holds = fc.asyncProperty(fc.nat(), async (seed) => {
    const random = new Random(seed);
    const [joined, missing] = [2, 1].map((count) =>
      Array.from({ length: count }, () => random.integer(0, 11)),
    );
    const shuffles = orbit(12).map((_, frame) => {
      const ids = [1, 2, 3, 4, 5]
        .map((id) => [random.next(), id])
        .sort()
        .map(([, id]) => id);
      if (joined.includes(frame)) ids[2] = ids[1];
      if (missing.includes(frame)) ids[3] = 0;
      return ids;
    });
    const stack = await changeIds(film(), (id, frame) => shuffles[frame][id]);
    const { room } = await repair(stack);
    const found = await allIds(stack);
    const ids = distinct(found).slice(1);
    expect(ids).toHaveLength(4);
    expect(room.floor).toBeDefined();
    for (const id of [1, 2, 3, 4])
      expect(Math.max(...ids.map((other) => iouOf(truth, id, found, other)))).toBeGreaterThan(0.8);
  });
  await fc.assert(holds, { seed: 1, numRuns: 3, endOnFailure: true });
});

test("an object that a tracker lost and numbered again is one, and the others keep their ids", async () => {
  const stack = await changeIds(film(), (id, frame) => (id === 3 && frame >= 9 ? 9 : id));
  const { names } = await repair(stack, { 3: "crate", 9: "crate" });
  expect(differing(await allIds(stack), await allIds(film()))).toBe(0);
  expect(names).toEqual({ 3: "crate" });
});

test("separate objects with one id are split, and share its name", async () => {
  const stack = await changeIds(film(), (id) => Math.min(id, 3));
  const { names } = await repair(stack, { 3: "crate" });
  const [truth, found] = [await allIds(film()), await allIds(stack)];
  expect(
    Math.min(
      differing(found, truth),
      differing(
        found,
        truth.map((id) => (id > 2 ? 7 - id : id)),
      ),
    ),
  ).toBe(0);
  expect(names).toEqual({ 3: "crate", 4: "crate" });
});

test("an object whose middle is hidden stays whole", async () => {
  const meshes = [FLOOR, block([2.4, 0.5, 0.4], [0, 0, -0.6]), block([0.7, 1.6, 0.2], [0, 0, 0])];
  const stack = photograph(
    scope,
    meshes,
    [-0.1, 0, 0.1].map((x) => lookAt([x, 1.3, 2], [0, 0.4, 0])),
  );
  await repair(stack);
  expect(distinct(await allIds(stack))).toEqual([0, 1, 2]);
});

test("walls and floors go to the shell, by name or by shape, but a named picture stays", async () => {
  const picture = block([2, 1.4, 0.01], [0, 0.3, -2.495]);
  const nothing = block([0, 0, 0], [0, 0, 0]);
  const labelled = () => photograph(scope, [nothing, ROOM, THINGS[0], picture], orbit(8));
  for (const name of ["Wall_02", undefined]) {
    const stack = labelled();
    const { room, names } = await repair(stack, { ...(name && { 1: name }), 3: "picture" });
    expect(distinct(await allIds(stack))).toEqual([0, 2, 3]);
    expect([names, room.floor]).toEqual([{ 3: "picture" }, expect.anything()]);
  }
});

test("a data set's true ids are neither split nor matched", async () => {
  const stack = await changeIds(film(), (id) => Math.min(id, 3));
  await repair(stack, { 2: "ceiling" }, { idsAreTrue: true });
  expect(distinct(await allIds(stack))).toEqual([0, 1, 3]);
});

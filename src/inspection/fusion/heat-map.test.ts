import { expect, test } from "vitest";
import { SIGHTS } from "../../flow/fusion-trace.ts";
import { mat4 } from "../../geometry/transform.ts";
import { heatMap } from "./heat-map.ts";
import {
  cellNear,
  dissentByStep,
  readingOf,
  replaysRecord,
  turningPoints,
  viewInCell,
} from "./read-trace.ts";

const bytes = (...values) => Uint8Array.from(values.flat());
const sights = (...names) => names.map((name) => SIGHTS.indexOf(name));

/** Three views and three cells, of which the last has no row. The first step fuses the anchor and the last helper. */
const tally = {
  disagreement: bytes(10, 20, 0),
  dissent: bytes([20, 0, 0], [0, 0, 0], [10, 40, 0]),
  rejected: bytes([0, 8, 0], [0, 0, 0], [6, 4, 0]),
};
const steps = [
  { sources: [7, 9], kept: [0.6, 0.6], placing: 0, tally },
  { sources: [7], kept: [1], placing: 0 },
];
const placing = {
  sights: bytes(
    ...[
      ["surface", "empty"],
      ["outside", "surface"],
      ["empty", "empty"],
    ].map((two) => sights(...two, "empty")),
  ),
};
const stage = { live: bytes(1, 1, 0), placings: [placing], steps, tally };
const trace = { cells: [3, 1, 1], views: [7, 8, 9].map((source) => ({ source })), stages: [stage, stage] };
const mapOf = (kind, only, step = 0) =>
  heatMap(readingOf(trace, 0, step), kind, only).cells.map(({ view, heat }) => [view, heat]);

test.each([
  [
    "disagreement",
    undefined,
    [
      [undefined, 0.25],
      [undefined, 1],
    ],
  ],
  [
    "dissent",
    undefined,
    [
      [0, 0.25],
      [2, 1],
    ],
  ],
  [
    "rejected",
    undefined,
    [
      [2, 0.75],
      [0, 1],
    ],
  ],
  [
    "rejected",
    2,
    [
      [2, 0.75],
      [2, 0.5],
    ],
  ],
  [
    "observed",
    undefined,
    [
      [0, 1],
      [0, 0],
    ],
  ],
  [
    "observed",
    1,
    [
      [1, 0],
      [1, 1],
    ],
  ],
])("the map of %s, for view %s", (kind, only, expected) => expect(mapOf(kind, only)).toEqual(expected));

test("a view or a step that took no part has no vote", () => {
  expect(mapOf("rejected", undefined, 1)).toEqual([]);
  expect(viewInCell(readingOf(trace, 1), 1, 1)).toEqual({ sight: "surface" });
  expect(viewInCell(readingOf(trace, 1), 2, 1)).toEqual({ sight: "empty", kept: 0.75, dissent: 4 });
  expect(dissentByStep(trace, 0)).toEqual([Math.sqrt(0.5), null, Math.sqrt(0.5), null]);
});

test("the early stop is the first step that the anchor takes alone", () => {
  const record = (...counts) => [0, 1].map(() => counts.map((count) => ({ sources: Array(count) })));
  const places = (...counts) => turningPoints(record(...counts)).map(({ at, label }) => `${at} ${label}`);
  expect(places(1, 4, 4, 1)).toEqual(["1 Helpers", "3 Early stop", "4 Stage 2", "5 Helpers", "7 Early stop"]);
  expect([places(4, 4), places(1, 1)]).toEqual([["2 Stage 2"], ["2 Stage 2"]]);
});

test("a click beside the grid takes the nearest cell, and a replay with other votes is noticed", () => {
  const sceneFromCells = mat4.scale(mat4.translation([1, 0, 0]), [0.5, 1, 1]);
  expect([0, 1.7, 9].map((x) => cellNear(trace.cells, sceneFromCells, [x, 2, 0.5]))).toEqual([0, 1, 2]);
  expect(replaysRecord(trace, [steps, steps])).toBe(true);
  expect(replaysRecord(trace, [steps, steps.with(0, { sources: [7, 9], kept: [0.6, 0.7] })])).toBe(false);
});

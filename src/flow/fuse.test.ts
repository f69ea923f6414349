import { mean, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { fuseAndStep } from "./fuse.ts";
import { COMBINATIONS } from "./fusion-rules.ts";

/** `views[v][i]` is view v's velocity for number i. Returns the state after a step of 0.5 from 1. */
async function step(views, combination, { channels = 1, cells, observedCells = [] }) {
  const count = views[0].length;
  const observed = new Uint32Array(4);
  for (const cell of observedCells) observed[cell >> 5] |= 1 << (cell & 31);
  const state = scope.upload(new Float32Array(count).fill(1));
  const layout = { rows: count / channels, channels, cells: cells && scope.upload(Uint32Array.from(cells)) };
  const velocities = scope.upload(Float32Array.from(views.flat()));
  fuseAndStep(gpu, {
    layout,
    state,
    velocities,
    views: views.length,
    combination,
    observed: scope.upload(observed),
    dt: 0.5,
    kept: scope.buffer(views.length * 4),
  });
  return [...new Float32Array(await gpu.read(state, count * 4))].map((x) => (x - 1) * 2);
}

/** Eq. 4 and 8-11, plainly. */
function fused(proposals, combination, isObserved) {
  if (combination === "mean") return mean(proposals);
  const privileged =
    combination === "anchor everywhere" || (combination === "anchor where observed" && isObserved);
  const majority = Math.sign(sum(proposals, Math.sign));
  const sign = privileged || majority === 0 ? Math.sign(proposals[0]) : majority;
  return mean(proposals.filter((proposal) => Math.sign(proposal) === sign));
}

test.each([
  ["anchor where observed", [3, -4]],
  ["anchor nowhere", [-4, -4]],
  ["anchor everywhere", [3, 3]],
  ["mean", [-2.25, -2.25]],
])(
  "three helpers against the anchor, in a cell that it saw and one that it did not: %s",
  async (combination, expected) => {
    const views = [3, -2, -4, -6].map((velocity) => [velocity, velocity]);
    expect(await step(views, combination, { cells: [40, 41], observedCells: [40] })).toEqual(expected);
  },
);

test("a tied vote goes to the anchor", async () => {
  expect(await step([[-1], [5], [-3], [7]], "anchor nowhere", { cells: [0] })).toEqual([-2]);
});

test("pose tokens follow the anchor alone", async () => {
  expect(
    await step(
      [
        [1, 2],
        [3, -9],
        [5, -9],
      ],
      "mean",
      { channels: 2 },
    ),
  ).toEqual([1, 2]);
});

test("every combination agrees with the equations, on sparse rows and with zero velocities", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(...COMBINATIONS),
      fc.integer({ min: 1, max: 10 }),
      async (seed, combination, viewCount) => {
        const random = new Random(seed);
        const cells = Array.from({ length: 30 }, () => random.integer(0, 127));
        const observedCells = cells.filter(() => random.chance(0.5));
        const views = Array.from({ length: viewCount }, () =>
          Array.from({ length: 90 }, () => random.integer(-8, 8) / 4),
        );
        const result = await step(views, combination, { channels: 3, cells, observedCells });
        result.forEach((velocity, i) => {
          const isObserved = observedCells.includes(cells[Math.floor(i / 3)]);
          expect(velocity).toBeCloseTo(
            fused(
              views.map((view) => view[i]),
              combination,
              isObserved,
            ),
            5,
          );
        });
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

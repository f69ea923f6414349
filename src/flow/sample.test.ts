import { deviation } from "d3-array";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { defineFusionRule } from "./fusion-rules.ts";
import { sample } from "./sample.ts";

const ROWS = 2000;

/** Runs a flow in which each source moves the state at a constant speed: its own number. */
async function run(options) {
  const calls = [];
  const stage = {
    tensors: {
      x: { rows: ROWS, channels: 1, cells: scope.buffer(ROWS * 4) },
      pose: { rows: 1, channels: 1 },
    },
    timeShift: 3,
    observed: async () => ({ grid: { size: [1, 1, 1] }, bits: scope.buffer(12) }),
    velocities: async (_state, t, sources, into) => {
      calls.push({ t, sources });
      gpu.write(into.x, Float32Array.from(sources.flatMap((source) => Array(ROWS).fill(source))));
      gpu.write(into.pose, Float32Array.from(sources));
    },
    decode: async (state) => ({
      result: new Float32Array(await gpu.read(state.x)),
      pose: new Float32Array(await gpu.read(state.pose))[0],
    }),
  };
  const defaults = {
    sources: [2, 4, -9],
    steps: 4,
    firstFusedStep: 0,
    fusedSteps: 2,
    noiseScale: 0,
    fusion: "consensus",
    random: new Random(0),
  };
  return { calls, ...(await sample(scope, stage, { ...defaults, ...options })) };
}

test("helpers stop at the midpoint, and the steps crowd toward the start (Eq. 5)", async () => {
  const { calls, result } = await run({});
  expect(calls.map(({ t }) => t)).toEqual([0, 0.1, 0.25, 0.5]);
  expect(calls.map(({ sources }) => sources.length)).toEqual([3, 3, 1, 1]);
  expect(result[0]).toBeCloseTo(0.25 * 3 + 0.75 * 2, 5);
});

test.each([
  ["anchor-only", 2, 4],
  ["multidiffusion", -1, 12],
])("%s ends at %d after %d model passes", async (fusion, end, passes) => {
  const { calls, result } = await run({ fusion });
  expect(result[0]).toBeCloseTo(end, 5);
  expect(calls.flatMap(({ sources }) => sources)).toHaveLength(passes);
});

test("pose tokens follow the anchor alone", async () => {
  const { pose } = await run({ fusion: "multidiffusion" });
  expect(pose).toBeCloseTo(2, 5);
});

test("a new rule has its own schedule, which must name views that exist", async () => {
  defineFusionRule({ name: "in-turn", label: "In turn", schedule: ({ step }) => [step + 1, 0] });
  const { calls } = await run({ fusion: "in-turn", steps: 2 });
  expect(calls.map(({ sources }) => sources)).toEqual([
    [2, 4],
    [2, -9],
  ]);
  await expect(run({ fusion: "in-turn" })).rejects.toThrow(
    /"in-turn" schedules the views \[3,0\] for step 2/,
  );
});

test("helpers can join late", async () => {
  const { calls } = await run({ firstFusedStep: 1, fusedSteps: 3 });
  expect(calls.map(({ sources }) => sources.length)).toEqual([1, 3, 3, 1]);
});

test("the stochastic rule takes one view a step, and in time all of them", async () => {
  const { calls } = await run({ fusion: "stochastic", steps: 25 });
  expect(calls.flatMap(({ sources }) => sources)).toHaveLength(25);
  expect(new Set(calls.flatMap(({ sources }) => sources))).toEqual(new Set([2, 4, -9]));
});

test("the noise has the asked spread, and replays from its seed", async () => {
  const noisy = async (seed) => (await run({ noiseScale: 0.5, random: new Random(seed) })).result;
  expect(deviation(await noisy(1))).toBeCloseTo(0.5, 1);
  expect(await noisy(1)).toEqual(await noisy(1));
  expect(await noisy(1)).not.toEqual(await noisy(2));
});

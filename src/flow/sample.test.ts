import { deviation } from "d3-array";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { sample } from "./sample.ts";

const ROWS = 2000;

/** Runs a flow in which each source moves the state at a constant speed: its own number. */
async function run(options) {
  const calls = [];
  const stage = {
    tensors: { x: { rows: ROWS, channels: 1, cells: scope.buffer(ROWS * 4) } },
    timeShift: 3,
    observed: async () => scope.buffer(4),
    velocities: async (_state, t, sources, into) => {
      calls.push({ t, sources });
      gpu.write(into.x, Float32Array.from(sources.flatMap((source) => Array(ROWS).fill(source))));
    },
    decode: async (state) => new Float32Array(await gpu.read(state.x)),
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
  return { calls, result: await sample(scope, stage, { ...defaults, ...options }) };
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

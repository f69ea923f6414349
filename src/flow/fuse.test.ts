import { mean, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { fuse, fuseKernel } from "./fuse.ts";
import { defineFusionRule } from "./fusion-rules.ts";

const RULES = ["multidiffusion", "vote-everywhere", "consensus", "anchor-everywhere"];

/** `views[v][i]` is view v's velocity for number i. `observedCells` are those of source `observer`. */
async function vote(
  views,
  rule,
  { channels = 1, cells, observedCells = [], observer = 0, sources = [...views.keys()] },
) {
  const count = views[0].length;
  const bits = new Uint32Array(40);
  for (const cell of observedCells) bits[observer * 4 + (cell >> 5)] |= 1 << (cell & 31);
  const [fused, votes] = [scope.buffer(count * 4), scope.buffer(count * 4 * views.length)];
  fuse(gpu, await fuseKernel(gpu, rule), {
    layout: { rows: count / channels, channels, cells: scope.upload(Uint32Array.from(cells)) },
    views: sources,
    t: 0.25,
    velocities: scope.upload(Float32Array.from(views.flat())),
    observed: { grid: { size: [8, 4, 4] }, bits: scope.upload(bits) },
    fused,
    votes,
    kept: scope.buffer(views.length * 4),
  });
  const read = async (buffer, length) => [...new Float32Array(await gpu.read(buffer, length * 4))];
  return { fused: await read(fused, count), votes: await read(votes, count * views.length) };
}

const step = async (...args) => (await vote(...args)).fused;

/** Eq. 4 and 8-11, plainly. */
function fused(proposals, rule, isObserved) {
  if (rule === "multidiffusion") return mean(proposals);
  const privileged = rule === "anchor-everywhere" || (rule === "consensus" && isObserved);
  const majority = Math.sign(sum(proposals, Math.sign));
  const sign = privileged || majority === 0 ? Math.sign(proposals[0]) : majority;
  return mean(proposals.filter((proposal) => Math.sign(proposal) === sign));
}

test.each([
  ["consensus", [3, -4]],
  ["vote-everywhere", [-4, -4]],
  ["anchor-everywhere", [3, 3]],
  ["multidiffusion", [-2.25, -2.25]],
])(
  "three helpers against the anchor, in a cell that it saw and one that it did not: %s",
  async (rule, expected) => {
    const views = [3, -2, -4, -6].map((velocity) => [velocity, velocity]);
    expect(await step(views, rule, { cells: [40, 41], observedCells: [40] })).toEqual(expected);
  },
);

test("a tied vote goes to the anchor", async () => {
  expect(await step([[-1], [5], [-3], [7]], "vote-everywhere", { cells: [0] })).toEqual([-2]);
});

test("a new rule weighs by whole vectors, the time and who observed, and its votes are relative", async () => {
  defineFusionRule({
    name: "witnesses",
    label: "Witnesses",
    wgsl: `fn weight(ballot: Ballot, view: u32) -> f32 {
      return select(ballot.t, 1.0, observed_by(ballot, view)) * velocity_in(ballot, view, 1u);
    }`,
  });
  const views = [
    [10, 2, 7, -1],
    [20, 2, 9, 0],
  ];
  const where = { channels: 2, cells: [70, 3], observedCells: [70], observer: 5, sources: [0, 5] };
  // In the second row no weight is positive, so the first view stands.
  expect(await vote(views, "witnesses", where)).toEqual({
    fused: [18, 2, 7, -1],
    votes: [0.25, 0.25, 1, 1, 1, 1, 0, 0],
  });
});

test("a mistake in a rule's WGSL is named by its line, and the device goes on", async () => {
  const wgsl = "fn weight(ballot: Ballot, view: u32) -> f32 {\n  return speed;\n}";
  defineFusionRule({ name: "mistaken", label: "Mistaken", wgsl });
  await expect(fuseKernel(gpu, "mistaken")).rejects.toThrow(/"mistaken" does not compile.*:2:\d+.*speed/s);
  await expect(fuseKernel(gpu, "absent")).rejects.toThrow(/no fusion rule named "absent"/);
  expect(await step([[1], [3]], "multidiffusion", { cells: [0] })).toEqual([2]);
});

test("every rule agrees with the equations, on sparse rows and with zero velocities", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(...RULES),
      fc.integer({ min: 1, max: 10 }),
      async (seed, rule, viewCount) => {
        const random = new Random(seed);
        const cells = Array.from({ length: 30 }, () => random.integer(0, 127));
        const observedCells = cells.filter(() => random.chance(0.5));
        const views = Array.from({ length: viewCount }, () =>
          Array.from({ length: 90 }, () => random.integer(-8, 8) / 4),
        );
        const result = await step(views, rule, { channels: 3, cells, observedCells });
        result.forEach((velocity, i) => {
          const isObserved = observedCells.includes(cells[Math.floor(i / 3)]);
          expect(velocity).toBeCloseTo(
            fused(
              views.map((view) => view[i]),
              rule,
              isObserved,
            ),
            5,
          );
        });
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

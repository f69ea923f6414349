import { deviation, max, mean, range } from "d3-array";
import { unzipSync } from "fflate";
import { load } from "npyjs";
import { afterAll, expect, test } from "vitest";
import { nodeRuntime } from "../../cli/node-runtime.ts";
import { defineFusionRule } from "../../flow/fusion-rules.ts";
import { DISTANCE_SCALE, FULL_VOTE, fusionTraceSchema, SIGHTS } from "../../flow/fusion-trace.ts";
import { loadPack } from "../../flow/packs/load-pack.ts";
import { boundsOf } from "../../geometry/box.ts";
import { transformMesh } from "../../geometry/mesh.ts";
import { mat4, similarityMatrix, vec3 } from "../../geometry/transform.ts";
import { PRESETS } from "../../pipeline/settings.ts";
import { withPack } from "../../pipeline/with-pack.ts";
import { Workbench } from "../../pipeline/workbench.ts";
import { block, FLOOR, orbit, photograph } from "../../testing/box-room.ts";
import { convertInMemory } from "../../testing/converted-packs.ts";
import { gpu, scope } from "../../testing/gpu.ts";
import { readPackFile } from "../../testing/pack.ts";
import { TINY_SIZES } from "../../testing/random-checkpoints.ts";
import { captureOfStack } from "../../testing/stack-capture.ts";
import { temporaryFolder } from "../../testing/temporary-folder.ts";
import { writeTinyCheckpoints } from "../../testing/tiny-checkpoints.ts";
import { unpackerReady, unpackShape } from "./packed-shape.ts";
import { ballotIn, recordStep, replayFusion } from "./replay.ts";
import { traceFusion } from "./trace-fusion.ts";
import { writeNpz } from "./write-npz.ts";

const CELLS = 16 ** 3;
const at = await temporaryFolder();
const settings = { ...PRESETS.paper, seed: 3, steps: 3, fusedSteps: 2, helpers: 2, layoutIterations: 0 };
const pack = await loadPack(readPackFile, await nodeRuntime(gpu));
const crate = block([0.5, 0.6, 0.45], [0, 0, 0]);
const capture = await captureOfStack(photograph(scope, [FLOOR, crate], orbit(5, 300)));
const bench = await Workbench.open({ gpu, capture, settings });
const scene = await bench.reconstruct({ settings, pack });
const progress = [];
const { trace, replay } = await traceFusion(bench, 1, {
  pack,
  settings,
  onProgress: ({ fraction }) => progress.push(fraction),
});
await unpackerReady;
afterAll(() => bench.dispose());

const recordOf = ({ stages }) =>
  stages.map(({ steps }) => steps.map(({ t, sources, passes, kept }) => ({ t, sources, passes, kept })));
const inScene = ({ mesh, sceneFromObject }) => transformMesh(mesh, similarityMatrix(sceneFromObject));

function expectSameBox(a, b, metres) {
  const [one, other] = [a, b].map(({ positions }) => boundsOf(positions));
  for (const corner of ["min", "max"]) expect(vec3.distance(one[corner], other[corner])).toBeLessThan(metres);
}

/** Checks a step's tally against the exact numbers of some of its cells. */
function expectTally(traced, replayed, step) {
  const { tally, t } = traced.steps[step];
  const level = (distance) => Math.sqrt((1 - t) * distance) * DISTANCE_SCALE;
  const cells = [...new Set(replayed.cellOfRow)].filter((_, i) => i % 29 === 0);
  for (const cell of cells) {
    const { views, fused } = ballotIn(replayed, step, cell);
    const variance = (_, i) =>
      deviation(views, ({ velocities }) => velocities[i]) ** 2 * (1 - 1 / views.length);
    expect(Math.abs(tally.disagreement[cell] - level(Math.sqrt(mean(fused, variance))))).toBeLessThan(0.6);
    for (const { view, velocities, votes } of views) {
      const dissent = Math.sqrt(mean(velocities, (velocity, i) => (velocity - fused[i]) ** 2));
      expect(Math.abs(tally.dissent[view * CELLS + cell] - level(dissent))).toBeLessThan(0.6);
      expect(Math.abs(tally.rejected[view * CELLS + cell] - (1 - mean(votes)) * FULL_VOTE)).toBeLessThan(0.6);
    }
  }
  expect(cells.length).toBeGreaterThan(3);
}

test("the replay is the run: the same votes, and the same shape at the end", () => {
  const [object] = scene.objects;
  expect(recordOf(trace)).toEqual(object.fusion);
  expectSameBox(unpackShape(trace.stages[1].steps[2].shape), inScene(object), 0.003);
  expectSameBox(unpackShape(trace.stages[0].steps[2].shape), inScene(object), 0.06);
  expect(fusionTraceSchema.parse(trace)).toEqual(trace);
  expect(fusionTraceSchema.safeParse({ ...trace, views: trace.views.slice(1) }).success).toBe(false);
  expect(progress).toEqual(progress.toSorted());
  expect(progress.at(-1)).toBeCloseTo(1);
});

test("the tallies are of the votes that moved the latent, and end at the early stop", () => {
  for (const [i, traced] of trace.stages.entries()) {
    expect(traced.steps.map(({ tally }) => Boolean(tally))).toEqual([true, true, false]);
    expectTally(traced, replay.stages[i], 1);
    const [first, second] = traced.steps.map(({ tally }) => tally?.rejected);
    expect(max(traced.tally.rejected, (both, i) => Math.abs(both - (first[i] + second[i]) / 2))).toBeLessThan(
      1.1,
    );
    expect(max(traced.tally.rejected)).toBeGreaterThan(0);
  }
});

test("each view's pixels lie in the cells that it observed, where the anchor is never outvoted", () => {
  const [{ placings, steps }] = trace.stages;
  const [{ sights, pixelCells, sceneFromCells }] = placings;
  for (const [view, cells] of pixelCells.entries()) {
    const sightsOfPixels = Array.from(
      cells.filter(Boolean),
      (cell) => SIGHTS[sights[view * CELLS + cell - 1]],
    );
    expect(new Set(sightsOfPixels)).toEqual(new Set(["surface"]));
  }
  const middle = vec3.floor(vec3.transformMat4([0, 0.3, 0], mat4.inverse(sceneFromCells)));
  expect(SIGHTS[sights[middle[0] + 16 * (middle[1] + 16 * middle[2])]]).toBe("behind itself");
  const outvotedWhere = (isSeen) =>
    range(CELLS).filter(
      (cell) => (SIGHTS[sights[cell]] === "surface") === isSeen && steps[0].tally.rejected[cell],
    );
  expect(outvotedWhere(true)).toEqual([]);
  expect(outvotedWhere(false).length).toBeGreaterThan(10);
});

test("a ghost is what a run with that view alone gives", async () => {
  const { source, alone } = trace.views[1];
  const objects = { 1: { anchor: source } };
  const run = await bench.reconstruct({ pack, settings: { ...settings, fusion: "anchor-only", objects } });
  expectSameBox(unpackShape(alone), inScene(run.objects[0]), 0.003);
  expect(alone.vertices).not.toEqual(trace.views[0].alone.vertices);
});

test("the NPZ's votes and velocities lead from each latent to the next", async () => {
  const files = unzipSync(new Uint8Array(await (await writeNpz(replay)).arrayBuffer()));
  const read = (name) => load(files[`${name}.npy`].buffer);
  const [t, latents, velocities, votes] = await Promise.all(
    ["t", "latents", "velocities", "votes"].map((name) => read(`stage2_${name}`)),
  );
  const [, , rows, channels] = velocities.shape;
  const count = rows * channels;
  expect([latents.shape, votes.shape]).toEqual([
    [4, rows, 11],
    [3, 3, rows, 11],
  ]);
  expect([...(await read("frames")).data]).toEqual(replay.sources);
  for (const step of range(3)) {
    for (const i of range(0, count, 997)) {
      const voters = range(3)
        .map((view) => (step * 3 + view) * count + i)
        .filter((place) => votes.data[place] > 0);
      const moved = (t.data[step + 1] - t.data[step]) * mean(voters, (place) => velocities.data[place]);
      expect(latents.data[step * count + i] + moved).toBeCloseTo(latents.data[(step + 1) * count + i], 5);
    }
  }
  expect(velocities.data.at(-1)).toBeNaN();
});

test("a new rule with soft weights and its own schedule is tallied under each view's own name", async () => {
  defineFusionRule({
    name: "helpers-by-sight",
    label: "Helpers by sight",
    schedule: () => [1, 2],
    wgsl: "fn weight(ballot: Ballot, view: u32) -> f32 { return select(1.0, 4.0, observed_by(ballot, view)); }",
  });
  const own = { ...settings, steps: 1, fusion: "helpers-by-sight" };
  const { trace, replay } = await traceFusion(bench, 1, { pack, settings: own, ghosts: false });
  const [{ tally, placings }] = trace.stages;
  expectTally(trace.stages[0], replay.stages[0], 0);
  const saw = (view, cell) => SIGHTS[placings[0].sights[view * CELLS + cell]] === "surface";
  const expected = range(CELLS).map((cell) => (saw(1, cell) && !saw(2, cell) ? FULL_VOTE * 0.75 : 0));
  expect([...tally.rejected.subarray(2 * CELLS)]).toEqual(expected);
  expect([trace.rule, trace.views[0].alone]).toEqual(["Helpers by sight", undefined]);
});

test("a replay takes the views that it is given, and refuses one that does not show the object", async () => {
  const [anchor, helper] = replay.sources.toReversed();
  const options = { pack, settings: { ...settings, steps: 1 }, views: { anchor, helpers: [helper] } };
  expect((await replayFusion(bench, 1, options)).stages[0].steps[0].sources).toEqual([anchor, helper]);
  const views = { anchor: 99, helpers: [] };
  await expect(traceFusion(bench, 1, { ...options, views })).rejects.toThrow(/no longer shows it/);
});

test("a replay stops when it is cancelled", async () => {
  const cancel = new AbortController();
  const options = {
    pack,
    settings,
    signal: cancel.signal,
    onProgress: () => cancel.abort(new Error("Enough")),
  };
  await expect(traceFusion(bench, 1, options)).rejects.toThrow("Enough");
  await expect(replayFusion(bench, 1, options)).rejects.toThrow("Enough");
});

test("a replay that would fill the memory is refused at its first step", async () => {
  const stage = { tensors: { x: { rows: 42_000, channels: 8, cells: scope.buffer(4) } } };
  const huge = { sources: range(10), stepCount: 200, stages: [] };
  await expect(recordStep(gpu, huge, { step: 0 }, stage)).rejects.toThrow(/5.9 GB.*fewer steps/);
});

test("SAM 3D is traced too, with cells that follow its pose", { tags: "long" }, async () => {
  await writeTinyCheckpoints(at("sam3d"), "sam3d");
  const { readFile } = await convertInMemory(at("sam3d"), { sizes: TINY_SIZES, precision: "fp16" });
  const pack = await loadPack(readFile, await nodeRuntime(gpu));
  const own = { ...withPack(settings, pack.id), steps: 2, fusedSteps: 1, helpers: 1 };
  const [object] = (await bench.reconstruct({ pack, settings: own })).objects;
  const { trace, replay } = await traceFusion(bench, 1, { pack, settings: own, ghosts: false });
  expect(recordOf(fusionTraceSchema.parse(trace))).toEqual(object.fusion);
  expect(trace.stages.map(({ placings }) => placings.length)).toEqual([2, 1]);
  expectTally(trace.stages[0], replay.stages[0], 0);
  const [coarse, fine] = trace.stages.map(({ steps }) => unpackShape(steps[1].shape));
  const { min, max } = boundsOf(fine.positions);
  expectSameBox(coarse, fine, vec3.distance(min, max) / 10);
});

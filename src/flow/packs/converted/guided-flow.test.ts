import { range } from "d3-array";
import { expect, test } from "vitest";
import { nodeRuntime } from "../../../cli/node-runtime.ts";
import { Random } from "../../../geometry/random.ts";
import { convertInMemory } from "../../../testing/converted-packs.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { shapesOf, TINY_SIZES, writeRandomCheckpoints } from "../../../testing/random-checkpoints.ts";
import { largestDifference } from "../../../testing/reference-vectors.ts";
import { temporaryFolder } from "../../../testing/temporary-folder.ts";
import { Graph } from "../../onnx.ts";
import { sample } from "../../sample.ts";
import { guidedVelocities, timeWaves } from "./guided-flow.ts";
import { MODELS } from "./models.ts";
import { Networks } from "./networks.ts";

const at = await temporaryFolder();
const runtime = await nodeRuntime(gpu);
const random = new Random(0);
const noise = (count) => Float32Array.from({ length: count }, random.normal);
const X = 4096 * 8;

/** `ran` lists the file of every graph that runs. */
async function tinyNetworks(kind, precision = "fp32") {
  await writeRandomCheckpoints(at(kind), shapesOf(kind, TINY_SIZES));
  const { manifest, readFile } = await convertInMemory(at(kind), { sizes: TINY_SIZES, precision });
  const ran = [];
  const networks = new Networks(runtime, manifest, async (file) => {
    const graph = await Graph.load(runtime, await readFile(file), { isLarge: true });
    return { release: () => graph.release(), run: (...given) => ran.push(file) && graph.run(...given) };
  });
  return Object.assign(networks, { ran });
}

const tokens = range(10).map(() => noise(20 * 8));
const values = { x: noise(X), pose: noise(16) };

async function velocitiesAt(networks, t, sources, names = ["x", "pose"]) {
  const layouts = { x: { rows: 4096, channels: 8 }, pose: { rows: 1, channels: 13 } };
  const velocities = guidedVelocities(networks, {
    network: "shape-flow",
    tensors: Object.fromEntries(names.map((name) => [name, layouts[name]])),
    guidance: 7,
    anchor: 0,
    conditions: new Map(tokens.map((own, frame) => [frame, networks.tensor(own, 20, 8)])),
    constants: { stride: timeWaves(networks, 0) },
  });
  const into = { x: scope.buffer(X * 4 * sources.length), pose: scope.buffer(52) };
  const passes = await velocities(
    { x: scope.upload(values.x), pose: scope.upload(values.pose) },
    t,
    sources,
    into,
  );
  return {
    passes,
    x: new Float32Array(await gpu.read(into.x)),
    pose: new Float32Array(await gpu.read(into.pose)),
  };
}

/** As upstream runs one view: two whole passes, the second with as many tokens, all zero. */
async function plainly(networks, t, frame, wanted) {
  const [x, pose] = [networks.tensor(values.x, 4096, 8), networks.tensor(values.pose.slice(0, 13), 1, 13)];
  const inputs = { x, pose, time: timeWaves(networks, t), stride: timeWaves(networks, 0) };
  const pass = (own) =>
    networks.read("shape-flow", { ...inputs, condition: networks.tensor(own, 20, 8) }, wanted);
  const [conditional, unconditional] = [await pass(tokens[frame]), await pass(new Float32Array(160))];
  return conditional.map((value, i) => 8 * value - 7 * unconditional[i]);
}

const sam3d = await tinyNetworks("sam3d");

test("views share one unconditional pass and helpers skip the pose stream, with the same result", async () => {
  sam3d.ran.length = 0;
  const { passes, x, pose } = await velocitiesAt(sam3d, 0.25, [0, 4, 7]);
  expect(passes).toBe(4);
  expect(sam3d.ran.map((file) => file.split("-")[2])).toEqual([
    "shape",
    "pose",
    "shape",
    "shape",
    "shape",
    "pose",
  ]);
  for (const [view, frame] of [0, 4, 7].entries())
    expect(
      largestDifference(
        x.subarray(view * X, (view + 1) * X),
        await plainly(sam3d, 0.25, frame, "velocity.x"),
      ),
    ).toBeLessThan(5e-5);
  expect(largestDifference(pose, await plainly(sam3d, 0.25, 0, "velocity.pose"))).toBeLessThan(5e-5);
  expect(largestDifference(x.subarray(0, X), x.subarray(X, 2 * X))).toBeGreaterThan(0.1);
});

test("a step without the anchor still takes the anchor's pose", async () => {
  const [helper, anchor] = [
    await velocitiesAt(sam3d, 0.25, [4]),
    await velocitiesAt(sam3d, 0.25, ["all frames"]),
  ];
  expect(helper.pose).toEqual(anchor.pose);
  expect(helper.x).not.toEqual(anchor.x);
});

test("weights in fp16 give nearly what those in fp32 do", async () => {
  const [half, wide] = [
    await velocitiesAt(await tinyNetworks("sam3d", "fp16"), 0.75, [0]),
    await velocitiesAt(sam3d, 0.75, [0]),
  ];
  expect(largestDifference(half.x, wide.x)).toBeGreaterThan(0);
  expect(largestDifference(half.x, wide.x)).toBeLessThan(0.02);
});

test("TRELLIS's time and velocity run backward", async () => {
  const trellis = await tinyNetworks("trellis");
  const { x } = await velocitiesAt(trellis, 0.25, [0], ["x"]);
  const backward = await plainly(trellis, 0.75, 0, "velocity.x");
  expect(
    largestDifference(
      x,
      backward.map((value) => -value),
    ),
  ).toBeLessThan(5e-5);
});

test("at ten views, the model runs less than half as often as under MultiDiffusion", async () => {
  let runs = 0;
  const counting = Object.assign(new Networks(runtime, sam3d.manifest), {
    run: async (_scope, _name, { x }) => ++runs && { "velocity.x": x },
  });
  const tensors = { x: { rows: 4, channels: 1, cells: scope.buffer(16) } };
  const count = async (fusion, shares) => {
    runs = 0;
    for (const { timeShift, guidance } of [MODELS.sam3d.stage1, MODELS.sam3d.stage2]) {
      const together = guidedVelocities(counting, {
        network: "shape-flow",
        tensors,
        guidance,
        anchor: 0,
        conditions: new Map(),
      });
      const apart = async (state, t, sources, into) => {
        for (const source of sources) await together(state, t, [source], into);
      };
      const stage = {
        tensors,
        timeShift,
        velocities: shares ? together : apart,
        observed: async () => ({ grid: { size: [1, 1, 1] }, bits: scope.buffer(40) }),
        decode: async () => {},
      };
      await sample(scope, stage, {
        fusion,
        steps: 25,
        firstFusedStep: 0,
        fusedSteps: 15,
        noiseScale: 1,
        sources: range(10),
        random,
      });
    }
    return runs;
  };
  expect({
    multidiffusion: await count("multidiffusion", false),
    paper: await count("consensus", false),
    sharedMultidiffusion: await count("multidiffusion", true),
    ours: await count("consensus", true),
  }).toEqual({ multidiffusion: 820, paper: 604, sharedMultidiffusion: 532, ours: 352 });
});

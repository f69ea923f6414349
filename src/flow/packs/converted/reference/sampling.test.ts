import { expect, test } from "vitest";
import { Random } from "../../../../geometry/random.ts";
import { mat4, toRows, transformPoints } from "../../../../geometry/transform.ts";
import { gpu, scope } from "../../../../testing/gpu.ts";
import {
  conditionOf,
  expectGaussians,
  expectNear,
  floatsIn,
  networks,
  poseOf,
  skipWithoutReference,
  viewIn,
} from "../../../../testing/reference-pack.ts";
import { everyRow, readVectors } from "../../../../testing/reference-vectors.ts";
import { sample } from "../../../sample.ts";
import { detailTables, latentOf } from "../detail-stage.ts";
import { Generation } from "../generation.ts";
import { guidedVelocities } from "../guided-flow.ts";
import { MODELS } from "../models.ts";
import { shapeStage } from "../shape-stage.ts";
import { Voxels } from "../voxels.ts";

skipWithoutReference();

/** Runs the product's sampler from the given noise, and checks its times and which steps it guided. */
async function sampleFrom(stage, noise, vectors, run) {
  const states = [];
  const [times, guided] = [[], []];
  const velocities = (state, t, ...rest) => {
    if (t === 0) for (const [name, values] of Object.entries(noise)) gpu.write(state[name], values);
    return stage.velocities(state, t, ...rest);
  };
  const onStep = async ({ state, t, passes }) => {
    states.push({ x: await floatsIn(state.x), pose: state.pose && (await floatsIn(state.pose, 13)) });
    times.push(t * 1000);
    guided.push(passes - 1);
  };
  const options = {
    fusion: "anchor-only",
    steps: vectors[`${run}.t`].length,
    noiseScale: 1,
    sources: [0],
    random: new Random(0),
    onStep,
  };
  const result = await sample(scope, { ...stage, velocities }, options);
  expectNear(`${run}.t`, times, vectors[`${run}.t`], 1e-3);
  expect(guided).toEqual([...vectors[`${run}.guided`]]);
  return { result, states, last: states.at(-1) };
}

/** Stage 1 as the pack sets it up, with the reference's picture in place of a frame. */
async function stageOne(distilledSteps) {
  const subject = { stack: { cameras: [{ worldFromCamera: mat4.identity() }] } };
  const generation = new Generation(scope, networks, subject, {
    anchor: 0,
    helpers: [],
    distilledSteps,
    gaussians: true,
  });
  const view = viewIn(await readVectors("preprocess"));
  return shapeStage(Object.assign(generation, { view: async () => view, observed: () => scope.buffer(512) }));
}
const noiseOf = (vectors) => ({ x: vectors["noise.shape"], pose: poseOf(vectors, "noise") });

test.each([["short"], ["distilled", 4]])("stage1-sampling: %s", async (run, distilledSteps) => {
  const vectors = await readVectors("stage1-sampling");
  const stage = { ...(await stageOne(distilledSteps)), decode: async () => {} };
  const { last } = await sampleFrom(stage, noiseOf(vectors), vectors, run);
  expectNear("shape", everyRow(last.x, 8, 7), vectors[`${run}.shape.s7`], 5e-4);
  expectNear("pose", last.pose, poseOf(vectors, run), 5e-4);
});

test.each(["full", "short"])("stage2-sampling: %s", async (run) => {
  const vectors = await readVectors("stage2-sampling");
  const tensors = { x: { rows: 373, channels: 8 } };
  const velocities = guidedVelocities(networks, {
    ...MODELS.sam3d.stage2,
    network: "detail-flow",
    tensors,
    anchor: 0,
    conditions: new Map([[0, await conditionOf(2)]]),
    constants: detailTables(networks, new Voxels(64, vectors.coords)),
  });
  const stage = {
    ...MODELS.sam3d.stage2,
    tensors,
    velocities,
    observed: async () => scope.buffer(4),
    decode: async () => {},
  };
  const { states, last } = await sampleFrom(stage, { x: vectors.noise }, vectors, run);
  expectNear("state", last.x, vectors[`${run}.state`], 5e-4);
  expectNear("latent", latentOf(last.x, MODELS.sam3d), vectors[`${run}.latent`], 5e-4);
  if (run === "full")
    expectNear(
      "steps",
      states.flatMap(({ x }) => everyRow(x, 8, 23)),
      vectors["full.steps.s23"],
      5e-4,
    );
});

test("end-to-end, and stage1-sampling: full", async () => {
  const [first, second, vectors] = await Promise.all(
    ["stage1-sampling", "stage2-sampling", "end-to-end"].map(readVectors),
  );
  const one = await sampleFrom(await stageOne(), noiseOf(first), first, "full");
  expectNear("full.shape", one.last.x, first["full.shape"], 5e-4);
  expectNear(
    "full.steps.shape",
    one.states.flatMap(({ x }) => everyRow(x, 8, 127)),
    first["full.steps.shape.s127"],
    5e-4,
  );
  expectNear(
    "full.steps.pose",
    one.states.flatMap(({ pose }) => [...pose]),
    first["full.steps.pose"],
    5e-4,
  );

  const two = await sampleFrom(one.result, { x: vectors.stage2_noise }, second, "full");
  const { worldFromObject, gaussians } = two.result;
  const pose = mat4.multiply(worldFromObject, gaussians.objectFromOwn);
  expectNear("latent", latentOf(two.last.x, MODELS.sam3d), vectors.latent, 1e-3);
  expectNear("object_to_camera_opencv", toRows(pose).flat(), vectors.object_to_camera_opencv, 1e-3);
  expectGaussians(gaussians.packed, vectors, 23, 1e-3, 1e-3);
  const centres = Float32Array.from(everyRow(gaussians.packed, 16, 23, [0, 1, 2]));
  expectNear("centre_opencv", transformPoints(centres, pose), vectors["centre_opencv.s23"], 1e-3);
});

import { join } from "node:path";
import { cross, range } from "d3-array";
import { beforeEach, expect, test } from "vitest";
import { nodeRuntime } from "../../../cli/node-runtime.ts";
import { Random } from "../../../geometry/random.ts";
import { mat4, toRows, transformPoints } from "../../../geometry/transform.ts";
import { SH_DC } from "../../../io/harmonics.ts";
import { convertInMemory } from "../../../testing/converted-packs.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { shapesOf } from "../../../testing/random-checkpoints.ts";
import {
  everyRow,
  HAS_REFERENCE,
  largestDifference,
  NO_REFERENCE,
  REFERENCE,
  readReferenceJson,
  readVectors,
} from "../../../testing/reference-vectors.ts";
import { marchingCubes } from "../../../volume/marching-cubes.ts";
import { sample } from "../../sample.ts";
import { openNetworks } from "../load-pack.ts";
import { cellField } from "./cell-field.ts";
import { collected, decodeCells, subdivide } from "./decode-cells.ts";
import { decodeGaussians } from "./decode-gaussians.ts";
import { decodeOccupancy, occupancyInputs } from "./decode-occupancy.ts";
import { decodeTrunk } from "./decode-trunk.ts";
import { detailTables, latentOf } from "./detail-stage.ts";
import { Generation, pictureTensors } from "./generation.ts";
import { guidedVelocities, noCondition, timeWaves } from "./guided-flow.ts";
import { MODELS } from "./models.ts";
import { cropOf, sam3dPictures } from "./pictures.ts";
import { cameraFromCube } from "./placement.ts";
import { withinLimit, withoutInterior } from "./prune-voxels.ts";
import { UNREAD } from "./recipes.ts";
import { shapeStage } from "./shape-stage.ts";
import { POSE_TOKENS, RELEASE_SIZES } from "./sizes.ts";
import { pointScalingOf } from "./view.ts";
import { Voxels } from "./voxels.ts";

// Every vector that upstream's own code gave, within the tolerances that come with them.

async function openReference() {
  const { reduced: sizes } = await readReferenceJson("config.json");
  const options = { sizes, precision: "fp32", keepsLabels: true };
  const { manifest, readFile } = await convertInMemory(join(REFERENCE, "checkpoints"), options);
  return openNetworks(manifest, readFile, await nodeRuntime(gpu));
}
const networks = HAS_REFERENCE ? await openReference() : console.warn(`Skipped: ${NO_REFERENCE}.`);
const sizes = networks?.manifest.sizes;
beforeEach(({ skip }) => skip(!HAS_REFERENCE, NO_REFERENCE));

function expectNear(name, actual, expected, tolerance) {
  const difference = largestDifference(actual, expected);
  if (process.env.SHOW_DIFFERENCES) console.log(`${name}: ${difference.toExponential(1)} of ${tolerance}`);
  expect.soft(difference, name).toBeLessThanOrEqual(tolerance);
}

const floatsIn = async (buffer, count) => new Float32Array(await gpu.read(buffer, count && count * 4));
const matrix = (values, width) => networks.tensor(values, values.length / width, width);
const poseOf = (vectors, prefix) =>
  Float32Array.from(Object.keys(POSE_TOKENS).flatMap((name) => [...vectors[`${prefix}.${name}`]]));
const conditionOf = async (stage) =>
  matrix((await readVectors(`condition${stage}`)).tokens, sizes.conditionWidth);

function viewIn({
  "in.rgb": rgb,
  "in.mask": mask,
  "in.points_opencv": points = new Float32Array(rgb.length),
}) {
  const [height, width] = mask.shape;
  const buffer = scope.upload(
    Uint8Array.from({ length: mask.length * 4 }, (_, i) => rgb[(i >> 2) * 3 + (i & 3)]),
  );
  const flipped = points.map((value, i) => (i % 3 < 2 ? -value : value));
  return { width, height, mask, points: flipped, photo: { buffer, first: 0, scale: 1 } };
}

/** By upstream's names: some pixels of a picture, channel after channel. */
async function picturesOf(view) {
  const buffers = sam3dPictures(scope, view, pointScalingOf(view));
  const reader = async (name, channels) => {
    const values = await floatsIn(buffers[name]);
    const at = (i, k) => (name.startsWith("points") && !values[i * 4 + 3] ? Number.NaN : values[i * 4 + k]);
    return (ys, xs) => channels.flatMap((k) => cross(ys, xs, (y, x) => at(y * 518 + x, k)));
  };
  return {
    image: await reader("picture.crop", [0, 1, 2]),
    mask: await reader("picture.crop", [3]),
    pointmap: await reader("points.crop", [0, 1, 2]),
    rgb_image: await reader("picture.full", [0, 1, 2]),
    rgb_image_mask: await reader("picture.full", [3]),
    rgb_pointmap: await reader("points.full", [0, 1, 2]),
  };
}
const ALL = range(518);
const toleranceOf = (picture) => (picture.endsWith("mask") ? 0 : picture.endsWith("image") ? 1e-4 : 1e-5);

test("the graphs ask for exactly the release's tensors", async () => {
  const { "slat_decoder_gs_4.ckpt": _optional, ...release } = await readReferenceJson("release-tensors.json");
  const asked = shapesOf("sam3d", RELEASE_SIZES);
  expect(release).toMatchObject(asked);
  const unread = Object.entries(release).flatMap(([file, own]) =>
    Object.keys(own).filter((name) => !asked[file][name]),
  );
  expect(unread.filter((name) => !UNREAD.test(name))).toEqual([]);
  expect(unread).toHaveLength(8);
});

test("preprocess", async () => {
  const vectors = await readVectors("preprocess");
  const view = viewIn(vectors);
  const { shift, scale } = pointScalingOf(view);
  expect(cropOf(view, Math.trunc)).toEqual([...vectors.crop_box]);
  expectNear("scaling", [...shift, scale], [...vectors.pointmap_shift, vectors.pointmap_scale[0]], 1e-5);
  for (const [name, pixels] of Object.entries(await picturesOf(view))) {
    const samples = { s7: [range(0, 518, 7), range(0, 518, 7)], row259: [[259], ALL], col259: [ALL, [259]] };
    for (const [part, where] of Object.entries(samples))
      expectNear(`${name}.${part}`, pixels(...where), vectors[`${name}.${part}`], toleranceOf(name));
  }
});

test("preprocess-shrink", async () => {
  const vectors = await readVectors("preprocess-shrink");
  expect(cropOf(viewIn(vectors), Math.trunc)).toEqual([...vectors.crop_box]);
  const { pointmap: _crop, rgb_pointmap: _full, ...pictures } = await picturesOf(viewIn(vectors));
  for (const [name, pixels] of Object.entries(pictures))
    expectNear(
      name,
      pixels(range(240, 280, name.endsWith("mask") ? 1 : 3), ALL),
      vectors[`${name}.band`],
      toleranceOf(name),
    );
});

test("preprocess-nearest", async () => {
  const { sizes: sides, index } = await readVectors("preprocess-nearest");
  for (const [k, width] of sides.entries()) {
    const points = Float32Array.from({ length: width * 3 * 20 }, (_, i) => Math.floor(i / 3) % width);
    const photo = { buffer: scope.buffer(width * 80), first: 0, scale: 1 };
    const view = { width, height: 20, points, photo, mask: new Uint8Array(width * 20).fill(1, 0, 3) };
    const drawn = await floatsIn(sam3dPictures(scope, view, { shift: [0, 0, 0], scale: 1 })["points.full"]);
    expectNear(
      `side ${width}`,
      ALL.map((x) => drawn[(259 * 518 + x) * 4]),
      index.subarray(k * 518, (k + 1) * 518),
      0,
    );
  }
});

test.each([
  ["condition1", "shape-condition"],
  ["condition2", "detail-condition"],
])("%s", async (file, network) => {
  const view = viewIn(await readVectors("preprocess"));
  const { tokens, ...inner } = await readVectors(file);
  const labelOf = (name) => name.replace(".s23", "").replace("points", "point_tokens");
  const inputs = await pictureTensors(networks, sam3dPictures(scope, view, pointScalingOf(view)));
  const outputs = await networks.run(scope, network, inputs, [
    "condition",
    ...Object.keys(inner).map(labelOf),
  ]);
  expectNear("tokens", outputs.condition.data, tokens, 1e-4);
  for (const [name, expected] of Object.entries(inner))
    expectNear(name, everyRow(outputs[labelOf(name)].data, expected.shape[2], 23), expected, 1e-4);
});

test("stage1-velocity", async () => {
  const vectors = await readVectors("stage1-velocity");
  const state = {
    x: matrix(vectors["x.shape"], 8),
    pose: matrix(poseOf(vectors, "x"), 13),
    time: timeWaves(networks, vectors.t[0] / 1000),
  };
  const condition = await conditionOf(1);
  const wanted = ["velocity.x", "velocity.pose", "time_embedding", "block0.shape", "block0.pose"];
  for (const [name, tokens, stride, step] of [
    ["cond", condition, 0, 1],
    ["uncond", noCondition(networks), 0, 1],
    ["shortcut", condition, 0.25, 7],
  ]) {
    const got = await networks.run(
      scope,
      "shape-flow",
      { ...state, condition: tokens, stride: timeWaves(networks, stride) },
      wanted,
    );
    expectNear(
      `${name}.shape`,
      everyRow(got["velocity.x"].data, 8, step),
      vectors[`${name}.shape`] ?? vectors[`${name}.shape.s7`],
      1e-4,
    );
    expectNear(`${name}.pose`, got["velocity.pose"].data, poseOf(vectors, name), 1e-4);
    if (name !== "cond") continue;
    expectNear("time_embedding", got.time_embedding.data, vectors.time_embedding, 1e-4);
    expectNear("block0.shape", everyRow(got["block0.shape"].data, 32, 23), vectors["block0.shape.s23"], 1e-4);
    expectNear("block0.pose", got["block0.pose"].data, vectors["block0.pose"], 1e-4);
  }
});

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

test("pose", async () => {
  const vectors = await readVectors("pose");
  for (const row of range(6)) {
    const own = (name) => [
      ...vectors[name].subarray((row * vectors[name].length) / 6, ((row + 1) * vectors[name].length) / 6),
    ];
    const tokens = Object.keys(POSE_TOKENS).flatMap((name) => own(`in.${name}`));
    const pose = cameraFromCube(tokens, {
      shift: own("in.pointmap_shift"),
      scale: own("in.pointmap_scale")[0],
    });
    expectNear(
      `pose ${row}`,
      toRows(mat4.uniformScale(pose, own("in.downsample_factor")[0])).flat(),
      own("object_to_camera_opencv"),
      1e-5,
    );
  }
});

test("occupancy", async () => {
  const vectors = await readVectors("occupancy");
  const latent = Float32Array.from(vectors.latent, (_, i) => vectors.latent[(i % 8) * 4096 + (i >> 3)]);
  const { inputs, grids } = occupancyInputs(networks, latent);
  const outputs = await networks.run(scope, "occupancy-decoder", inputs, [
    "middle_block",
    "upsampled0",
    "logits",
  ]);
  for (const [level, [label, name, step]] of [
    ["middle_block", "middle_block.s3", 3],
    ["upsampled0", "blocks2.s5", 5],
    ["logits", "logits.s3", 3],
  ].entries()) {
    const [{ side, rows }, { data, dims }] = [grids[level], outputs[label]];
    const along = range(0, side, step);
    const sampled = cross(
      range(dims[1]),
      along,
      along,
      along,
      (k, x, y, z) => data[rows[(x * side + y) * side + z] * dims[1] + k],
    );
    expectNear(name, sampled, vectors[name], 1e-4);
  }
  const occupied = await decodeOccupancy(networks, latent);
  expectNear("coords", occupied.coords, vectors.coords, 0);
  expectNear(
    "logits_at_coords",
    Array.from(occupied.cells(), (cell) => outputs.logits.data[grids[2].rows[cell]]),
    vectors.logits_at_coords,
    1e-4,
  );
});

test.each(["solid", "large", "even"])("pruning: %s", async (name) => {
  const vectors = await readVectors("pruning");
  const cellsIn = (part) =>
    range(64 ** 3).filter((cell) => (vectors[`${name}.${part}`][cell >> 3] >> (cell & 7)) & 1);
  const pruned = withoutInterior(Voxels.ofCells(64, cellsIn("occupied")));
  const { voxels, factor } = withinLimit(pruned);
  expectNear("pruned", pruned.cells(), cellsIn("pruned"), 0);
  expectNear("final", voxels.cells(), cellsIn("final"), 0);
  expect(factor).toBe(vectors[`${name}.downsample_factor`][0]);
});

test("stage2-velocity", async () => {
  const { x, t, coords, pooled_coords, cond, uncond, ...inner } = await readVectors("stage2-velocity");
  const inputs = {
    ...detailTables(networks, new Voxels(64, coords)),
    x: matrix(x, 8),
    time: timeWaves(networks, t[0] / 1000),
  };
  expectNear("pooled_coords", inputs["pooled.coords"].data, pooled_coords, 0);
  const expected = { ...inner, "velocity.x": cond };
  const outputs = await networks.run(
    scope,
    "detail-flow",
    { ...inputs, condition: await conditionOf(2) },
    Object.keys(expected),
  );
  for (const name of Object.keys(expected)) expectNear(name, outputs[name].data, expected[name], 1e-4);
  expectNear(
    "uncond",
    await networks.read("detail-flow", { ...inputs, condition: noCondition(networks) }, "velocity.x"),
    uncond,
    1e-4,
  );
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

function expectGaussians(packed, vectors, step, tolerance, colourTolerance) {
  const fields = { centre: [0, 1, 2], opacity: [3], rotation: [7, 4, 5, 6], scale: [8, 9, 10] };
  for (const [name, columns] of Object.entries(fields))
    expectNear(name, everyRow(packed, 16, step, columns), vectors[`${name}.s${step}`], tolerance);
  const harmonics = everyRow(packed, 16, step, [12, 13, 14]).map((colour) => (colour - 0.5) / SH_DC);
  expectNear("sh_dc", harmonics, vectors[`sh_dc.s${step}`], colourTolerance);
}

test("gaussians", async () => {
  const vectors = await readVectors("gaussians");
  const given = [new Voxels(64, vectors.coords), vectors.latent];
  const { values } = await decodeTrunk(networks, "gaussian-decoder", ...given, {
    ...sizes.gaussians,
    blocks: 1,
  });
  expectNear("block0", values, vectors.block0, 1e-4);
  expectNear("raw", await decodeGaussians(networks, ...given, "raw"), vectors.raw, 1e-4);
  expectGaussians(await decodeGaussians(networks, ...given), vectors, 3, 1e-5, 1e-4);
});

const rawCells = async (voxels, latent) =>
  (await collected(voxels.count * 64, 101, (keep) => decodeCells(networks, voxels, latent, keep))).values;

test("mesh-head", async () => {
  const vectors = await readVectors("mesh-head");
  const voxels = new Voxels(64, vectors.coords);
  const trunk = await decodeTrunk(networks, "mesh-decoder", voxels, vectors.latent);
  expectNear("trunk", everyRow(trunk.values, 256, 7), vectors["trunk.s7"], 1e-4);
  const finer = await collected(373 * 8, 64, (keep) =>
    subdivide(networks, 0, voxels.subdivided(), trunk, keep),
  );
  expectNear("upsample0", everyRow(finer.values, 64, 23), vectors["upsample0.s23"], 1e-4);
  expectNear("cells", everyRow(voxels.subdivided().subdivided().coords, 3, 23), vectors["cells.s23"], 0);
  expectNear("raw", everyRow(await rawCells(voxels, vectors.latent), 101, 23), vectors["raw.s23"], 1e-4);
});

test("mesh-small, whose FlexiCubes mesh lies within a cell of our marching cubes", async () => {
  const vectors = await readVectors("mesh-small");
  const voxels = new Voxels(64, vectors.coords);
  expectNear("raw", await rawCells(voxels, vectors.latent), vectors.raw, 1e-4);
  const { field } = await cellField(scope, voxels, mat4.identity(), (keep) =>
    decodeCells(networks, voxels, vectors.latent, keep),
  );
  const mesh = await marchingCubes(scope, field.grid, field.distances);
  const triples = (values, width) => range(0, values.length, width).map((i) => values.subarray(i, i + 3));
  const [ours, theirs] = [triples(await floatsIn(mesh.vertices), 4), triples(vectors.vertices, 3)];
  const meanCells = (from, to) =>
    from.reduce(
      (sum, a) => sum + Math.min(...to.map((b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]))) * 256,
      0,
    ) / from.length;
  expectNear("vertex to vertex, in cells", [meanCells(ours, theirs), meanCells(theirs, ours)], [0, 0], 0.7);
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

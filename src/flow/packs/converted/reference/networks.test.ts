import { range } from "d3-array";
import { expect, test } from "vitest";
import { mat4, toRows } from "../../../../geometry/transform.ts";
import { scope } from "../../../../testing/gpu.ts";
import { shapesOf } from "../../../../testing/random-checkpoints.ts";
import {
  conditionOf,
  expectNear,
  matrix,
  networks,
  poseOf,
  skipWithoutReference,
} from "../../../../testing/reference-pack.ts";
import { everyRow, readReferenceJson, readVectors } from "../../../../testing/reference-vectors.ts";
import { detailTables } from "../detail-stage.ts";
import { noCondition, timeWaves } from "../guided-flow.ts";
import { cameraFromCube } from "../placement.ts";
import { UNREAD } from "../recipes.ts";
import { POSE_TOKENS, RELEASE_SIZES } from "../sizes.ts";
import { Voxels } from "../voxels.ts";

skipWithoutReference();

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

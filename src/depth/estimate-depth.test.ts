import { median } from "d3-array";
import { expect, test } from "vitest";
import { withPositionTimes } from "../capture/check/scale-capture.ts";
import { flipCameraAxes } from "../capture/formats/poses.ts";
import { nodeRuntime } from "../cli/node-runtime.ts";
import { lensWithFieldOfView, unproject } from "../geometry/camera.ts";
import { fromRows, mat4, toRows } from "../geometry/transform.ts";
import { importCapture } from "../pipeline/import-capture.ts";
import { openFiles } from "../testing/capture-files.ts";
import { picturesOf, redAsInverseDepth } from "../testing/depth-networks.ts";
import { captureOf, furnishedImages, withManifest } from "../testing/furnished-capture.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { onnxModel } from "../testing/onnx-model.ts";
import { loadDepthNetwork, networkAmong } from "./depth-network.ts";

const runtime = await nodeRuntime(gpu);
const openGpu = async () => gpu;
const openNetwork = () => loadDepthNetwork(runtime, "Red", redAsInverseDepth());
const images = await furnishedImages(scope, 8, 70);
const pictures = await picturesOf(images);

async function expectDepth({ frames }, { scale = 1, within = 0.015 } = {}) {
  expect(frames).toHaveLength(8);
  for (const i of [1, 4, 6]) {
    const { depth } = await frames[i].load(Infinity);
    const errors = [...depth].flatMap((z, k) => (z ? [Math.abs(z / scale / images[i].depth[k] - 1)] : []));
    expect(errors.length).toBeGreaterThan(0.8 * depth.length);
    expect(median(errors)).toBeLessThan(within);
  }
}
const withPoses = (change) =>
  withManifest(pictures, ({ frames }) => {
    for (const frame of frames) frame.transform_matrix = toRows(change(fromRows(frame.transform_matrix)));
  });

test("a bent guess of any scale becomes the room's depth, marked as estimated", async () => {
  const capture = await importCapture(await openFiles(pictures), { openGpu, openNetwork });
  await expectDepth(capture);
  expect(capture).toMatchObject({ depthEstimatedBy: "Red", summary: { estimatedBy: "Red", poseScale: 1 } });
  expect(capture.notes).toEqual([expect.stringMatching(/estimated by Red.*only if the poses are in metres/)]);
  const [small, stored] = [await capture.frames[1].load(50 * 50), await capture.frames[1].stored()];
  expect(small.depth.length).toBeLessThanOrEqual(2500);
  expect(median(small.depth.filter(Boolean))).toBeCloseTo(median(stored.depth.values.filter(Boolean)), 1);
});

test("poses in other axes and of no known scale are put right as far as pictures tell", async () => {
  const files = withPoses((pose) => withPositionTimes(flipCameraAxes(pose), 40));
  const capture = await importCapture(await openFiles(files), { openGpu, openNetwork });
  expect(capture.summary).toMatchObject({ poses: "c2w-opencv", typicalDepth: expect.closeTo(2) });
  expect(capture.notes.join()).toMatch(/read as c2w-opencv.*size is not known/);
  await expectDepth(capture, { scale: 40 * capture.summary.poseScale });
});

test("a network that knows sizes brings the poses to metres", async () => {
  let frame = 0;
  const predict = async (lens) => ({ ...lens, kind: "metres", values: images[frame++].depth });
  const files = withPoses((pose) => withPositionTimes(pose, 3));
  const capture = await importCapture(await openFiles(files), {
    openGpu,
    openNetwork: async () => ({ name: "True", predict, release() {} }),
  });
  expect(capture.summary.poseScale).toBeCloseTo(1 / 3, 2);
  await expectDepth(capture);
});

test("such a network also serves a picture that matches no other", async () => {
  let frame = 0;
  const predict = async (lens) => ({ ...lens, kind: "metres", values: images[frame++].depth });
  const capture = await openFiles(pictures);
  capture.frames[0].worldFromCamera = mat4.translate(capture.frames[0].worldFromCamera, [9, 0, 0]);
  const { frames } = await importCapture(capture, {
    openGpu,
    openNetwork: async () => ({ name: "True", predict, release() {} }),
  });
  expect(median((await frames[0].load(Infinity)).depth) / median(images[0].depth)).toBeCloseTo(1, 1);
});

test("where nothing has texture, sparse points fit a data set's own guesses, though some are hidden", async () => {
  const blank = captureOf(
    images.map((image) => ({ ...image, color: image.color.map(() => 255), depth: image.depth.map(() => 0) })),
  );
  const cloud = Float32Array.from(
    images.flatMap(({ camera, depth }) =>
      [...depth.keys()]
        .filter((i) => i % 211 === 0)
        .flatMap((i) => unproject(camera, (i % 200) + 0.5, Math.floor(i / 200) + 0.5, depth[i])),
    ),
  );
  const withGuesses = blank.frames.map((frame, i) => ({
    ...frame,
    relativeDepth: async () => ({
      width: 200,
      height: 150,
      values: images[i].depth.map((z) => z / (3 + i) - 0.1),
    }),
  }));
  const frames = withGuesses.map((frame) => ({ ...frame, sparsePoints: async () => cloud }));
  await expectDepth(await importCapture({ ...blank, lacksDepth: true, frames }, { openGpu }));
  await expect(
    importCapture({ ...blank, lacksDepth: true, frames: withGuesses }, { openGpu }),
  ).rejects.toThrow(/match nowhere/);
});

test("nothing is loaded unless the user chose a model, and a camera that never moved is an error", async () => {
  await expect(importCapture(await openFiles(pictures), {})).rejects.toMatchObject({
    name: "MissingDepthError",
  });
  const still = await openFiles(withPoses(() => mat4.identity()));
  await expect(importCapture(still, { openGpu, openNetwork })).rejects.toThrow(/camera must move/);
});

test("MoGe's points get their shift from the lens, and their scale", async () => {
  // Its points are the picture's red, green and blue, and its scale is their greatest, which is 1.
  const [bytes] = onnxModel({
    nodes: [
      ["Transpose", ["image"], "rgb", { perm: [0, 2, 3, 1] }],
      ["ReduceMax", ["image"], "one", { keepdims: 0 }],
      ["Add", ["rgb", "rgb"], "doubled"],
      ["Sub", ["doubled", "one"], "points"],
      ["ReduceMax", ["image"], "mask", { axes: [1], keepdims: 0 }],
      ["Add", ["one", "one"], "scale"],
    ],
    inputs: ["image", "num_tokens"],
    integers: ["num_tokens"],
    outputs: ["points", "mask", "scale"],
  });
  // A wall 1.6 away, written as if at z = 1, with its first pixel masked.
  const photo = async (width, height) => {
    const { fx } = lensWithFieldOfView(width, height, 60);
    const byte = (pixel, side) => Math.round(((((pixel + 0.5 - side / 2) / fx) * 1.6 + 1) / 2) * 255);
    const rgba = new Uint8Array(width * height * 4);
    for (let i = 1; i < width * height; i++)
      rgba.set([byte(i % width, width), byte(Math.floor(i / width), height), 255], i * 4);
    return rgba;
  };
  const network = await loadDepthNetwork(runtime, "MoGe", bytes);
  const { kind, values } = await network.predict(lensWithFieldOfView(300, 300, 60), photo);
  expect([kind, values[0], values[1000]]).toEqual(["metres", Number.NaN, expect.closeTo(3.2, 2)]);
});

test("a file that is no depth model is named", async () => {
  const [other] = onnxModel({ nodes: [["Relu", ["x"], "y"]], inputs: ["x"], outputs: ["y"] });
  const among = async (path, bytes) =>
    networkAmong(runtime, "models", [{ path, open: async () => new Blob([bytes]) }]);
  await expect(among("a.onnx", other)).rejects.toThrow(/a.onnx cannot be used as a depth model.*takes x/);
  await expect(among("a.onnx", "version https://git-lfs")).rejects.toThrow(/a.onnx cannot be used/);
  await expect(among("a.txt", "")).rejects.toThrow("models holds no .onnx file");
});

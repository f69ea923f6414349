import fc from "fast-check";
import { expect, test } from "vitest";
import { fromRows, mat4, toRows } from "../../geometry/transform.ts";
import { nativeFiles, openFiles } from "../../testing/capture-files.ts";
import { captureOf, filesOf, furnishedImages, withManifest } from "../../testing/furnished-capture.ts";
import { scope } from "../../testing/gpu.ts";
import { flipCameraAxes } from "../formats/poses.ts";
import { loadFrames } from "../load-frames.ts";
import { blameScale } from "./blame-scale.ts";
import { checkCapture, withoutStrayFrames } from "./check-capture.ts";
import { chooseSample } from "./choose-sample.ts";
import { findReading } from "./find-reading.ts";
import { findStrayFrames } from "./find-stray-frames.ts";
import { withPositionTimes } from "./scale-capture.ts";
import { thumbnailOf } from "./thumbnail.ts";

const images = await furnishedImages(scope, 8);
const files = await filesOf(images);

const withPoses = (change, some = files) =>
  withManifest(some, ({ frames }) => {
    const poses = frames.map((frame) => fromRows(frame.transform_matrix));
    for (const [i, frame] of frames.entries()) frame.transform_matrix = toRows(change(poses[i], i, poses));
  });
const withDepth = (change) =>
  filesOf(
    images.map((image) => ({ ...image, depth: image.depth.map((z, i) => change(z, i, image.camera)) })),
  );
const checked = async (some, options) => checkCapture(await openFiles(await some, "room", options));
const alongRay = (z, i, { width, fx, fy, cx, cy }) =>
  z * Math.hypot(((i % width) + 0.5 - cx) / fx, (Math.floor(i / width) + 0.5 - cy) / fy, 1);

async function expectTheRoom({ frames }, metres = 0.001) {
  for (const i of [0, frames.length - 1]) {
    const { camera, depth } = await frames[i].load(Infinity);
    const worst = (got, wanted) =>
      got.reduce((most, value, k) => Math.max(most, Math.abs(value - wanted[k])), 0);
    expect(worst(camera.worldFromCamera, images[i].camera.worldFromCamera)).toBeLessThan(metres);
    expect(worst(depth, images[i].depth)).toBeLessThan(0.001);
  }
}

test("a sound capture is left as it is, and summed up", async () => {
  const capture = await checked(files);
  expect(capture.notes).toEqual([]);
  expect(capture.summary).toMatchObject({
    frames: 8,
    colorSize: [200, 150],
    poses: "c2w-opengl",
    depthUnitsPerMetre: 1000,
    poseScale: 1,
    warnings: [],
  });
  expect(capture.summary.agreement).toBeGreaterThan(0.95);
  await expectTheRoom(capture);
});

test.each([
  ["OpenCV axes", () => withPoses(flipCameraAxes), /as c2w-opencv, not c2w-opengl/],
  ["inverted poses", () => withPoses((pose) => mat4.inverse(pose)), /as w2c-opengl/],
  ["both", () => withPoses((pose) => mat4.inverse(flipCameraAxes(pose))), /as w2c-opencv/],
  [
    "only two frames, flipped",
    async () => withPoses(flipCameraAxes, await filesOf(images.slice(0, 2))),
    /as c2w-opencv/,
  ],
  ["TUM's depth", () => withDepth((z) => z * 5), /5000 units a metre, not 1000/],
  [
    "Replica's depth, flipped",
    async () => withPoses(flipCameraAxes, await withDepth((z) => z * 6.5535)),
    /opencv.*6553.5 units/,
  ],
  ["poses in millimetres", () => withPoses((pose) => withPositionTimes(pose, 1000)), /multiplied by 0.001/],
  ["ray lengths", () => withDepth(alongRay), /distance from the camera/],
])("%s: it is read rightly, with a note", async (_, make, note) => {
  const capture = await checked(make());
  expect(capture.notes).toEqual([expect.stringMatching(note)]);
  expect(capture.summary.warnings).toEqual([]);
  await expectTheRoom(capture);
});

test("poses of any scale are fitted to the depth", async () => {
  const capture = await checked(withPoses((pose) => withPositionTimes(pose, 2.9)));
  expect(capture.summary.poseScale * 2.9).toBeCloseTo(1, 2);
  await expectTheRoom(capture, 0.01);
});

test("what the user has set stands, with a warning that names the better reading", async () => {
  const flipped = await checked(files, { poses: "c2w-opencv" });
  expect(flipped.summary).toMatchObject({
    poses: "c2w-opencv",
    warnings: [expect.stringContaining("c2w-opengl")],
  });
  const deep = await checked(files, { depthUnitsPerMetre: 2000 });
  expect(deep.summary).toMatchObject({
    depthUnitsPerMetre: 2000,
    poseScale: 1,
    warnings: [expect.stringMatching(/depth scale of about (99\d|100\d)/)],
  });
});

test.each([
  [
    () => withManifest(files, (manifest) => Object.assign(manifest, { fl_x: 240, fl_y: 240 })),
    /focal length about 0.5\d/,
  ],
  [
    async () =>
      withPoses(
        (_, i, poses) => poses[Math.min(i + 1, 5)],
        await filesOf([0, 2, 1, 5, 3, 4].map((i) => images[i])),
      ),
    /takes the pose 1 before/,
  ],
  [() => withPoses((pose, i) => mat4.rotateX(pose, 0.2 * Math.sin(i * 2.4))), /poses may be rough/],
])("where no reading wins, nothing changes and the likely cause is named (%#)", async (make, cause) => {
  const { notes, summary } = await checked(make());
  expect([notes, summary.warnings]).toEqual([[], [expect.stringMatching(cause)]]);
});

test("many frames that share nothing get a warning", async () => {
  const capture = captureOf([...images, ...images]);
  for (const [i, frame] of capture.frames.entries()) frame.worldFromCamera = mat4.translation([i * 50, 0, 0]);
  expect((await checkCapture(capture)).summary.warnings).toEqual([expect.stringContaining("do not overlap")]);
});

test("one frame, or frames with nothing to compare, pass without a word", async () => {
  for (const some of [await filesOf(images.slice(0, 1)), nativeFiles(6)]) {
    const { notes, summary } = await withoutStrayFrames(await checked(some));
    expect([notes, summary.warnings, summary.agreement]).toEqual([[], [], undefined]);
  }
});

test("no handful of sound frames is corrected or left out, wherever the world's origin is", () => {
  const thumbnails = images.map(thumbnailOf);
  const handful = fc.shuffledSubarray([...images.keys()], { minLength: 2 });
  fc.assert(
    fc.property(handful, fc.integer({ min: 0, max: 100_000 }), (frames, metres) => {
      const poses = frames.map((i) =>
        mat4.multiply(mat4.translation([metres, 0, 0]), images[i].camera.worldFromCamera),
      );
      const some = frames.map((i) => thumbnails[i]);
      expect(
        findReading(some, poses, { poses: "c2w-opencv", depthIsRayLength: false }).winner,
      ).toBeUndefined();
      expect(findStrayFrames(some, [...frames.keys()], poses)).toEqual([]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("frames with wrong poses are left out and named, in a conversion and in a run", async () => {
  const faults = { 2: (pose) => mat4.rotateX(pose, 0.3), 9: (pose) => mat4.translate(pose, [40, 0, 0]) };
  const capture = captureOf(await furnishedImages(scope, 14));
  for (const [i, fault] of Object.entries(faults))
    capture.frames[i].worldFromCamera = fault(capture.frames[i].worldFromCamera);
  const kept = await withoutStrayFrames(await checkCapture(capture));
  expect([kept.frames.length, kept.summary.badPoses]).toEqual([12, ["2", "9"]]);
  expect(kept.notes).toEqual([expect.stringMatching(/2 frames .*pose.*: 2; 9/)]);
  const { indices, badPoses } = await loadFrames(scope, capture);
  expect([indices.length, badPoses]).toEqual([12, ["2", "9"]]);
});

test("of a slow, long sweep the sample takes frames that differ", () => {
  const sample = chooseSample(Array.from({ length: 2000 }, (_, i) => mat4.rotationY(i / 400)));
  expect(sample).toHaveLength(20);
  expect(Math.min(...sample.slice(1).map((index, i) => index - sample[i]))).toBeGreaterThan(50);
});

test("depth in metres that was read as millimetres is blamed on the depth, not on the poses", () => {
  const reading = { depthUnitsPerMetre: 1000, depthUnitsFrom: "assumed", metric: true };
  expect(blameScale(0.00101, 0.002, reading)).toEqual({ depthUnitsPerMetre: 1 });
  expect(blameScale(0.00101, 2, reading)).toEqual({ poseScale: 0.001 });
});

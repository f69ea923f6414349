import fc from "fast-check";
import { expect, test } from "vitest";
import { mat4, quat, toRows } from "../geometry/transform.ts";
import { greyPng, nativeFiles, openFiles } from "../testing/capture-files.ts";
import { writeNative } from "./write-native.ts";

const written = async (capture) => {
  const files = {};
  await writeNative(capture, async (path, bytes) => {
    files[path] = bytes;
  });
  return files;
};
const loadAll = ({ frames }) => Promise.all(frames.map((frame) => frame.load(Infinity)));

test("a converted capture loads as the original does, with the same colour files", async () => {
  const word = fc.integer({ min: 0, max: 65535 });
  const angle = fc.integer({ min: -3, max: 3 });
  const holds = fc.asyncProperty(
    fc.array(word, { minLength: 48, maxLength: 48 }),
    angle,
    angle,
    fc.boolean(),
    async (values, a, b, varied) => {
      const pose = mat4.setTranslation(mat4.fromQuat(quat.fromEuler(a + 0.1, b + 0.2, 0.3, "xyz")), [
        a + 0.5,
        100,
        -7,
      ]);
      const own = (i) => ({
        transform_matrix: toRows(pose),
        instance_file_path: "ids.png",
        ...(varied && i && { fl_x: 9, k1: 0.1, mask_path: "mask.png" }),
      });
      const files = {
        ...nativeFiles(2, { instance_names: { 300: "Café <chair>" } }, own),
        ...Object.fromEntries([0, 1].map((i) => [`images/${i}.png`, greyPng((x) => x * 9 + i, 8, 16, 12)])),
        "depth/0.png": greyPng((x, y) => values[y * 8 + x]),
        "ids.png": greyPng((x, y) => values[x * 6 + y]),
        "mask.png": greyPng((x) => x % 2, 8),
      };
      const original = await openFiles(files);
      const copy = await written(original);
      const reopened = await openFiles(copy);
      expect(await loadAll(reopened)).toEqual(await loadAll(original));
      expect(reopened.instanceNames).toEqual({ 300: "Café <chair>" });
      expect(copy["images/000001.png"]).toEqual(files["images/1.png"]);
      const manifest = JSON.parse(new TextDecoder().decode(copy["transforms.json"]));
      expect(varied ? manifest.frames[0] : manifest).toMatchObject({ w: 16, h: 12, fl_x: 20, cx: 8 });
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 10 });
});

test("frames that were never files are encoded", async () => {
  const capture = await openFiles(nativeFiles(2));
  const rendered = { ...capture, frames: capture.frames.map((frame) => ({ ...frame, stored: undefined })) };
  expect(await loadAll(await openFiles(await written(rendered)))).toEqual(await loadAll(capture));
});

test("checked masks and estimated depth stay marked as such", async () => {
  const marks = { masksAreFinal: true, depthEstimatedBy: "a model" };
  const files = {};
  await writeNative({ ...(await openFiles(nativeFiles(1))), ...marks }, async (path, bytes) => {
    files[path] = bytes;
  });
  expect(await openFiles(files)).toMatchObject(marks);
});

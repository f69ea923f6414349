import { expect, test } from "vitest";
import { greyPng, nativeFiles, openFiles, poseRows } from "../testing/capture-files.ts";
import { scope } from "../testing/gpu.ts";
import { loadFrames } from "./load-frames.ts";

test("every frame arrives in order, and a large one is shrunk", async () => {
  const capture = await openFiles({ ...nativeFiles(6), "depth/4.png": greyPng(5000, 16, 800, 600) });
  const progress = [];
  const { stack, indices, notes } = await loadFrames(scope, capture, { onProgress: (f) => progress.push(f) });
  expect([indices, notes, stack.maxSize]).toEqual([[0, 1, 2, 3, 4, 5], [], [640, 480]]);
  for (const i of indices) {
    const { camera, depth, color } = await stack.read(i);
    expect([camera.worldFromCamera[12], depth[0], color[0]]).toEqual([i, 1 + i, 10 + i]);
  }
  expect(progress).toEqual(progress.toSorted());
  expect(progress.at(-1)).toBe(1);
});

test("when not all fit, a camera that lingered does not crowd out the other views", async () => {
  const xs = [0, 0.01, 0.02, 0.03, 0.04, 0.05, 3, 6];
  const capture = await openFiles(nativeFiles(8, {}, (i) => ({ transform_matrix: poseRows(xs[i]) })));
  const { stack, indices, notes } = await loadFrames(scope, capture, { maxPixels: 3 * 48 + 5 });
  expect(indices).toEqual([0, 6, 7]);
  expect((await stack.read(1)).depth[0]).toBe(7);
  expect(notes[0]).toMatch(/3 of the 8 frames/);
});

test("of a great many small frames, a thousand are used", async () => {
  const capture = await openFiles(nativeFiles(1));
  const image = await capture.frames[0].load(Infinity);
  const frames = Array(1003).fill({ ...capture.frames[0], load: async () => image });
  const { indices, notes } = await loadFrames(scope, { ...capture, frames });
  expect([indices.length, notes]).toEqual([1000, [expect.stringMatching(/1000 of the 1003 frames/)]]);
});

test("a damaged frame, no depth at all, and a cancellation each stop it", async () => {
  const load = async (files, options) => loadFrames(scope, await openFiles(files), options);
  await expect(load({ ...nativeFiles(6), "depth/2.png": "", "depth/3.png": "" })).rejects.toThrow(
    /depth\/[23]\.png is empty/,
  );
  await expect(load({ ...nativeFiles(1), "depth/0.png": greyPng(0) })).rejects.toThrow(/no measured depth/);
  await expect(load(nativeFiles(2), { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
});

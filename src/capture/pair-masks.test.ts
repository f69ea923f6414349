import { expect, test } from "vitest";
import { writeNpy } from "../io/write-npy.ts";
import { greyPng, nativeFiles, openFiles, treeOf } from "../testing/capture-files.ts";

/** Frames 0, 1 and 2 with masks of the given names, which hold 1, 2 and so on. */
async function open(names, mask = (i) => greyPng(i + 1, 8)) {
  const masks = await treeOf(Object.fromEntries(names.map((name, i) => [name, mask(i)])), "masks");
  const capture = await openFiles(nativeFiles(3, { instance_names: { 1: "stale" } }), "room", { masks });
  const ids = await Promise.all(capture.frames.map(async (frame) => (await frame.load(Infinity)).ids?.[0]));
  return { ...capture, ids };
}

test.each([
  ["name", ["2.png", "0.png", "1.png"], [2, 3, 1], undefined],
  ["the image's whole name", ["0.png.png", "1.png.png", "2.png.png"], [1, 2, 3], undefined],
  [
    "number, among more",
    ["m_000.png", "m_001.png", "m_002.png", "m_003.png", "vis_m_001.png"],
    [1, 2, 3],
    undefined,
  ],
  ["number, for a few", ["a/mask_2.png"], [undefined, undefined, 1], /Only 1 of 3/],
  [
    "order, when they count from 1",
    ["1.png", "2.png", "3.png"],
    [1, 2, 3],
    /pair in order: 1\.png with images\/0\.png/,
  ],
])("masks pair by %s", async (_, names, expected, note) => {
  const { ids, notes, instanceNames } = await open(names);
  expect(ids).toEqual(expected);
  expect(notes).toEqual(note ? [expect.stringMatching(note)] : []);
  expect(instanceNames).toEqual({});
});

test("masks that cannot be paired, and a folder with none, are refused", async () => {
  await expect(open(["2.png", "3.png"])).rejects.toThrow(/2 masks for 3 frames/);
  await expect(open(["chair/0.png", "chair/1.png", "desk/0.png", "desk/1.png"])).rejects.toThrow(
    /one mask a frame/,
  );
  await expect(open(["0.jpg"])).rejects.toThrow(/masks holds no PNG/);
});

test("in a NumPy mask -1 is background, and an id must be a whole number", async () => {
  const npy = (value) => writeNpy(new Float32Array(48).fill(value), [1, 6, 8]);
  expect((await open(["0.npy", "1.npy", "2.npy"], (i) => npy([-1, 300, 7][i]))).ids).toEqual([0, 300, 7]);
  await expect(open(["0.npy"], () => npy(0.5))).rejects.toThrow(/0\.npy holds 0\.5/);
});

import fc from "fast-check";
import { encode } from "fast-png";
import sharp from "sharp";
import { expect, test } from "vitest";
import { unproject } from "../geometry/camera.ts";
import { greyPng, nativeFiles, openFiles } from "../testing/capture-files.ts";

const load = async (files, maxPixels = Infinity) => (await openFiles(files)).frames[0].load(maxPixels);
const withIds = (bytes) => ({
  ...nativeFiles(1, {}, () => ({ instance_file_path: "ids.png" })),
  "ids.png": bytes,
});

test("depth keeps all 16 bits, and 0 and 65535 are unknown", async () => {
  const values = [0, 1, 256, 257, 1000, 65534, 65535, 0];
  const { depth } = await load({ ...nativeFiles(1), "depth/0.png": greyPng((x) => values[x]) });
  expect([...depth.slice(0, 7)]).toEqual([0, 0.001, 0.256, 0.257, 1, 65.534, 0].map(Math.fround));
});

test("ids are a PNG's own numbers: 16-bit, palette indices, packed bits, or grey saved as RGB", async () => {
  const firstRow = async (bytes) => [...(await load(withIds(bytes))).ids.slice(0, 8)];
  const palette = [
    [0, 0, 0],
    [9, 9, 9],
    [9, 9, 9],
    [1, 2, 3],
  ];
  const size = { width: 8, height: 6 };
  const counting = [0, 1, 2, 3, 0, 1, 2, 3];
  expect(await firstRow(greyPng((x) => x * 300))).toEqual([0, 300, 600, 900, 1200, 1500, 1800, 2100]);
  expect(
    await firstRow(encode({ ...size, channels: 1, palette, data: new Uint8Array(48).map((_, i) => i % 4) })),
  ).toEqual(counting);
  expect(
    await firstRow(
      encode({ ...size, channels: 1, depth: 2, palette, data: new Uint8Array(12).fill(0b00011011) }),
    ),
  ).toEqual(counting);
  expect(
    await firstRow(encode({ ...size, channels: 3, data: new Uint8Array(144).map((_, i) => (i / 3) % 4) })),
  ).toEqual(counting);
  await expect(
    firstRow(encode({ ...size, channels: 3, data: new Uint8Array(144).map((_, i) => i) })),
  ).rejects.toThrow(/ids\.png is a colour picture/);
});

test("colour and ids of other sizes land on the depth's grid, and no id is invented", async () => {
  const files = {
    ...withIds(greyPng((x) => (x < 2 ? 2 : 8), 8, 4, 3)),
    "images/0.png": greyPng((x) => (x < 16 ? 0 : 200), 8, 32, 24),
  };
  const { camera, ids, color } = await load(files);
  expect(camera).toMatchObject({ width: 8, height: 6, fx: 10, fy: 11, cx: 4, cy: 3 });
  expect([...ids.slice(0, 8)]).toEqual([2, 2, 2, 2, 8, 8, 8, 8]);
  expect([...color.slice(0, 4), ...color.slice(28, 32)]).toEqual([0, 0, 0, 255, 200, 200, 200, 255]);
});

test("mask_path blanks depth and ids, and is not taken for instances", async () => {
  const mask = { "mask.png": greyPng((x) => (x ? 255 : 0), 8) };
  expect(
    (await openFiles({ ...nativeFiles(1, {}, () => ({ mask_path: "mask.png" })), ...mask })).hasMasks,
  ).toBe(false);
  const both = nativeFiles(1, {}, () => ({ mask_path: "mask.png", instance_file_path: "ids.png" }));
  const { depth, ids } = await load({ ...both, ...mask, "ids.png": greyPng(5) });
  expect([depth[0], depth[1], ids[0], ids[1]]).toEqual([0, 1, 0, 5]);
});

test.each([3, 6])("EXIF orientation %i is ignored", async (orientation) => {
  const jpeg = await sharp(greyPng((x) => (x < 32 ? 0 : 250), 8, 64, 48))
    .withMetadata({ orientation })
    .jpeg()
    .toBuffer();
  const { color } = await load({ ...nativeFiles(1), "images/0.png": jpeg });
  expect([0, 7, 40, 47].map((i) => color[i * 4] > 128)).toEqual([false, true, false, true]);
});

const LENS = { w: 64, h: 48, fl_x: 50, fl_y: 50, cx: 20, cy: 24 };
/** The plane z = 2 + x / 2, seen along the ray (x, y, 1). */
const millimetresAlong = (x) => Math.round(2000 / (1 - x / 2));
const slope = (top, depthAt) => ({
  ...nativeFiles(1, { ...LENS, ...top }),
  "images/0.png": greyPng(0, 8, 64, 48),
  "depth/0.png": greyPng(depthAt, 16, 64, 48),
});
const worstError = ({ camera, depth }) => {
  const errors = [...depth].flatMap((value, i) => {
    const [u, v] = [(i % camera.width) + 0.5, Math.floor(i / camera.width) + 0.5];
    if (Math.min(u, v, camera.width - u, camera.height - v) < camera.width / 8) return [];
    const [x, , z] = unproject(camera, u, v, value);
    return [Math.abs(-z - 2 - x / 2)];
  });
  return Math.max(...errors);
};

test("a plane stays where it is at any smaller size", async () => {
  const files = slope({}, (x) => millimetresAlong((x + 0.5 - 20) / 50));
  const holds = fc.asyncProperty(fc.integer({ min: 200, max: 4000 }), async (maxPixels) => {
    const image = await load(files, maxPixels);
    expect(image.depth.length).toBeLessThanOrEqual(maxPixels);
    expect(worstError(image)).toBeLessThan(0.001);
  });
  await fc.assert(holds, { seed: 1, numRuns: 15 });
});

test("a distorted lens is undistorted", async () => {
  const bent = (column, row) => {
    const seen = [(column + 0.5 - 20) / 50, (row + 0.5 - 24) / 50];
    let [x, y] = seen;
    for (let i = 0; i < 30; i++) {
      const r2 = x * x + y * y;
      [x, y] = [
        (seen[0] - 0.01 * (r2 + 2 * x * x)) / (1 + 0.1 * r2),
        (seen[1] - 0.02 * x * y) / (1 + 0.1 * r2),
      ];
    }
    return millimetresAlong(x);
  };
  expect(worstError(await load(slope({ k1: 0.1, p2: 0.01 }, bent)))).toBeLessThan(0.001);
  expect(worstError(await load(slope({}, bent)))).toBeGreaterThan(0.03);
});

import { expect, test } from "vitest";
import { greyPng, inFolder, nativeFiles, openFiles } from "../../testing/capture-files.ts";
import { testRoom } from "../../testing/room-files/test-room.ts";
import {
  colmapDense,
  colmapText,
  colmapWithSensorDepth,
  SPARSE_POINTS,
} from "../../testing/room-files/tools.ts";
import { writeNative } from "../write-native.ts";

const room = testRoom(8);
const sparse = (files) => Object.fromEntries(Object.entries(files).filter(([path]) => !/depth/.test(path)));
const text = sparse(colmapWithSensorDepth(room));

test.each([
  ["text", text],
  ["binary", sparse(colmapDense(room))],
])(
  "a sparse %s model has no depth and no scale, and each frame has the points that it saw",
  async (_, files) => {
    const capture = await openFiles(files);
    expect([capture.lacksDepth, capture.reading.metric]).toEqual([true, false]);
    for (const [i, frame] of capture.frames.entries())
      expect([...(await frame.sparsePoints())]).toEqual(SPARSE_POINTS[i]);

    const converted = {};
    await writeNative(capture, async (path, bytes) => Object.assign(converted, { [path]: bytes }));
    const again = await openFiles(converted);
    expect([again.lacksDepth, again.reading.metric]).toEqual([true, false]);
    expect([...(await again.frames[0].sparsePoints())]).toEqual(SPARSE_POINTS.flat());
  },
);

test("the quaternion's w comes first, the pose is the world's in the camera, and feature lines may be absent", async () => {
  const images = "1 0 0 0 1 1 2 3 4 a (0).jpg\n2 1 0 0 0 0 0 0 4 a (1).jpg";
  const { frames } = await openFiles({ ...text, "sparse/0/images.txt": images });
  expect(
    frames.map(({ worldFromCamera }) => worldFromCamera.slice(12, 15).map((value) => value + 0)),
  ).toEqual([
    [1, 2, -3],
    [0, 0, 0],
  ]);
});

test("the dense workspace is preferred, and of several models the first is named", async () => {
  expect((await openFiles({ ...text, ...inFolder("dense", colmapDense(room)) })).lacksDepth).toBe(false);
  const { notes } = await openFiles({
    ...text,
    ...inFolder("sparse/1", colmapText(room)),
    ...inFolder("distorted/sparse/0", colmapText(room)),
  });
  expect(notes).toEqual(["Of 2 COLMAP models, sparse/0/ is used."]);
});

test("a camera model that cannot be undone is refused by name", () =>
  expect(openFiles(colmapWithSensorDepth(room, ["FOV", 0.9]))).rejects.toThrow(
    /FOV is not supported.*image_undistorter/,
  ));

test("an old NeRF manifest gives only its angle", async () => {
  const { "transforms.json": manifest, ...images } = nativeFiles(1);
  const old = JSON.stringify({ camera_angle_x: Math.PI / 2, frames: JSON.parse(manifest).frames });
  const { frames } = await openFiles({
    ...images,
    "images/0.png": greyPng(1, 8, 16, 12),
    "transforms_train.json": old,
  });
  expect((await frames[0].load(Infinity)).camera).toMatchObject({ fx: expect.closeTo(4), cx: 4, cy: 3 });
});

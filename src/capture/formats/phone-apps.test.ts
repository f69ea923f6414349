import { describe, expect, test } from "vitest";
import { writeNpy } from "../../io/write-npy.ts";
import { greyPng, nativeFiles, openFiles } from "../../testing/capture-files.ts";
import { lzfseStored } from "../../testing/room-files/binary.ts";
import { polycam, record3d, strayScanner } from "../../testing/room-files/phone-apps.ts";
import { testRoom } from "../../testing/room-files/test-room.ts";

const room = testRoom(8);
const load = (capture, frame = 0) => capture.frames[frame].load(Infinity);

describe("Polycam", () => {
  const both = { ...polycam(room), ...polycam(room, "corrected_") };

  test("the corrected frames are used, though they give no size, and middling confidence is kept", async () => {
    const capture = await openFiles(both);
    expect([capture.frames[0].name, capture.notes]).toEqual([
      "keyframes/corrected_images/99999000.jpg",
      [expect.stringMatching(/corrected poses and images/)],
    ]);
    const { camera, color } = await load(capture);
    expect([camera.fx, color[3]]).toEqual([6.4, 127]);
  });

  test("where few are corrected, all are raw", async () => {
    const { frames, notes } = await openFiles({
      ...both,
      "keyframes/corrected_cameras/99999000.json": undefined,
    });
    expect(frames.map(({ name }) => name.split("/")[1])).toEqual(["images", "images", "images"]);
    expect(notes).toEqual([expect.stringMatching(/uncorrected.* 2 of the 3/)]);
  });

  test("the corrected images' black border is ignored", async () => {
    const { depth } = await load(await openFiles(polycam(testRoom(128), "corrected_")));
    expect([depth[128], depth[129] > 0, depth.at(-2)]).toEqual([0, true, 0]);
  });
});

describe("Record3D", () => {
  test("the quaternion comes first, a frame's own lens wins, and NaN and infinity are unknown", async () => {
    const files = record3d(room);
    const metadata = {
      ...JSON.parse(files.metadata),
      poses: [[0, 0, 0, 1, 1, 2, 3]],
      perFrameIntrinsicCoeffs: [[20, 22, 7.5, 5.5]],
    };
    const values = new Float32Array(48).fill(2);
    values.set([Number.NaN, Infinity, -1]);
    const { camera, depth } = await load(
      await openFiles({ ...files, metadata: JSON.stringify(metadata), "rgbd/0.depth": lzfseStored(values) }),
    );
    expect(camera).toMatchObject({
      fx: 10,
      fy: 11,
      cx: 4,
      cy: 3,
      worldFromCamera: [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 2, 3, 1],
    });
    expect([...depth.slice(0, 4)]).toEqual([0, 0, 0, 2]);
  });

  test("the EXR export is told which export works", () =>
    expect(openFiles({ "metadata.json": "{}", "rgb/0.jpg": "x", "depth/0.exr": "x" })).rejects.toThrow(
      /\.r3d/,
    ));
});

describe("Stray Scanner", () => {
  const files = strayScanner(room);
  const open = async (odometry, more = {}) =>
    openFiles({ ...(await files), "odometry.csv": odometry, ...more });

  test("columns go by name, the focus may change, and a pose past the video's end is left out", async () => {
    const capture = await open(
      [
        "frame, qw, qx, qy, qz, x, y, z, fx, fy, cx, cy, distortion_center_x",
        "000000, 1, 0, 0, 0, 5, 0, 0, 320, 320, 128, 96, ",
        "000002, 1, 0, 0, 0, 6, 0, 0, 352, 352, 128, 96, ",
        "000003, 1, 0, 0, 0, 7, 0, 0, 352, 352, 128, 96, ",
      ].join("\n"),
    );
    const cameras = await Promise.all(capture.frames.map(async (_, i) => (await load(capture, i)).camera));
    expect(cameras.map(({ fx, worldFromCamera }) => [fx, worldFromCamera[12]])).toEqual([
      [10, 5],
      [11, 6],
    ]);
    expect(capture.notes).toEqual([expect.stringMatching(/no picture in the video: odometry\.csv, line 4/)]);
  });

  test("early versions have no header and NumPy depth, and the video may be unpacked", async () => {
    const early = {
      "depth/000000.png": undefined,
      "depth/000000.npy": writeNpy(new Float32Array(48).fill(1500), [6, 8]),
    };
    const { camera, depth, color } = await load(
      await open("5, 0, 0, 0, 0, 0, 1", { ...early, "rgb/000000.jpg": greyPng(7, 8, 256, 192) }),
    );
    expect([camera.worldFromCamera[12], depth[0], color[0]]).toEqual([5, 1.5, 7]);
  });

  test("a spreadsheet's semicolons and quotes pass, but its decimal commas do not", async () => {
    const sheet = (x) => `"x";"y";"z";"qx";"qy";"qz";"qw"\n${x};0;0;0;0;0;1\n;;;;;;`;
    expect((await open(sheet("1.5"))).frames[0].worldFromCamera[12]).toBe(1.5);
    await expect(open(sheet("1,5"))).rejects.toThrow(/line 2: "1,5" is not a number/);
  });
});

test("NeRFCapture's own export has metric poses, but no usable depth", async () => {
  const entry = (i) => ({ depth_file_path: undefined, depth_path: `depth/${i}.png` });
  const { lacksDepth, reading, notes } = await openFiles(nativeFiles(1, { depth_integer_scale: 1 }, entry));
  expect([lacksDepth, reading.metric, notes]).toEqual([
    true,
    true,
    [expect.stringMatching(/keeps no distances/)],
  ]);
});

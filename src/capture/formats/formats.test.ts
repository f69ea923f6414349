import { describe, expect, test } from "vitest";
import { vec3 } from "../../geometry/transform.ts";
import {
  greyPng,
  inFolder,
  nativeFiles,
  openFiles,
  poseRows,
  summarise,
} from "../../testing/capture-files.ts";

const K = "10 0 3.5\n0 11 2.5\n0 0 1\n";
const CENTRED = { width: 8, height: 6, fx: 10, fy: 11, cx: 4, cy: 3 };
const THREE = [0, 1, 2].map((i) => [i, 1 + i, 10 + i]);
const read = async (files) => summarise(await openFiles(files));
const cameraOf = async (capture, frame = 0) => (await capture.frames[frame].load(Infinity)).camera;
const ahead = ({ worldFromCamera }) => vec3.transformMat4([0, 0, 1], worldFromCamera);
const matrixText = (x) =>
  poseRows(x)
    .map((row) => row.join("\t"))
    .join("\n");
const images = (color, depth, names = [1, 2, 10], units = 1000) =>
  Object.fromEntries(
    names.flatMap((name, i) => [
      [color.replace("#", name), greyPng(10 + i, 8)],
      [depth.replace("#", name), greyPng(units * (1 + i))],
    ]),
  );
/** As Notepad saves it, with stray blank lines and spaces. */
const untidy = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path,
      typeof content === "string" ? `\uFEFF\r\n${content.replaceAll("\n", " \r\n\r\n")}` : content,
    ]),
  );

const poseList = {
  ...images("images/#.png", "depth/#.png"),
  "K.txt": K,
  "poses.txt": [0, 1, 2].map((x) => poseRows(x).flat().join(" ")).join("\n"),
};
const log = [0, 1, 2].map((i) => `${i} ${i} ${i + 1}\n${matrixText(i)}`).join("\n");
const redwood = { ...images("image/#.png", "depth/#.png"), "trajectory.log": log };
const sevenScenes = {
  ...images("frame-00000#.color.png", "frame-00000#.depth.png", [0, 1, 2]),
  ...Object.fromEntries([0, 1, 2].map((i) => [`frame-00000${i}.pose.txt`, matrixText(i)])),
};
const T = 1341841278;
const tum = {
  ...images("rgb/#.png", "depth/#.png", ["a", "b", "c"], 5000),
  "rgb.txt": `# color images\n${T}.000 rgb/a.png\n${T}.033 rgb/b.png\n${T}.067 rgb/c.png`,
  "depth.txt": `${T}.001 depth/a.png\n${T}.03 depth/b.png\n${T}.068 depth/c.png`,
  "groundtruth.txt": [
    ["000", 0],
    ["015", 9],
    ["031", 1],
    ["05", 9],
    ["07", 2],
  ]
    .map(([time, x]) => `${T}.${time} ${x} 0 0 0 0 0 1`)
    .join("\n"),
};
const arkit = (i) => ({
  cameraPoseARFrame: poseRows(i).flat(),
  intrinsics: [20 + i, 0, 7.5, 0, 22, 5.5, 0, 0, 1],
});
const scannerApp = Object.fromEntries(
  [0, 1, 2].flatMap((i) => [
    [`frame_0000${3 * i}.jpg`, greyPng(10 + i, 8, 16, 12)],
    [`frame_0000${3 * i}.json`, JSON.stringify(arkit(i))],
    [`depth_0000${3 * i}.png`, greyPng(1000 * (1 + i))],
    [`conf_0000${3 * i}.png`, greyPng((x) => 2 - (x % 3), 8)],
    [`frame_0000${3 * i + 1}.json`, JSON.stringify(arkit(9))],
    [`depth_0000${3 * i + 1}.png`, greyPng(9)],
    ["thumb_00000.jpg", greyPng(9, 8)],
  ]),
);

test.each([
  ["transforms.json", nativeFiles(3), -1],
  ["K.txt + poses.txt", poseList, 1],
  ["Redwood .log", redwood, 1],
  ["7-Scenes", sevenScenes, 1],
  ["TUM RGB-D", tum, 1],
  ["3D Scanner App", scannerApp, -1],
])("%s gives metres, pairs and OpenCV axes, also nested and untidy", async (format, files, forward) => {
  for (const variant of [files, inFolder("a b/c", untidy(files))]) {
    const capture = await openFiles(variant);
    expect(capture.format).toBe(format);
    expect(await summarise(capture)).toEqual(THREE);
    expect(ahead(capture.frames[1])).toEqual([1, 0, forward]);
  }
});

test("a native frame's own intrinsics win, and names come with the masks", async () => {
  const files = nativeFiles(2, { instance_names: { 3: "cafe\u0301" } }, (i) =>
    i ? { fl_x: 14, instance_file_path: "ids.png" } : {},
  );
  const capture = await openFiles({ ...files, "ids.png": greyPng(3, 8) });
  expect(await cameraOf(capture, 0)).toMatchObject(CENTRED);
  expect(await cameraOf(capture, 1)).toMatchObject({ ...CENTRED, fx: 14 });
  expect(capture).toMatchObject({
    hasMasks: true,
    instanceNames: { 3: "café" },
    notes: [expect.stringMatching(/1 of 2/)],
  });
});

describe("K.txt + poses.txt", () => {
  test.each([
    ["by rows", K],
    ["by columns", "10 0 0\n0 11 0\n3.5 2.5 1"],
    ["with commas", "10,0,3.5\n0, 11, 2.5\n0,0,1"],
    ["from a spreadsheet", '"10","0","3.5",\n0, 11, 2.5,,\n0;0;1;'],
    ["as 4x4", "10 0 3.5 0\n0 11 2.5 0\n0 0 1 0\n0 0 0 1"],
  ])("a matrix %s gains half a pixel", async (_, text) => {
    expect(await cameraOf(await openFiles({ ...poseList, "K.txt": text }))).toMatchObject(CENTRED);
  });

  test("the matrix may be for larger colour images, or for the depth", async () => {
    const large = { ...poseList, "images/1.png": greyPng(10, 8, 16, 12) };
    for (const text of [K, "20 0 7.5\n0 22 5.5\n0 0 1"]) {
      expect(await cameraOf(await openFiles({ ...large, "K.txt": text }))).toMatchObject(CENTRED);
    }
  });

  test.each(["-inf", "nan", "-1.#INF"])(
    "a pose of %s, or a lost image, keeps the others paired",
    async (word) => {
      const poses = poseList["poses.txt"].split("\n").with(1, Array(16).fill(word).join(" ")).join("\n");
      expect(await read({ ...poseList, "poses.txt": poses })).toEqual([THREE[0], THREE[2]]);
      expect(await read({ ...poseList, "images/1.png": undefined, "depth/2.png": undefined })).toEqual([
        THREE[2],
      ]);
    },
  );

  test.each([
    [{ "K.txt": undefined }, /no intrinsics.*K\.txt/],
    [
      { "K.txt": K.replace("3.5", "3,5") },
      /K\.txt, line 1: "3,5" is not a number\. Write decimals with a point/,
    ],
    [{ "K.txt": K.replace("3.5", "319.5") }, /K\.txt puts the principal point at \(320, 3\).*8x6/],
    [{ "poses.txt": `#N/A\n${poseList["poses.txt"]}` }, /poses\.txt, line 1: "#N\/A" is not a number/],
    [{ "K.txt": "1 2 3 4 5 6 7 8 9" }, /K\.txt is not a camera matrix/],
    [{ "poses.txt": `${poseList["poses.txt"]}\n1 0 0` }, /poses\.txt, line 4: expected 16 numbers, found 3/],
    [
      { "images/2.png": undefined, "depth/2.png": undefined },
      /poses\.txt has 3 poses for 2 colour and 2 depth/,
    ],
  ])("what is ambiguous is refused, case %#", (change, message) =>
    expect(read({ ...poseList, ...change })).rejects.toThrow(message),
  );
});

describe("Redwood", () => {
  test("the assumed camera is noted, and Open3D's JSON replaces it", async () => {
    const assumed = await openFiles(redwood);
    expect(await cameraOf(assumed)).toMatchObject({ fx: 525 / 80, cx: 4, cy: 3 });
    expect(assumed.notes[0]).toMatch(/assumed \(525, 525, 319\.5, 239\.5/);
    const json = JSON.stringify({ width: 8, height: 6, intrinsic_matrix: [10, 0, 0, 0, 11, 0, 3.5, 2.5, 1] });
    const given = await openFiles({ ...redwood, "camera_intrinsic.json": json });
    expect([await cameraOf(given), given.notes]).toMatchObject([CENTRED, []]);
  });

  test("the log may be in another folder, but must be whole and the only candidate", async () => {
    const bare = { ...redwood, "trajectory.log": undefined };
    expect(await read({ ...bare, "scene/trajectory.log": log, "scene/odometry.log": "" })).toEqual(THREE);
    await expect(read({ ...bare, "a.log": log, "b.log": log })).rejects.toThrow(/Either a\.log or b\.log/);
    await expect(read({ ...bare, "a.log": `${log}\n3 3 4` })).rejects.toThrow(/a\.log ends in the middle/);
  });
});

test("7-Scenes' sequences are one capture, with intrinsics and gravity from above", async () => {
  const second = { ...sevenScenes, "frame-000001.pose.txt": undefined };
  const files = { ...inFolder("seq-01", sevenScenes), ...inFolder("seq-02", second) };
  const capture = await openFiles({
    ...files,
    "camera-intrinsics.txt": K,
    "gravity-direction.txt": "0\n2\n0",
  });
  expect(await summarise(capture)).toEqual([...THREE, THREE[0], THREE[2]]);
  expect(await cameraOf(capture)).toMatchObject(CENTRED);
  expect(capture.up[1]).toBe(-1);
  expect(capture.notes[0]).toMatch(/seq-02\/frame-000001\.pose\.txt/);
});

describe("TUM RGB-D", () => {
  test("streams pair by time, and the unpaired frame is reported", async () => {
    const capture = await openFiles({ ...tum, "depth.txt": `${T}.068 depth/c.png\n${T}.001 depth/a.png` });
    expect(await summarise(capture)).toEqual([THREE[0], THREE[2]]);
    expect(capture.notes[0]).toMatch(/1 frame is left out .*rgb\/b\.png/);
    await expect(read({ ...tum, "groundtruth.txt": "5 0 0 0 0 0 0 1" })).rejects.toThrow(/within 20 ms/);
    await expect(read({ ...tum, "groundtruth.txt": undefined })).rejects.toThrow(
      /groundtruth\.txt is missing/,
    );
  });

  test("the quaternion's w comes last", async () => {
    const capture = await openFiles({ ...tum, "groundtruth.txt": `${T} 1 2 3 0 0.7071 0 0.7071` });
    expect(ahead(capture.frames[0])).toEqual([2, 2, 3].map((value) => expect.closeTo(value)));
  });

  test.each([
    ["rgbd_dataset_freiburg1_desk", "", 517.3],
    ["fr2_xyz", "", 520.9],
    ["renamed", "# file: 'rgbd_dataset_freiburg3_cabinet.bag'\n", 535.4],
    ["renamed", "", 525],
  ])("%s %s has fx = %d, and says so", async (name, header, fx) => {
    const capture = await openFiles({ ...tum, "rgb.txt": header + tum["rgb.txt"] }, name);
    expect((await cameraOf(capture)).fx).toBeCloseTo(fx / 80, 6);
    expect(capture.notes[0]).toContain(`${fx}`);
  });
});

describe("3D Scanner App", () => {
  test("confidence goes into alpha, guessed depth is unknown, and each frame has its own lens", async () => {
    const capture = await openFiles(scannerApp);
    const { depth, color, camera } = await capture.frames[2].load(Infinity);
    expect([...depth.slice(0, 3), color[3], color[7], color[11]]).toEqual([3, 3, 0, 255, 128, 0]);
    expect([camera, capture.up]).toMatchObject([{ ...CENTRED, fx: 11 }, [0, 1, 0]]);
  });

  test("shrunk JPEGs keep the right lens", async () => {
    const projectionMatrix = Array(16)
      .fill(0)
      .with(0, 40 / 16)
      .with(5, 44 / 12);
    const json = JSON.stringify({ ...arkit(0), projectionMatrix });
    const capture = await openFiles({
      ...scannerApp,
      "frame_00000.json": json,
      "frame_00000.jpg": greyPng(1, 8, 4, 3),
    });
    expect(await cameraOf(capture)).toMatchObject(CENTRED);
  });
});

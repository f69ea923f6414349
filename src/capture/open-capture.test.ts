import { describe, expect, test } from "vitest";
import {
  greyPng,
  inFolder,
  nativeFiles,
  openFiles,
  poseRows,
  summarise,
  zipOf,
} from "../testing/capture-files.ts";
import { CaptureError } from "./capture.ts";

const TWO = [
  [0, 1, 10],
  [1, 2, 11],
];
const read = async (files) => summarise(await openFiles(files));
const refuses = async (files, message) => {
  const error = await read(files).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CaptureError);
  expect(error.message).toMatch(message);
};

describe("finding the capture", () => {
  test("a zip is known by its content, however deep the capture lies and whatever macOS added", async () => {
    const side = { "__MACOSX/a/b/._transforms.json": "x", "a/b/images/._0.png": "x", "a/.DS_Store": "x" };
    const capture = await openFiles({ scan: await zipOf({ ...inFolder("a/b", nativeFiles(2)), ...side }) });
    expect([capture.name, capture.frames[1].name]).toEqual(["b", "images/1.png"]);
    expect(await summarise(capture)).toEqual(TWO);
  });

  test("a zip among other files opens, as does one with Windows separators", async () => {
    const windows = Object.entries(nativeFiles(2)).map(([path, bytes]) => [path.replace("/", "\\"), bytes]);
    expect(
      await read({ "read me.txt": "hello", "scan.zip": await zipOf(Object.fromEntries(windows)) }),
    ).toEqual(TWO);
  });

  test("a copy or a broken zip inside a capture is ignored", async () => {
    expect(await read({ ...nativeFiles(2), ...inFolder("out", nativeFiles(1)), "old.zip": "PK.." })).toEqual(
      TWO,
    );
  });

  test("several captures, none, and zips that cannot be opened are each named", async () => {
    await refuses(
      { ...inFolder("a", nativeFiles(1)), ...inFolder("b", nativeFiles(1)) },
      /2 captures \(a, b\)/,
    );
    await refuses({ "photo.png": greyPng(1) }, /holds no capture.*no camera poses.*scanning\.md/);
    await refuses({ "IMG_0042.MOV": "x" }, /no camera poses/);
    await refuses({}, /holds no capture.*transforms\.json/);
    const cut = (await zipOf(nativeFiles(2))).slice(0, 300);
    await refuses({ "scan.zip": cut }, /scan\.zip is a damaged or incomplete zip/);
    await refuses({ "scan.zip": cut, "notes.txt": "" }, /scan\.zip is a damaged or incomplete zip/);
    await refuses({ "scan.zip": await zipOf(nativeFiles(1), "secret") }, /scan\.zip has a password/);
  });
});

describe("paths in a manifest", () => {
  test.each([
    "images\\#.png",
    "./images/#.png",
    "Images/#.PNG",
    "images/#",
    "images/#.jpg",
    "/home/me/scan/images/#.png",
    "C:\\scan\\images\\#.png",
  ])("%s is found", async (pattern) => {
    expect(await read(nativeFiles(2, {}, (i) => ({ file_path: pattern.replace("#", i) })))).toEqual(TWO);
  });

  test("an exact name wins, and one that fits two files fits neither", async () => {
    const rival = { "images/0.PNG": greyPng(99, 8) };
    expect(await read({ ...nativeFiles(2), ...rival })).toEqual(TWO);
    await refuses(
      { ...nativeFiles(1, {}, () => ({ file_path: "images/0" })), ...rival },
      /images\/0 is missing/,
    );
  });
});

describe("unusable frames", () => {
  test("a missing image drops its frame alone, and with none left the path is named", async () => {
    const capture = await openFiles({ ...nativeFiles(3), "images/1.png": undefined });
    expect(await summarise(capture)).toEqual([TWO[0], [2, 3, 12]]);
    expect(capture.notes).toEqual(["1 frame is left out for a missing file: images/1.png."]);
    await refuses(
      { ...nativeFiles(1), "depth/0.png": undefined },
      /no usable frame.*depth\/0\.png is missing/,
    );
  });

  test.each(["NaN", "-Infinity", "null"])("a pose with %s drops its frame alone", async (word) => {
    const files = nativeFiles(3, {}, (i) => (i === 1 ? { transform_matrix: poseRows(777) } : {}));
    const capture = await openFiles({
      ...files,
      "transforms.json": files["transforms.json"].replace("777", word),
    });
    expect(await summarise(capture)).toEqual([TWO[0], [2, 3, 12]]);
    expect(capture.notes[0]).toMatch(/invalid pose: transforms\.json, frames\[1\]/);
  });

  test("a slightly skewed rotation passes, but a scaled, mirrored or transposed pose does not", async () => {
    const posed = (change) => nativeFiles(1, {}, () => ({ transform_matrix: poseRows(1).map(change) }));
    const scaleX = (factor) => (row) => row.with(0, row[0] * factor);
    expect(await read(posed(scaleX(0.9995)))).toEqual([[1, 1, 10]]);
    for (const change of [scaleX(2), scaleX(-1), (_, i, rows) => rows.map((row) => row[i])]) {
      await refuses(posed(change), /frames\[0\] is not a finite rotation and translation/);
    }
  });
});

describe("a damaged file is named, with the cause", () => {
  const flipped = greyPng(1000).map((byte, i) => (i === 45 ? byte ^ 1 : byte));
  test.each([
    ["depth/0.png", greyPng(1000).slice(0, 50), /depth\/0\.png is a damaged or incomplete PNG/],
    ["depth/0.png", flipped, /depth\/0\.png is a damaged or incomplete PNG/],
    ["depth/0.png", greyPng(100, 8), /depth\/0\.png has 8 bits a pixel/],
    ["depth/0.png", "", /depth\/0\.png is empty/],
    ["depth/0.png", "version https://git-lfs", /depth\/0\.png is not a PNG/],
    ["depth/0.png", greyPng(1000, 16, 6, 8), /depth\/0\.png is 6x8, but images\/0\.png is 8x6/],
    ["images/0.png", greyPng(10, 8).slice(0, 45), /images\/0\.png is a damaged or incomplete image/],
    ["images/0.png", "hello", /images\/0\.png is damaged, or not/],
    ["transforms.json", '{"frames": [', /transforms\.json is not valid JSON/],
    [
      "transforms.json",
      '{"frames": [{"file_path": 3}]}',
      /transforms\.json: frames\[0\]\.file_path: .*string/,
    ],
  ])("%s, case %#", (path, content, message) => refuses({ ...nativeFiles(1), [path]: content }, message));

  test.each([
    [{ camera_model: "EQUIRECTANGULAR" }, /EQUIRECTANGULAR is not supported/],
    [{ fl_x: undefined }, /no intrinsics for images\/0\.png/],
    [{ fl_x: 0 }, /transforms\.json: fl_x/],
    [{ w: 6, h: 8 }, /images\/0\.png is 8x6, but transforms\.json is 6x8/],
  ])("a manifest with %j", (top, message) => refuses(nativeFiles(1, top), message));
});

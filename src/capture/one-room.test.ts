import { describe, expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { toRows } from "../geometry/transform.ts";
import { readGlbObjects } from "../io/read-glb-objects.ts";
import { inFolder, openFiles, treeOf, zipOf } from "../testing/capture-files.ts";
import { HABITAT, poseList, vmap } from "../testing/room-files/data-sets.ts";
import { EVERY_FORMAT } from "../testing/room-files/every-format.ts";
import { BOXES, eachFrame, flat, mapPng, poseOf, table, testRoom } from "../testing/room-files/test-room.ts";
import { colmapWithSensorDepth, nerfstudio } from "../testing/room-files/tools.ts";
import { isShellLabel } from "./shell-labels.ts";
import { writeNative } from "./write-native.ts";

const [small, full] = [testRoom(64), testRoom(256)];
const WITH_TRUTH = /NICE-SLAM|DP-Recon|\.sens|ScanNet\+\+|BOP/;
const masksOf = (room) =>
  treeOf(eachFrame(room, (frame, i) => ({ [`mask_${i + 100}.png`]: mapPng(frame, frame.ids, 8) })));
const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => change(path, content)));
const share = (values, isWrong) => [...values].filter(isWrong).length / values.length;

async function convert(capture) {
  const files = {};
  await writeNative(capture, async (path, bytes) => {
    files[path] = bytes;
  });
  return files;
}

/** Converts the capture, and compares that with the room. `strays` is the share of pixels that may differ. */
async function expectRoom(capture, room, { millimetres = 0.01, strays = 0, depthless = false } = {}) {
  const files = await convert(capture);
  const { frames, instanceNames } = await openFiles(files);
  expect(frames).toHaveLength(room.frames.length);
  for (const [i, truth] of room.frames.entries()) {
    const { camera, depth, color, ids } = await frames[i].load(Infinity);
    for (const [k, value] of camera.worldFromCamera.entries())
      expect(value).toBeCloseTo(truth.camera.worldFromCamera[k], 5);
    for (const key of ["width", "height", "fx", "fy", "cx", "cy"])
      expect(camera[key]).toBeCloseTo(truth.camera[key], 3);
    expect(Math.abs(color[room.width * (room.height + 1) * 2] - truth.grey)).toBeLessThan(4);
    const expected = depthless ? truth.millimetres.map(() => 0) : truth.millimetres;
    expect(
      share(depth, (value, at) => Math.abs(value * 1000 - expected[at]) > millimetres),
    ).toBeLessThanOrEqual(strays);
    const objectOf = (id) => (isShellLabel(instanceNames[id] ?? "") ? 0 : id);
    // The rasterizer may put a pixel whose centre lies on an edge on the other side.
    const edges = capture.notes.some((note) => note.includes("rendered")) ? 0.001 : 0;
    expect(share(ids, (id, at) => objectOf(id) !== truth.ids[at])).toBeLessThanOrEqual(strays + edges);
  }
  return files;
}

async function openWithMasks(files, room, options = {}) {
  const capture = await openFiles(files, "room", options);
  return capture.hasMasks ? capture : openFiles(files, "room", { ...options, masks: await masksOf(room) });
}

describe.each(Object.entries(EVERY_FORMAT))("one room as %s", async (name, write) => {
  const room = name.startsWith("ScanNet++") ? full : small;
  const files = await write(room);
  const depthless = name === "DP-Recon";

  test("converts to its poses, depths, ids and truth", async () => {
    const capture = await openWithMasks(files, room);
    expect(capture.format).toBe(name.split(",")[0]);
    const converted = await expectRoom(capture, room, { depthless });
    expect("truth.glb" in converted).toBe(WITH_TRUTH.test(name));
    if (!converted["truth.glb"]) return;
    const truth = await readGlbObjects(converted["truth.glb"], undefined);
    expect([...truth.keys()]).toEqual([1, 2]);
    for (const { id, min, max } of BOXES.slice(0, 2)) {
      const [{ positions, indices }] = truth.get(id);
      const near = (corner) => corner.map((value) => expect.closeTo(value, 5));
      expect(boundsOf(positions)).toEqual({ min: near(min), max: near(max) });
      expect(indices).toHaveLength(36);
    }
  });

  test("is the same after Notepad, a Mac, a card that shouts, and a nested Windows zip", async () => {
    const saved = mapFiles(files, (path, content) => [
      path.replace(/\.(jpg|png)$/, (extension) => extension.toUpperCase()),
      typeof content === "string" ? `\uFEFF\r\n${content.replaceAll("\n", " \r\n\r\n")}` : content,
    ]);
    const side = mapFiles(saved, (path) => [path.replace(/[^/]*$/, "._$&"), "side file"]);
    const nested = inFolder("My scans/día 1", { ...saved, ...side, ".DS_Store": "x" });
    const zip = await zipOf(mapFiles(nested, (path, content) => [path.replaceAll("/", "\\"), content]));
    await expectRoom(await openWithMasks({ "scan.zip": zip }, room), room, { depthless });
  });
});

describe("with what the user sets", () => {
  const withPoses = (pose) => ({
    ...poseList(small),
    "poses.txt": table(small.frames.map((frame) => flat(pose(frame)))),
  });

  test.each([
    ["c2w-opengl", "opengl"],
    ["w2c-opencv", "inverse"],
  ])("poses written as %s", async (poses, as) => {
    const capture = await openWithMasks(
      withPoses((frame) => poseOf(frame, as)),
      small,
      { poses },
    );
    expect(capture.reading.posesFrom).toBe("user");
    await expectRoom(capture, small);
  });

  test("a transforms.json in OpenCV axes, read again", async () => {
    const files = nerfstudio(small);
    const manifest = JSON.parse(files["transforms.json"]);
    for (const [i, frame] of small.frames.entries())
      manifest.frames[i].transform_matrix = toRows(poseOf(frame));
    const { reading } = await openFiles({ ...files, "transforms.json": JSON.stringify(manifest) });
    await expectRoom(reading.reread({ poses: "c2w-opencv" }), small);
  });

  test("depth as the ray's length, in another unit", async () => {
    const frames = small.frames.map((frame) => {
      const { fx, fy, cx, cy, width } = frame.camera;
      const slant = (at) =>
        Math.hypot(1, ((at % width) + 0.5 - cx) / fx, (Math.floor(at / width) + 0.5 - cy) / fy);
      return { ...frame, millimetres: frame.millimetres.map((depth, at) => depth * slant(at) * 4) };
    });
    const options = { depthIsRayLength: true, depthUnitsPerMetre: 4000 };
    await expectRoom(await openFiles(nerfstudio({ ...small, frames }), "room", options), small);
  });

  test("intrinsics that the files lack", async () => {
    const { fx, fy, cx, cy } = small.frames[0].camera;
    const intrinsics = [fx, fy, cx - 0.5, cy - 0.5];
    await expectRoom(
      await openWithMasks({ ...poseList(small), "K.txt": undefined }, small, { intrinsics }),
      small,
    );
  });

  test("a labelled mesh in place of the capture's masks", async () => {
    const capture = await openFiles(vmap(small), "room", { masks: await treeOf(HABITAT) });
    expect(capture.instanceNames).toEqual({ 1: "crate", 2: "crate", 3: "wall", 4: "bin" });
    await expectRoom(capture, small);
  });
});

describe("through a lens that bends", () => {
  // Each takes the bent radius back to the straight one, by bisection on the model's own formula.
  const bentBy = (bend) =>
    testRoom(256, ({ fx, fy, cx, cy }, u, v) => {
      const radius = Math.hypot((u - cx) / fx, (v - cy) / fy);
      let [low, high] = [0, 1.5];
      for (let step = 0; step < 24; step++) {
        const middle = (low + high) / 2;
        if (bend(middle) < radius) low = middle;
        else high = middle;
      }
      return [cx + ((u - cx) * low) / radius, cy + ((v - cy) * low) / radius];
    });
  // Depth is not blended across outlines, or on faces seen edge on.
  const close = { millimetres: 3, strays: 0.03 };

  test("COLMAP's rational model, with ids from a mesh", async () => {
    const room = bentBy((r) => (r * (1 - 0.1 * r ** 2)) / (1 + 0.05 * r ** 2));
    const files = colmapWithSensorDepth(room, ["FULL_OPENCV", -0.1, 0, 0, 0, 0, 0.05, 0, 0]);
    await expectRoom(await openFiles(files, "room", { masks: await treeOf(HABITAT) }), full, close);
  });

  test("Nerfstudio's fisheye", async () => {
    const room = bentBy((r) => Math.atan(r) * (1 + 0.05 * Math.atan(r) ** 2));
    await expectRoom(
      await openFiles(nerfstudio(room, { camera_model: "OPENCV_FISHEYE", k1: 0.05 })),
      full,
      close,
    );
  });
});

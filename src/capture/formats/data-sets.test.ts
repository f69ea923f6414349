import { describe, expect, test } from "vitest";
import { mat4, toRows, vec3 } from "../../geometry/transform.ts";
import { writeNpy } from "../../io/write-npy.ts";
import { greyPng, inFolder, openFiles, treeOf, zipOf } from "../../testing/capture-files.ts";
import { boxesPly } from "../../testing/room-files/binary.ts";
import * as sets from "../../testing/room-files/data-sets.ts";
import { BOXES, flat, poseOf, table, testRoom } from "../../testing/room-files/test-room.ts";
import { MissingIntrinsicsError } from "../capture.ts";
import { isShellLabel } from "../shell-labels.ts";

const room = testRoom(32);
const load = (capture, frame = 0) => capture.frames[frame].load(Infinity);
const without = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));
const near = (values) => values.map((value) => expect.closeTo(value, 4));

describe("Replica", () => {
  const scene = (width, height) => ({
    "traj.txt": table([0, 1, 2].map((x) => flat(mat4.translation([x, 0, 0])))),
    "results/frame000002.jpg": greyPng(9, 8, width, height),
    "results/depth000002.png": greyPng(13107, 16, width, height),
  });

  test("a scene's folder alone has the known camera and unit, and line N is frame N", async () => {
    const capture = await openFiles(scene(30, 17));
    const { camera, depth } = await load(capture);
    expect([depth[0], camera.worldFromCamera[12], camera.fx, camera.cx, camera.cy]).toEqual([
      2, 2, 15, 15, 8.5,
    ]);
    expect(capture.notes).toEqual([
      expect.stringMatching(/assumed \(600, 600, 599\.5, 339\.5 at 1200x680\)/),
    ]);
  });

  test("the known camera is not assumed for images of another shape", () =>
    expect(openFiles(scene(8, 6))).rejects.toThrow(MissingIntrinsicsError));

  test("vMAP's camera sees 90 degrees", async () => {
    const { camera } = await load(await openFiles(without(sets.vmap(room), /K\.txt/)));
    expect(camera).toMatchObject({ fx: 16, fy: 16, cx: 16, cy: 12 });
  });

  test("one of several sequences is opened by its folder, and finds the scene's mesh", async () => {
    const files = {
      ...inFolder("imap/00", sets.vmap(room)),
      ...inFolder("imap/01", sets.vmap(room)),
      ...inFolder("habitat", sets.HABITAT),
    };
    await expect(openFiles(files)).rejects.toMatchObject({ folders: ["imap/00", "imap/01"] });
    await expect(openFiles(files, "room_0", { folder: "imap/02" })).rejects.toThrow(/no capture in imap\/02/);
    const capture = await openFiles(files, "room_0", { folder: "imap/01/" });
    expect([...(await capture.truth()).keys()]).toEqual([1, 2]);
  });

  test("an instance of the class `undefined` has no name", async () => {
    const objects = [
      { id: 1, class_name: "undefined" },
      { id: 2, class_name: "sofa" },
    ];
    const files = { ...sets.vmap(room), ...sets.HABITAT, "info_semantic.json": JSON.stringify({ objects }) };
    expect((await openFiles(files)).instanceNames).toEqual({ 2: "sofa" });
  });

  test("what stands before the mesh has no id, and another room's mesh is refused", async () => {
    const frames = room.frames.map((frame) => ({
      ...frame,
      millimetres: frame.millimetres.map((depth, at) => (frame.ids[at] === 1 ? 500 : depth)),
    }));
    const { ids } = await load(await openFiles(sets.niceSlam({ ...room, frames })));
    expect(new Set(ids)).toEqual(new Set([0, 2, 3]));

    const moved = BOXES.map((box) => ({
      ...box,
      min: vec3.add(box.min, [1, 1, -1]),
      max: vec3.add(box.max, [1, 1, -1]),
    }));
    const masks = await treeOf({ ...sets.HABITAT, "mesh_semantic.ply": boxesPly(moved, true) });
    const capture = await openFiles(sets.poseList(room), "room", { masks });
    await expect(Promise.all([0, 1, 2, 0, 1].map((i) => load(capture, i)))).rejects.toThrow(
      /does not lie where/,
    );
  });
});

describe("DP-Recon", () => {
  const npy = (matrix) => writeNpy(Float32Array.from(flat(matrix)), [4, 4]);
  const lens = mat4.transpose([600, 0, 599.5, 0, 0, 600, 339.5, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  const pose = poseOf(room.frames[0]);
  const files = async (more = {}) => ({
    "000000_rgb.png": greyPng(9, 8, 68, 68),
    // A projection's scale and sign mean nothing.
    "cameras.npz": await zipOf({
      "world_mat_0.npy": npy(mat4.multiplyScalar(mat4.multiply(lens, mat4.inverse(pose)), -2)),
      "scale_mat_0.npy": npy(mat4.uniformScaling(2)),
    }),
    ...more,
  });

  test("Replica's square crop gets its own lens, and its guessed depth is no depth", async () => {
    const guess = { "000000_depth.npy": writeNpy(new Float32Array(4).fill(0.25), [2, 2]) };
    const capture = await openFiles(await files(guess));
    const { fx, fy, cx, cy, worldFromCamera } = (await load(capture)).camera;
    expect([fx, fy, cx, cy, ...worldFromCamera]).toEqual(near([60, 60, 34, 34, ...pose]));
    expect([capture.lacksDepth, capture.reading.metric]).toEqual([true, true]);
    expect((await capture.frames[0].relativeDepth()).values[0]).toBe(0.25);
  });

  test("ScanNet++'s second scale matrix leads to the truth's frame", async () => {
    const second = await zipOf({ "scale_mat_0.npy": npy(mat4.uniformScale(mat4.translation([5, 0, 0]), 6)) });
    const { frames } = await openFiles(await files({ "eval_total_cameras.npz": second }));
    const expected = vec3.add(vec3.scale(vec3.getTranslation(pose), 3), [5, 0, 0]);
    expect(vec3.getTranslation(frames[0].worldFromCamera)).toEqual(near(expected));
  });
});

describe("ScanNet", () => {
  test("a lost pose drops its frame alone, and the masks may still be zipped", async () => {
    const files = sets.scanNet(room);
    const zipped = await zipOf(without(files, /^(?!instance-filt)/));
    const lost = table(Array(4).fill(Array(4).fill("-inf")));
    const capture = await openFiles({
      ...without(files, /instance-filt/),
      "s_2d-instance-filt.zip": zipped,
      "pose/5.txt": lost,
    });
    expect(capture.frames.map(({ name }) => name)).toEqual(["color/0.jpg", "color/10.jpg"]);
    expect([...(await load(capture, 1)).ids]).toEqual(room.frames[2].ids);
    expect(capture.notes).toEqual([expect.stringMatching(/invalid pose: pose\/5\.txt/)]);
  });

  test("ScanNet++'s first release, whose video is an MP4, opens", async () => {
    const { "iphone/rgb.mkv": video, ...files } = await sets.scanNetPlusPlus(testRoom(256), "lz4");
    expect((await openFiles({ ...files, "iphone/rgb.mp4": video })).frames).toHaveLength(3);
  });

  test("in ScanNet++, unpacked pictures win over the video, and the smaller of two labels wins", async () => {
    const full = testRoom(256);
    const files = await sets.scanNetPlusPlus(full, "lz4");
    const segGroups = [
      { objectId: 8, label: "lid", segments: [10] },
      { objectId: 9, label: "crates", segments: [10, 20] },
    ];
    const capture = await openFiles({
      ...files,
      "iphone/rgb.mkv": "not read",
      "iphone/rgb/frame_000002.jpg": greyPng(77, 8),
      "scans/segments_anno.json": JSON.stringify({ segGroups }),
    });
    const { color, ids } = await load(capture);
    expect([capture.frames.length, color[0]]).toEqual([1, 77]);
    expect([1, 2].map((id) => ids[full.frames[1].ids.lastIndexOf(id) - 3 * 256])).toEqual([8, 9]);
  });
});

test.each(["anonymize_text", "non-plane", "wall-plug", "fake ceiling"])(
  "the data sets' label %s is no object",
  (label) => expect(isShellLabel(label)).toBe(true),
);

test("T-LESS has its truth in models_cad", async () => {
  const files = Object.entries(sets.bop(room)).map(([path, file]) => [
    path.replace("models/", "models_cad/"),
    file,
  ]);
  expect((await (await openFiles(Object.fromEntries(files))).truth()).size).toBe(2);
});

test("BOP with no world poses takes a single object as the world", async () => {
  const files = sets.bop(room);
  const edit = (name, change) => ({
    [`test/000048/${name}.json`]: JSON.stringify(JSON.parse(files[`test/000048/${name}.json`], change)),
  });
  const worldless = {
    ...files,
    ...edit("scene_camera", (key, value) => (key.endsWith("w2c") ? undefined : value)),
  };
  await expect(openFiles(worldless)).rejects.toThrow(/no cam_R_w2c/);

  const models = [5, 7, 7, 5, 5, 7];
  const capture = await openFiles({
    ...worldless,
    ...edit("scene_gt", (key, value) => (key === "obj_id" ? models.shift() : value)),
  });
  const expected = mat4.multiply(mat4.translation(vec3.negate(BOXES[0].min)), poseOf(room.frames[1]));
  expect(toRows(capture.frames[1].worldFromCamera).flat()).toEqual(near(flat(expected)));
  expect([...(await load(capture, 1)).ids]).toEqual(room.frames[1].ids.map((id) => [0, 5, 7][id]));
});

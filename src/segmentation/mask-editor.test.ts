import fc from "fast-check";
import { expect, test } from "vitest";
import { writeNative } from "../capture/write-native.ts";
import { nodeRuntime } from "../cli/node-runtime.ts";
import { mat4 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { allIds, block, changeIds, FLOOR, iouOf, orbit, photograph, table } from "../testing/box-room.ts";
import { openFiles } from "../testing/capture-files.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { tinySegmenter } from "../testing/tiny-segmenter.ts";
import { correctedCapture } from "./corrected-capture.ts";
import { applyCorrections } from "./corrections.ts";
import { MaskEditor } from "./mask-editor.ts";
import { Segmenter } from "./segmenter.ts";

const [TABLE, VASE, CRATE, RUG] = [1, 2, 3, 4];
const MESHES = [
  FLOOR,
  table(0, 0),
  box([0.25, 0.3, 0.25], [0.2, 0.75, 0], [40, 70, 200]),
  block([0.5, 0.5, 0.5], [-1.1, 0, 0.4]),
  box([0.6, 0.004, 0.5], [0.9, 0, 0.8], [200, 30, 30]),
];
const ON = { table: [-0.3, 0.75, 0], vase: [0.2, 1.05, 0], crate: [-1.1, 0.5, 0.4], rug: [0.9, 0.004, 0.8] };
const POSES = orbit(8);
const NAMES = POSES.map((_, i) => `frame ${i}`);
const film = (poses = POSES) => photograph(scope, MESHES, poses);

async function open(change, names = {}) {
  const stack = await changeIds(film(), change);
  const shell = { floor: { normal: [0, 1, 0], offset: 0 }, walls: [] };
  const editor = new MaskEditor({ stack, shell, size: { scale: 1, reach: 5 } }, NAMES, names);
  const truth = await allIds(film());
  return { stack, editor, truth, overlap: async (id, made) => iouOf(truth, id, await allIds(stack), made) };
}

test("a click adds the whole thing, with its far side, and says why where it cannot", async () => {
  const { editor, overlap } = await open((id) => (id === TABLE ? id : 0));
  const add = async (point) => editor.edit({ kind: "add", at: await editor.clickOn(point) });
  expect([await add(ON.crate), await add(ON.vase)]).toEqual([2, 3]);
  expect(Math.min(await overlap(CRATE, 2), await overlap(VASE, 3), await overlap(TABLE, 1))).toBeGreaterThan(
    0.9,
  );
  await expect(add(ON.table)).rejects.toThrow(/Use Split/);
  await expect(add(ON.rug)).rejects.toThrow(/brush/);
  await expect(editor.clickOn([0, 0.73, 0])).rejects.toThrow(/No frame shows/);
});

test("two clicks split an object at its crease, and merging puts it together", async () => {
  const { stack, editor, overlap } = await open((id) => (id === VASE ? TABLE : id), { 1: "table" });
  const before = await allIds(stack);
  const [first, second, other] = await Promise.all(
    [ON.table, ON.vase, ON.crate].map((point) => editor.clickOn(point)),
  );
  await expect(editor.edit({ kind: "split", at: [first, other] })).rejects.toThrow(/one object/);
  expect(await editor.edit({ kind: "split", at: [first, second] })).toBe(5);
  expect(Math.min(await overlap(VASE, 5), await overlap(TABLE, TABLE))).toBeGreaterThan(0.9);
  await editor.edit({ kind: "merge", id: TABLE, into: 5 });
  expect(iouOf(before, TABLE, await allIds(stack), 5)).toBe(1);
  expect((await editor.read()).names).toEqual({ 3: "", 4: "", 5: "table" });
});

test("a stroke in one frame paints its surface in the others, and nothing behind; erasing spares other objects", async () => {
  const { stack, editor, truth } = await open(() => 0);
  const { frame, x, y } = await editor.clickOn(ON.vase);
  const stroke = {
    frame,
    points: [
      [x - 2, y],
      [x + 2, y],
    ],
    radius: 12,
  };
  const id = await editor.edit({ kind: "paint", stroke });
  const ids = await allIds(stack);
  const painted = [...ids.keys()].filter((i) => ids[i] === id);
  expect(new Set(painted.map((i) => Math.floor(i / (200 * 150)))).size).toBe(POSES.length);
  expect(new Set(painted.map((i) => truth[i]))).toEqual(new Set([VASE]));
  await editor.edit({ kind: "erase", stroke, id: 9 });
  expect((await editor.read()).names).toEqual({ 1: "" });
  await editor.edit({ kind: "erase", stroke, id });
  expect((await editor.read()).names).toEqual({});
});

test("any edits are undone exactly by restoring", async () => {
  const { stack, editor, truth } = await open((id) => id, { 2: "vase" });
  const start = await editor.read();
  const id = fc.integer({ min: 1, max: 4 });
  const point = fc.tuple(fc.integer({ min: -20, max: 220 }), fc.integer({ min: -20, max: 170 }));
  const stroke = fc.record({
    frame: fc.nat(7),
    points: fc.array(point, { minLength: 1, maxLength: 3 }),
    radius: fc.integer({ min: 1, max: 30 }),
  });
  const edit = fc.oneof(
    fc.record({ kind: fc.constantFrom("paint", "erase"), stroke }),
    fc.record({ kind: fc.constantFrom("merge", "delete", "rename"), id, into: id, name: fc.string() }),
  );
  const holds = fc.asyncProperty(fc.array(edit, { minLength: 2, maxLength: 4 }), async (edits) => {
    for (const one of edits) await editor.edit(one);
    await editor.restore(start);
    expect((await allIds(stack)).every((value, i) => value === truth[i])).toBe(true);
    expect((await editor.read()).names).toEqual({ 1: "", 2: "vase", 3: "", 4: "" });
  });
  await fc.assert(holds, { seed: 5, numRuns: 5 });
});

test("the segmenter's mask reaches the far side of a thing, and serves for a rug, which has no shape", async () => {
  const { editor, overlap } = await open((id) => (id === VASE || id === TABLE ? TABLE : 0));
  editor.segmenter = await Segmenter.load(await nodeRuntime(gpu), tinySegmenter());
  for (const [name, id] of [
    ["vase", VASE],
    ["rug", RUG],
  ]) {
    const made = await editor.edit({ kind: "add", at: await editor.clickOn(ON[name]) });
    expect(await overlap(id, made)).toBeGreaterThan(0.8);
  }
  await editor.segmenter.release();
});

test("frames that were not edited take their ids through depth, in a run and in the saved capture", async () => {
  const { stack, editor } = await open((id) => id, { 2: 'a "vase"' });
  const corrections = await editor.read();
  const poses = [...POSES, orbit(16)[9]];
  const [whole, names] = [await changeIds(film(poses), () => 0), [...NAMES, "between"]];
  const truth = [...(await film(poses).read(8)).ids];
  const frames = poses.map((worldFromCamera, i) => ({
    name: names[i],
    worldFromCamera,
    load: () => whole.read(i),
  }));
  const capture = { name: "room", format: "", frames, hasMasks: false, instanceNames: {}, notes: [] };
  const files = {};
  const edited = {
    stack,
    indices: [...POSES.keys()],
    sceneFromCapture: mat4.identity(),
    names: corrections.names,
  };
  await writeNative(correctedCapture(capture, edited), async (path, bytes) =>
    Object.assign(files, { [path]: bytes }),
  );
  const saved = await openFiles(files);
  expect([saved.instanceNames, saved.masksAreFinal]).toEqual([{ 2: 'a "vase"' }, true]);
  expect((await saved.frames[3].load(Infinity)).ids).toEqual((await stack.read(3)).ids);

  await applyCorrections(whole, names, corrections);
  for (const { ids } of [await saved.frames[8].load(Infinity), await whole.read(8)])
    for (const id of [TABLE, VASE, CRATE]) expect(iouOf(truth, id, [...ids], id)).toBeGreaterThan(0.9);
  await expect(
    applyCorrections(
      whole,
      names.map((name) => `other ${name}`),
      corrections,
    ),
  ).rejects.toThrow(/other frames/);
});

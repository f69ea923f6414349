import { expect, test } from "vitest";
import { lookAt } from "../geometry/camera.ts";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { box } from "../procedural/parts.ts";
import { allIds, block, FLOOR, iouOf, orbit, photograph, ROOM, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { analyseStructure } from "./analyse-structure.ts";
import { MAX_OBJECTS } from "./find-objects.ts";

/** Runs without the masks, and gives the found id that best fits each true object, with their IoU. */
async function find(stack) {
  const truth = await allIds(stack);
  const { notes } = await analyseStructure(stack, { findObjects: true, seed: 0 });
  const found = await allIds(stack);
  const [trueIds, foundIds] = [truth, found].map((ids) =>
    [...new Set(ids)].filter(Boolean).sort((a, b) => a - b),
  );
  const match = (a) =>
    foundIds.map((id) => ({ id, iou: iouOf(truth, a, found, id) })).sort((x, y) => y.iou - x.iou)[0];
  return { notes, found, foundIds, matches: () => trueIds.map(match) };
}

test("each thing is one object, largest first, down to the floor, and the same every time", async () => {
  const things = [
    table(0.3, 0.3),
    block([1.1, 0.7, 0.45], [0, 0, -2.27]),
    block([0.35, 0.4, 0.35], [-0.9, 0, -0.4]),
    block([0.2, 0.3, 0.2], [0.3, 0.75, 0.3]),
  ];
  const stack = () => photograph(scope, [ROOM, ...things], orbit(12));
  const { foundIds, matches, found } = await find(stack());
  expect(foundIds).toEqual([1, 2, 3, 4]);
  expect(matches().map(({ id }) => id)).toEqual([1, 2, 3, 4]);
  for (const { iou } of matches()) expect(iou).toBeGreaterThan(0.88);
  expect((await find(stack())).found.every((id, i) => id === found[i])).toBe(true);
});

test("furniture that only touches is separate", async () => {
  const handle = block([0.2, 0.04, 0.04], [0, 0.4, 0]);
  const things = [
    mergeMeshes([block([0.7, 0.7, 0.6], [-0.45, 0, 0]), handle]),
    block([0.5, 0.6, 0.5], [0.35, 0, 0]),
  ];
  const { matches, foundIds } = await find(photograph(scope, [FLOOR, ...things], orbit(10)));
  expect(foundIds).toEqual([1, 2]);
  for (const { iou } of matches()) expect(iou).toBeGreaterThan(0.9);
});

test("a passer-by in one frame, a crumb and a frame with a poor pose make no object", async () => {
  const meshes = [FLOOR, block([0.6, 0.6, 0.6], [0.5, 0, 0]), block([0.05, 0.08, 0.05], [-0.6, 0, 0.8])];
  const stack = photograph(scope, meshes, orbit(12));
  const passing = photograph(scope, [...meshes, block([0.4, 1.2, 0.4], [-0.7, 0, 0])], orbit(12));
  await stack.write(6, await passing.read(6));
  stack.setPoses(
    stack.cameras.map(({ worldFromCamera }, i) =>
      mat4.multiply(mat4.translation([0, i === 2 ? 0.08 : 0, 0]), worldFromCamera),
    ),
  );
  const { foundIds, matches } = await find(stack);
  expect(foundIds).toEqual([1]);
  expect(matches()[0].iou).toBeGreaterThan(0.9);
});

const chair = (x, z, side, color = [60, 110, 170]) =>
  mergeMeshes([
    box([0.44, 0.05, 0.44], [x, 0.42, z], color),
    box([0.44, 0.45, 0.04], [x, 0.47, z + side * 0.2], color),
    ...[-0.19, 0.19].flatMap((dx) =>
      [-0.19, 0.19].map((dz) => box([0.05, 0.42, 0.05], [x + dx, 0, z + dz], color)),
    ),
  ]);

async function expectEachFound(stack, count, least = 0.75) {
  const { foundIds, matches } = await find(stack);
  expect(foundIds).toHaveLength(count);
  expect(new Set(matches().map(({ id }) => id)).size).toBe(count);
  for (const { iou } of matches()) expect(iou).toBeGreaterThan(least);
}

test("chairs that are pushed against a table are separate, even in its colour", async () => {
  const things = [table(0, 0), chair(0, 0.225, 1), chair(0, -0.225, -1, [180, 150, 120])];
  await expectEachFound(photograph(scope, [FLOOR, ...things], orbit(12)), 3);
});

test("cabinets side by side against a wall, a box at the edge of one and a screen above are separate", async () => {
  const things = [
    box([0.8, 0.7, 0.5], [-0.4, 0, -2.25], [150, 90, 50]),
    box([0.8, 0.5, 0.5], [0.4, 0, -2.25], [90, 120, 160]),
    box([0.25, 0.25, 0.2], [-0.66, 0.7, -2.2], [60, 160, 70]),
    box([0.8, 0.45, 0.05], [0.4, 0.9, -2.475], [20, 20, 20]),
  ];
  const poses = [-1.2, -0.6, 0, 0.6, 1.2].map((x) => lookAt([x, 1.5, -0.3], [0, 0.7, -2.5]));
  await expectEachFound(photograph(scope, [ROOM, ...things], poses), 4);
});

test("a black box that gives no depth is found by its outline", async () => {
  const stack = photograph(scope, [FLOOR, box([0.5, 0.6, 0.5], [0, 0, 0], [15, 15, 15])], orbit(12));
  for (const frame of stack.cameras.keys()) {
    const image = await stack.read(frame);
    await stack.write(frame, { ...image, depth: image.depth.map((depth, i) => (image.ids[i] ? 0 : depth)) });
  }
  await expectEachFound(stack, 1, 0.8);
});

test("what is in line with a window wall is no object, but what stands before it is", async () => {
  const white = [230, 230, 225];
  const pier = box([0.8, 3, 0.3], [0, 0, -2.15], white);
  const mullion = (x) => box([0.3, 1.8, 0.35], [x, 0, -2.2], white);
  const building = mergeMeshes([FLOOR, pier, mullion(-1.1), mullion(1.1)]);
  const poses = [-1.2, -0.6, 0, 0.6, 1.2].flatMap((x) =>
    [0.7, 1.9].map((y) => lookAt([x, 1.5, 0.8], [x / 2, y, -2])),
  );
  await expectEachFound(photograph(scope, [building, block([0.5, 0.5, 0.5], [0.6, 0, -1.3])], poses), 1);
});

test("the far arm of an armchair that faces a wall is no object of its own", async () => {
  const armchair = mergeMeshes([
    block([0.9, 0.95, 0.12], [0, 0, 0.4]),
    block([0.12, 0.9, 0.8], [0.39, 0, -0.05]),
    block([0.12, 0.6, 0.5], [-0.39, 0, -0.2]),
    block([0.4, 0.6, 0.1], [-0.2, 0, -0.4]),
  ]);
  await expectEachFound(photograph(scope, [FLOOR, armchair], orbit(10)), 1);
});

const CRATES = [block([0.6, 0.6, 0.5], [-0.6, 0, 0]), block([0.4, 0.4, 0.4], [0.6, 0, 0.2])];

test("things are found with no floor, with no walls, and in one frame", async () => {
  await expectEachFound(photograph(scope, [block([0, 0, 0], [0, 0, 0]), ...CRATES], orbit(8)), 2);
  await expectEachFound(photograph(scope, [FLOOR, ...CRATES], orbit(8)), 2);
  await expectEachFound(photograph(scope, [ROOM, ...CRATES], [lookAt([0.2, 1.5, 2.2], [0, 0.4, 0])]), 2);
});

test("a capture that is wider than the voxels reach says so", async () => {
  const poses = [...orbit(6), lookAt([30, 1.5, 0], [28, 0, 0])];
  const { notes } = await find(photograph(scope, [FLOOR, ...CRATES], poses));
  expect(notes).toContainEqual(expect.stringMatching(/only within 20 m of the capture's middle/));
});

test("each of two storeys has its things, and the upper floor is none", async () => {
  const upstairs = mat4.translation([0, 2.9, 0]);
  const house = mergeMeshes([ROOM, transformMesh(ROOM, upstairs)]);
  const things = [
    ...CRATES,
    ...[table(0, 0), chair(0, 0.225, 1)].map((mesh) => transformMesh(mesh, upstairs)),
  ];
  const poses = [...orbit(8), ...orbit(10).map((pose) => mat4.multiply(upstairs, pose))];
  await expectEachFound(photograph(scope, [house, ...things], poses), 4);
});

test("a close-up of small things works as a room does", async () => {
  const things = [block([0.15, 0.15, 0.1], [-0.1, 0, 0]), block([0.07, 0.1, 0.07], [0.12, 0, 0.05])];
  const poses = orbit(8).map((pose) => mat4.setTranslation(pose, vec3.scale(mat4.getTranslation(pose), 0.2)));
  const { matches, foundIds } = await find(
    photograph(scope, [block([1.2, 0.1, 1.2], [0, -0.1, 0]), ...things], poses),
  );
  expect(foundIds).toEqual([1, 2]);
  for (const { iou } of matches()) expect(iou).toBeGreaterThan(0.9);
});

test("objects past the limit are left out, and an empty room has none", async () => {
  const crates = Array.from({ length: 49 }, (_, i) =>
    block([0.25, 0.25, 0.25], [((i % 7) - 3) * 0.4, 0, (Math.floor(i / 7) - 3) * 0.4]),
  );
  const { foundIds, notes } = await find(photograph(scope, [FLOOR, ...crates], orbit(12)));
  expect(foundIds).toHaveLength(MAX_OBJECTS);
  expect(notes.at(-1)).toMatch(/limit of the 40 best seen: \d/);
  expect((await find(photograph(scope, [ROOM], orbit(4)))).foundIds).toEqual([]);
});

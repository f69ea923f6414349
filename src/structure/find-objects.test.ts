import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { block, FLOOR, orbit, photograph, ROOM, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { analyseStructure } from "./analyse-structure.ts";
import { MAX_OBJECTS } from "./find-objects.ts";

const allIds = async (stack) =>
  (await Promise.all(stack.cameras.map((_, i) => stack.read(i)))).flatMap(({ ids }) => [...ids]);

/** Runs without the masks, and gives the found id that best fits each true object, with their IoU. */
async function find(stack) {
  const truth = await allIds(stack);
  const { notes } = await analyseStructure(stack, { findObjects: true, seed: 0 });
  const found = await allIds(stack);
  const [trueIds, foundIds] = [truth, found].map((ids) =>
    [...new Set(ids)].filter(Boolean).sort((a, b) => a - b),
  );
  const iou = (a, b) => {
    let [both, either] = [0, 0];
    for (let i = 0; i < truth.length; i++) {
      both += truth[i] === a && found[i] === b;
      either += truth[i] === a || found[i] === b;
    }
    return both / either;
  };
  const match = (a) => foundIds.map((id) => ({ id, iou: iou(a, id) })).sort((x, y) => y.iou - x.iou)[0];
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

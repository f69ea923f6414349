import { expect, test } from "vitest";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { block, ROOM, table } from "../testing/box-room.ts";
import { gpu } from "../testing/gpu.ts";
import { sidesOf, wallWithOpening, worldOf } from "../testing/worlds.ts";
import { proceduralWorld } from "./procedural-world.ts";
import { surveyWorld } from "./survey-world.ts";
import { visibleSurface } from "./visible-surface.ts";

const survey = (world, placement) => surveyWorld(gpu, world, { seed: 0, ...placement });
const refusal = (...given) =>
  survey(...given).then(
    ({ sceneFromWorld }) => `accepted with ${sceneFromWorld}`,
    ({ message }) => message,
  );
const moved = (world, matrix) => ({
  ...world,
  meshes: world.meshes.map(({ mesh, id }) => ({ mesh: transformMesh(mesh, matrix), id })),
});
const QUARTER = Math.PI / 2;

test.each(
  [
    ["+Y", mat4.identity()],
    ["-Y", mat4.rotationX(2 * QUARTER)],
    ["+Z", mat4.rotationX(QUARTER)],
    ["-Z", mat4.rotationX(-QUARTER)],
    ["+X", mat4.rotationZ(-QUARTER)],
    ["-X", mat4.rotationZ(QUARTER)],
  ].map((row, seed) => [...row, seed]),
)("up is found when it is %s", async (_, turn, seed) => {
  const { sceneFromWorld } = await survey(moved(proceduralWorld(seed), turn));
  expect(vec3.transformMat4([0, 1, 0], mat4.multiply(sceneFromWorld, turn))[1]).toBeCloseTo(1);
});

test("the user's up is taken over the room's own signs", async () => {
  const { sceneFromWorld } = await survey(worldOf(ROOM, table(0, 0)), { up: [0.1, 0, -1] });
  expect(vec3.transformMat4([0, 0, -1], sceneFromWorld)[1]).toBe(1);
});

test("the agent starts in the largest room, unless it is told where", async () => {
  const world = worldOf(ROOM, block([0.1, 2.6, 5], [1, 0, 0]));
  const chosen = await survey(world);
  expect(chosen.start[0]).toBeLessThan(0.1);
  const told = await survey(world, { start: [1.8, 1, 0] });
  expect(told.start).toEqual([1.8, 1, 0]);
  expect(told.region.length).toBeLessThan(chosen.region.length / 2);
  expect((await survey(world, { driveHeight: 1.25 })).start[1]).toBeCloseTo(1.25);
  expect(await refusal(world, { start: [0.85, 1, 0] })).toMatch("0.10 m from a surface");
  expect(await refusal(world, { start: [9, 1, 0] })).toMatch("outside");
});

test("a world that may be in feet is explored, with a note", async () => {
  const { world } = await survey(
    moved(worldOf(block([2.5, 2.5, 2.5], [0, 0, 0])), mat4.uniformScaling(3.28)),
  );
  expect(world.notes).toEqual([expect.stringMatching(/about 8 m high.*feet/)]);
});

test("only surface that a reachable place can see counts", async () => {
  const closet = block([0.1, 2.6, 5], [1.5, 0, 0]);
  const known = await survey(worldOf(ROOM, wallWithOpening(-1, 0, [0, 2], 2.6, 5), closet));
  const xs = visibleSurface(known, known.region).filter((_, i) => i % 3 === 0);
  expect(Math.max(...xs)).toBeCloseTo(1.45);
  expect(Math.min(...xs)).toBeCloseTo(-2.5);
});

test("a room with no ceiling will do, and one with no floor says so", async () => {
  const { floor, ceiling, ...walls } = sidesOf(5, 2.6, 4);
  const things = mergeMeshes([table(1, 0), block([0.6, 0.9, 1.5], [-2.1, 0, 0])]);
  expect((await survey(worldOf(floor, ...Object.values(walls), things))).sceneFromWorld).toEqual(
    mat4.identity(),
  );
  expect(await refusal(worldOf(ceiling, ...Object.values(walls), things))).toMatch("test.glb has no floor");
  expect(await refusal(worldOf(...Object.values(walls), things))).toMatch("test.glb has no floor");
});

test.each([1000, 100, 39.37, 10, 0.01])(
  "a world whose lengths are %f times too large is told its unit",
  async (factor) => {
    expect(await refusal(moved(worldOf(ROOM), mat4.uniformScaling(factor)))).toMatch(
      "unit is probably not the metre",
    );
  },
);

test.each([
  ["a crawl space", block([4, 0.3, 4], [0, 0, 0])],
  ["a bare floor", block([4, 0.1, 4], [0, 0, 0])],
  ["a table", table(0, 0)],
])("%s has no free space", async (_, mesh) => {
  expect(await refusal(worldOf(mesh))).toMatch("test.glb has no free space");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { distanceToPlane } from "../geometry/plane.ts";
import { mat4, quat, vec3 } from "../geometry/transform.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { block, FLOOR, orbit, photograph, ROOM, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { analyseStructure } from "./analyse-structure.ts";

const CABINET = block([0.8, 0.7, 0.5], [0, 0, 0]);
const analyse = (stack, more) => analyseStructure(stack, { findObjects: false, seed: 0, ...more });
const upOf = (matrix) => [matrix[1], matrix[5], matrix[9]];
/** How far each wall is from the room's origin, to the centimetre. */
const wallDistances = ({ room, sceneFromCapture }) =>
  room.walls.map((wall) => Number(distanceToPlane(wall, mat4.getTranslation(sceneFromCapture)).toFixed(2)));

test("a noisy room in any pose, filmed any way round, is stood upright with its planes within 5 mm", async () => {
  const angle = fc.integer({ min: 0, max: 11 }).map((step) => (step * Math.PI) / 6);
  const holds = fc.asyncProperty(angle, angle, fc.integer({ min: 0, max: 3 }), async (a, b, quarterRolls) => {
    const captureFromRoom = mat4.setTranslation(mat4.fromQuat(quat.fromEuler(a, 0.3, b, "xzy")), [30, -4, 7]);
    const poses = orbit(8).map((pose) => mat4.rotateZ(pose, (quarterRolls * Math.PI) / 2));
    const stack = photograph(scope, [ROOM, CABINET], poses, captureFromRoom);
    await addSensorNoise(stack, { depthNoise: 0.001, dropout: 0, maskError: 0, seed: 1 });
    const { sceneFromCapture, room } = await analyse(stack);
    const sceneFromRoom = mat4.multiply(sceneFromCapture, captureFromRoom);
    const origin = mat4.getTranslation(sceneFromRoom);
    expect(mat4.determinant(sceneFromCapture)).toBeCloseTo(1, 9);
    expect(vec3.distance(upOf(sceneFromRoom), [0, 1, 0])).toBeLessThan(0.003);
    expect(vec3.length(origin)).toBeLessThan(1.5);
    expect(Math.abs(distanceToPlane(room.floor, origin))).toBeLessThan(0.002);
    expect(stack.cameras[3].worldFromCamera[13]).toBeCloseTo(1.5, 2);
    const upright = room.walls.filter(({ normal }) => normal[1] > -0.5);
    expect(upright.map((wall) => distanceToPlane(wall, origin))).toEqual(
      Array(4).fill(expect.closeTo(2.5, 2)),
    );
  });
  await fc.assert(holds, { seed: 3, numRuns: 6, endOnFailure: true });
});

test("up snaps to the capture's axis within a degree, and a format's gravity is taken as it is", async () => {
  const tilted = (degrees) =>
    photograph(scope, [FLOOR, CABINET], orbit(4), mat4.rotationX(((90 + degrees) * Math.PI) / 180));
  expect(upOf((await analyse(tilted(0.6))).sceneFromCapture)[2]).toBeCloseTo(1, 9);
  expect(upOf((await analyse(tilted(3))).sceneFromCapture)[1]).toBeCloseTo(-0.052, 2);
  const sloping = await analyse(tilted(3), { up: [0, 0, 1] });
  expect(upOf(sloping.sceneFromCapture)[2]).toBeCloseTo(1, 9);
  expect(Math.abs(sloping.room.floor.normal[2])).toBeCloseTo(0.052, 2);
});

test("a wardrobe's faces and a table's top are not the room's planes, with masks or without", async () => {
  const wardrobe = block([2, 2.1, 0.6], [0, 0, -2.2]);
  for (const meshes of [[ROOM, wardrobe, table(0, 0)], [mergeMeshes([ROOM, wardrobe, table(0, 0)])]]) {
    const structure = await analyse(photograph(scope, meshes, orbit(6, 100)));
    expect(new Set(wallDistances(structure))).toEqual(new Set([2.5]));
    expect(structure.sceneFromCapture[13]).toBeCloseTo(0, 2);
  }
});

test("a screen with the room behind it is no wall", async () => {
  const screen = block([2, 2.6, 0.1], [0, 0, 0]);
  const structure = await analyse(photograph(scope, [mergeMeshes([ROOM, screen])], orbit(8)));
  expect(wallDistances(structure)).toEqual([2.5, 2.5, 2.5, 2.5]);
});

test("with no floor in sight, it says so and keeps the masks", async () => {
  const stack = photograph(scope, [block([0, 0, 0], [0, 0, 0]), CABINET], orbit(4));
  const { ids } = await stack.read(0);
  const { room, notes, sceneFromCapture } = await analyse(stack);
  expect([room.floor, room.walls, notes]).toEqual([undefined, [], [expect.stringMatching(/No floor/)]]);
  expect(upOf(sceneFromCapture)).toEqual([0, 1, 0].map((value) => expect.closeTo(value)));
  expect((await stack.read(0)).ids).toEqual(ids);
});

test("one frame is enough for up and the floor, and of two storeys the lower is the floor", async () => {
  const single = await analyse(photograph(scope, [ROOM, CABINET], orbit(1), mat4.rotationX(2)));
  expect(upOf(mat4.multiply(single.sceneFromCapture, mat4.rotationX(2)))[1]).toBeCloseTo(1, 4);
  expect(single.room.floor.offset).toBeCloseTo(0, 2);
  const upstairs = orbit(6).map((pose) => mat4.multiply(mat4.translation([0, 2.8, 0]), pose));
  const house = mergeMeshes([ROOM, block([5, 2.6, 5], [0, 2.8, 0])]);
  const { sceneFromCapture, tops } = await analyse(photograph(scope, [house], [...upstairs, ...orbit(4)]));
  expect(sceneFromCapture[13]).toBeCloseTo(0, 2);
  expect(tops.map(({ offset }) => -offset).sort((a, b) => a - b)).toEqual(
    [0, 2.8].map((y) => expect.closeTo(y, 2)),
  );
});

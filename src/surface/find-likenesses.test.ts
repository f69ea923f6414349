import { expect, test } from "vitest";
import { subjectOf } from "../flow/subject.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import { placed } from "../procedural/parts.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { block, orbit, photograph, ROOM } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { findLikenesses } from "./find-likenesses.ts";
import { weighPixels } from "./measurements.ts";

const seat = [block([0.6, 0.4, 0.6], [0, 0, 0]), block([0.6, 0.5, 0.15], [0, 0.4, -0.225])];
const chair = mergeMeshes(seat);
const oneArmed = mergeMeshes([...seat, block([0.15, 0.3, 0.6], [0.225, 0.4, 0])]);

async function likenessesOf(meshes, poses) {
  const stack = photograph(scope, [ROOM, ...meshes], poses);
  await addSensorNoise(stack, { depthNoise: 0.0005, dropout: 0, maskError: 0, seed: 0 });
  const subjects = (await findSightings(stack)).map((sighting) => subjectOf(stack, sighting, []));
  return findLikenesses(subjects, weighPixels(scope, stack));
}

test.each([1, 2, 3])("equal objects are matched however they are turned (seed %i)", async (seed) => {
  const random = new Random(seed);
  const [a, b] = [-0.6, 0.6].map((x) => ({ at: [x, 0, 0], turn: random.between(0, 6.3) }));
  const found = await likenessesOf(
    [a, b].map(({ at, turn }) => placed(oneArmed, at, turn)),
    orbit(10),
  );
  expect(found.map((likenesses) => likenesses.map(({ id }) => id))).toEqual([[2], [1]]);
  const corner = ({ at, turn }) =>
    vec3.transformMat4([0.3, 0.9, -0.3], mat4.rotateY(mat4.translation(at), turn));
  expect(vec3.distance(vec3.transformMat4(corner(a), found[0][0].thereFromHere), corner(b))).toBeLessThan(
    0.015,
  );
});

test("a chair is its own mirror image from left to right only, and a one-armed one is no likeness of it", async () => {
  const found = await likenessesOf([placed(chair, [-0.6, 0, 0]), placed(oneArmed, [0.6, 0, 0])], orbit(10));
  expect(found.map((likenesses) => likenesses.map(({ id }) => id))).toEqual([[1], []]);
  const mirrored = vec3.transformMat4([-0.9, 0.5, 0.3], found[0][0].thereFromHere);
  expect(vec3.distance(mirrored, [-0.3, 0.5, 0.3])).toBeLessThan(0.015);
});

test("a wardrobe seen only from the front is not mirrored in its own doors", async () => {
  const [likenesses] = await likenessesOf([block([1, 1.7, 0.6], [0, 0, -0.8])], orbit(4, 10));
  const front = [0.2, 1, -0.5];
  expect(likenesses.map(({ thereFromHere }) => vec3.transformMat4(front, thereFromHere))).toEqual([
    [expect.closeTo(-0.2, 1), expect.closeTo(1, 2), expect.closeTo(-0.5, 1)],
  ]);
  expect(mat4.getAxis(likenesses[0].thereFromHere, 2)[2]).toBeCloseTo(1, 2);
});

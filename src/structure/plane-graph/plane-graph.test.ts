import fc from "fast-check";
import { expect, test } from "vitest";
import { lookAt } from "../../geometry/camera.ts";
import { distanceToPlane } from "../../geometry/plane.ts";
import { mat4, quat, vec3 } from "../../geometry/transform.ts";
import { addSensorNoise } from "../../raster/add-sensor-noise.ts";
import { block, FLOOR, orbit, photograph, ROOM, table } from "../../testing/box-room.ts";
import { scope } from "../../testing/gpu.ts";
import { PlaneGraph } from "./plane-graph.ts";

async function observed(stack, graph = new PlaneGraph()) {
  for (const frame of stack.cameras.keys()) await graph.observe(stack, frame);
  return graph;
}
const look = (meshes, poses, graph?) => observed(photograph(scope, meshes, poses), graph);
const levelAt = (graph, y) =>
  graph.assess().planes.filter(({ normal, offset }) => normal[1] > 0.99 && Math.abs(offset + y) < 0.01);
/** From the middle of `ROOM`, all round, at the floor and at the ceiling. */
const ALL_ROUND = [-1.2, 0, 1.2].flatMap((rise) =>
  [0, 1, 2, 3, 4, 5].map((i) => lookAt([0, 1.3, 0], [Math.sin(i * 1.047), 1.3 + rise, Math.cos(i * 1.047)])),
);

test("a noisy room in any pose is six structural planes within 3 mm, joined by a tree", async () => {
  const holds = fc.asyncProperty(
    fc.integer({ max: 6, min: 0 }),
    fc.integer({ max: 6, min: 0 }),
    async (a, b) => {
      const worldFromRoom = mat4.setTranslation(mat4.fromQuat(quat.fromEuler(a, 0.3, b, "xzy")), [30, -4, 7]);
      const stack = photograph(scope, [ROOM], ALL_ROUND, worldFromRoom);
      await addSensorNoise(stack, { depthNoise: 0.001, dropout: 0, maskError: 0, seed: 1 });
      const assessed = (await observed(stack)).assess();
      const { planes, tree } = assessed;
      const middle = vec3.transformMat4([0, 1.3, 0], worldFromRoom);
      const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
      expect(planes.map((plane) => distanceToPlane(plane, middle))).toEqual(
        near([1.3, 1.3, 2.5, 2.5, 2.5, 2.5], 2.2),
      );
      expect(planes.map(({ area }) => area)).toEqual(near([25, 25, 13, 13, 13, 13], -0.5));
      for (const plane of planes) {
        expect(plane.structural).toBe(true);
        // Only the spots straight below and above the camera were missed.
        expect(plane.gaps.length > 0).toBe(plane.area > 20);
        for (const gap of plane.gaps) expect(vec3.distance(gap, middle)).toBeLessThan(1.36);
        expect(plane.quality).toBeGreaterThan(0.8);
      }
      expect(vec3.distance(planes[5].corners[0], planes[5].corners[2])).toBeCloseTo(Math.hypot(5, 2.6), 0.3);
      expect([tree.length, new Set(tree.flat()).size]).toEqual([5, 6]);
      expect(structuredClone(assessed)).toEqual(assessed);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 3, endOnFailure: true });
});

test("two table tops at one height stay apart, and a wall's fragments join behind a pillar", async () => {
  const tables = await look([FLOOR, table(-0.75, 0), table(0.75, 0)], orbit(6));
  expect(levelAt(tables, 0.75).map(({ area, structural }) => [area, structural])).toEqual(
    Array(2).fill([expect.closeTo(1, 0.4), false]),
  );
  const pillared = await look(
    [ROOM, block([0.5, 2.6, 0.3], [0, 0, 0])],
    [lookAt([0, 1.3, 1.5], [0, 1.3, 0])],
  );
  expect(pillared.assess().planes.filter(({ centroid }) => centroid[2] < -2.4)).toHaveLength(1);
});

test("a shadow on the floor is a target until it is seen, and the floor under the box never stays one", async () => {
  const meshes = [FLOOR, block([0.4, 0.6, 0.6], [0, 0, 0])];
  const graph = await look(meshes, [lookAt([0, 1.8, 1.8], [0, 0, 0])]);
  const [before] = levelAt(graph, 0);
  expect(before.gaps.filter(([, , z]) => z < -0.3).length).toBeGreaterThan(4);
  for (const [x, y, z] of before.gaps) expect(Math.abs(x) < 0.6 && Math.abs(y) < 0.01 && z < 0.3).toBe(true);
  const [after] = levelAt(await look(meshes, orbit(8), graph), 0);
  expect([after.id, after.gaps]).toEqual([before.id, []]);
  expect(after.gapRatio).toBeLessThan(before.gapRatio / 4);
  expect(after.quality).toBeGreaterThan(before.quality);
  expect(after.deficit).toBeCloseTo((1 - after.quality) * after.anomaly, 9);
});

test("a window and a picture leave no gap in their wall", async () => {
  const wall = [
    block([2, 2.6, 0.1], [-1.3, 0, -2]),
    block([2, 2.6, 0.1], [1.3, 0, -2]),
    block([0.6, 1, 0.1], [0, 0, -2]),
    block([0.6, 1, 0.1], [0, 1.6, -2]),
  ];
  const picture = block([0.6, 0.6, 0.06], [1, 1, -1.92]);
  const { planes } = (await look([...wall, picture], [lookAt([0, 1.3, 0.3], [0, 1.3, -2])])).assess();
  expect(planes.map(({ offset, gaps }) => [offset, gaps])).toEqual([
    [expect.closeTo(1.95, 2), []],
    [expect.closeTo(1.89, 2), []],
  ]);
});

test("a frame with no depth adds nothing, and one far from the origin loses nothing", async () => {
  expect((await look([FLOOR], [lookAt([0, 1, 0], [0, 9, 1])])).assess()).toEqual({ planes: [], tree: [] });
  const stack = photograph(scope, [FLOOR], orbit(2));
  const [near] = (await observed(stack)).assess().planes;
  stack.setPoses(orbit(2).map((pose) => mat4.multiply(mat4.translation([4e5, 3e5, 5e6]), pose)));
  const [far] = (await observed(stack)).assess().planes;
  expect([far.area, far.centroid[1]]).toEqual([expect.closeTo(near.area, 1), expect.closeTo(3e5, 3)]);
});

test("a floor that is seen at a glance ends at the wall", async () => {
  const poses = [0.3, 0.5, 0.7, 1].map((height) => lookAt([0, height, 2.2], [0, 0, -2.5]));
  const [floor] = levelAt(await look([ROOM], poses), 0);
  for (const [x, , z] of [...floor.corners, ...floor.gaps])
    expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(2.62);
});

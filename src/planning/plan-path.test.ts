import { pairs, range } from "d3-array";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { treeOf } from "../geometry/triangle-tree.ts";
import { DistanceField } from "../mapping/distance-field.ts";
import { block, ROOM, table } from "../testing/box-room.ts";
import { scope } from "../testing/gpu.ts";
import { voxelsOf, wallWithOpening } from "../testing/worlds.ts";
import { FreeSpace } from "./free-space.ts";
import { pathLength } from "./motion.ts";
import { planPath } from "./plan-path.ts";
import { Wavefront } from "./wavefront.ts";

async function spaceOf(meshes, drive) {
  const field = new DistanceField();
  await field.refresh(voxelsOf(scope, ...meshes));
  return new FreeSpace(field, drive);
}

test("paths go through the door, keep their distance, and are taut", async () => {
  const meshes = [ROOM, wallWithOpening(0.02, 1.53, [0, 2], 2.6, 5), table(1.2, -1)];
  const [space, tree, random] = [await spaceOf(meshes), treeOf(mergeMeshes(meshes)), new Random(0)];
  const wavefront = new Wavefront(space, [-1.53, 1.22, -1.81]);
  const beyond = wavefront.cells.filter(
    (cell) => space.positionOf(cell)[0] > 0.5 && space.positionOf(cell)[2] < 0,
  );
  for (const _ of range(12)) {
    const guide = wavefront.routeTo(random.pick(beyond));
    const path = planPath(space, guide, random);
    expect([path[0], path.at(-1)]).toEqual([guide[0], guide.at(-1)]);
    expect(pathLength(path)).toBeLessThan(0.92 * pathLength(guide));
    const points = pairs(path).flatMap(([a, b]) =>
      range(0, 1, 0.02).map((t) => new Vector3(...vec3.lerp(a, b, t))),
    );
    expect(Math.min(...points.map((point) => tree.closestPointToPoint(point).distance))).toBeGreaterThan(0.2);
  }
});

test("an agent that drives is stopped by what one that flies goes over", async () => {
  const meshes = [ROOM, block([0.3, 0.5, 5], [0, 0, 0])];
  const reaches = async (drive) => {
    const space = await spaceOf(meshes, drive);
    return [-2, 1.5].map((x) =>
      new Wavefront(space, [-1, 1.25, 0]).reaches(space.field.cellAt([x, 1.25, 1])),
    );
  };
  expect(await reaches()).toEqual([true, true]);
  expect(await reaches({ level: 1.25, height: 1.25 })).toEqual([true, false]);
});

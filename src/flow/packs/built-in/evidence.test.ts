import { expect, test } from "vitest";
import { boxSize } from "../../../geometry/box.ts";
import { mat4, vec3 } from "../../../geometry/transform.ts";
import { box, placed } from "../../../procedural/parts.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { camerasAround, FLOOR, FLOOR_PLANE, rendered } from "../../../testing/scenes.ts";
import { findSightings } from "../../../volume/find-sightings.ts";
import { cube, gridOver } from "../../../volume/grid.ts";
import { subjectOf } from "../../subject.ts";
import { gatherEvidence } from "./evidence.ts";
import { findObjectFrame } from "./object-frame.ts";

async function crateSeenFrom(angles, { turn = 0, planes = [FLOOR_PLANE] } = {}) {
  const mesh = placed(box([0.8, 0.5, 0.41], [0, 0, 0], [200, 20, 20]), [0, 0, 0], turn);
  const stack = rendered(camerasAround(angles, 200), [FLOOR, { mesh, id: 1 }]);
  return subjectOf(stack, (await findSightings(stack))[0], planes);
}

test("a view's evidence is its own, and all frames' is their sum with its likenesses'", async () => {
  const subject = await crateSeenFrom([0, Math.PI]);
  const grid = gridOver({ min: [-0.64, -0.2, -0.64], max: [0.64, 1.08, 0.64] }, cube(64));
  const probe = async (source, points) => {
    const values = new Float32Array(await gpu.read(gatherEvidence(scope, subject, source, grid).space));
    return points.map((point) => {
      const [x, y, z] = vec3.floor(vec3.transformMat4(point, mat4.inverse(grid.worldFromGrid)));
      return ["surface", "empty", "other", "hidden"].filter(
        (_, k) => values[(x + 64 * (y + 64 * z)) * 4 + k] > 0.5,
      );
    });
  };
  const [front, back, inside, before, behind, underground] = [
    [0, 0.25, 0.205],
    [0, 0.25, -0.205],
    [0, 0.25, 0],
    [0, 0.25, 0.4],
    [0, 0.15, -0.3],
    [0.5, -0.15, 0.5],
  ];
  expect(await probe(0, [front, back, inside, before, behind, underground])).toEqual([
    ["surface", "empty"],
    ["hidden"],
    ["hidden"],
    ["empty"],
    ["hidden"],
    ["other"],
  ]);
  expect(await probe("all frames", [back, inside, behind])).toEqual([
    ["surface", "empty"],
    ["hidden"],
    ["empty"],
  ]);

  const [fromFront] = subject.views;
  const mirrored = { ...subject, views: [fromFront], thereFromHere: mat4.scaling([1, 1, -1]) };
  Object.assign(subject, await crateSeenFrom([0]));
  expect(await probe("all frames", [back])).toEqual([["hidden"]]);
  subject.likenesses = [mirrored];
  expect(await probe("all frames", [back])).toEqual([["surface", "empty"]]);
  expect(await probe(0, [back])).toEqual([["hidden"]]);
});

test.each([0.2, 0.8, 1.3])(
  "the frame is square to a crate turned by %d and seen from one corner",
  async (turn) => {
    const { observed } = findObjectFrame(await crateSeenFrom([turn + 0.7], { turn }));
    const [x, , z] = boxSize(observed);
    expect([Math.min(x, z), Math.max(x, z)]).toEqual([expect.closeTo(0.41, 1), expect.closeTo(0.8, 1)]);
  },
);

test("the search box reaches to the wall behind, and no further forward than was seen", async () => {
  const frame = findObjectFrame(
    await crateSeenFrom([0], { planes: [FLOOR_PLANE, { normal: [0, 0, 1], offset: 0.35 }] }),
  );
  const depths = [frame.search.min, frame.search.max].map(
    (corner) => vec3.transformMat4(corner, frame.worldFromObject)[2],
  );
  expect(depths.sort((a, b) => a - b)).toEqual([expect.closeTo(-0.35, 1), expect.closeTo(0.205, 1)]);
});

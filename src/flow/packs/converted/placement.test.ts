import { range } from "d3-array";
import { expect, test } from "vitest";
import { mat4, transformPoints, vec3 } from "../../../geometry/transform.ts";
import { box } from "../../../procedural/parts.ts";
import { gpu, scope } from "../../../testing/gpu.ts";
import { largestDifference } from "../../../testing/reference-vectors.ts";
import { ALL_ROUND, observed } from "../../../testing/subjects.ts";
import { Generation } from "./generation.ts";
import { guessWorldFromCube, objectFrameOf } from "./placement.ts";
import { pointScalingOf, viewOf } from "./view.ts";
import { Voxels } from "./voxels.ts";

const crate = () => observed(box([0.3, 0.6, 0.4], [0, 0, 0], [200, 0, 0]), ALL_ROUND);
/** The anchor looks from +x. */
const ANCHOR = 1;

test("a view's point map, in SAM 3D's axes, lies on the object", async () => {
  const { stack } = await crate();
  const view = await viewOf(stack, ANCHOR, 1);
  const worldFromView = mat4.scale(stack.cameras[ANCHOR].worldFromCamera, [-1, -1, 1]);
  const own = transformPoints(
    view.points.filter((_, i) => view.mask[Math.floor(i / 3)]),
    worldFromView,
  );
  const offFaces = range(0, own.length, 3).map((i) =>
    Math.min(Math.abs(own[i] - 0.15), Math.abs(own[i + 1] - 0.6), Math.abs(own[i + 2] - 0.2)),
  );
  expect(offFaces.length).toBeGreaterThan(1000);
  expect(Math.max(...offFaces)).toBeLessThan(0.001);
  expect(
    vec3.distance(vec3.transformMat4(pointScalingOf(view).shift, worldFromView), [0, 0.3, 0]),
  ).toBeLessThan(0.3);
});

test("a view with no depth still has a finite scaling", () => {
  const view = { mask: Uint8Array.of(1), points: new Float32Array(3).fill(Number.NaN) };
  expect(pointScalingOf(view)).toEqual({ shift: [0, 0, 0], scale: 1 });
});

test("the guessed cube stands upright and faces the anchor, which observes its front and top (Eq. 7)", async () => {
  const subject = await crate();
  const worldFromCube = guessWorldFromCube(subject.points, subject.stack.cameras[ANCHOR]);
  expect(largestDifference(vec3.transformMat4([0, -0.25, 0.5], worldFromCube), [0.15, 0.6, 0])).toBeLessThan(
    0.03,
  );
  const frame = objectFrameOf(worldFromCube, { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
  expect(largestDifference(vec3.transformMat4([0, 1, 0], frame), [0, 1, 0])).toBeLessThan(0.03);

  const generation = new Generation(scope, { manifest: { kind: "trellis" } }, subject, { anchor: ANCHOR });
  const bits = new Uint32Array(
    await gpu.read(generation.observed([ANCHOR], mat4.uniformScale(worldFromCube, 1.1)).bits),
  );
  const seenAt = async (coords) => {
    const [cell] = new Uint32Array(
      await gpu.read(generation.observedCells(new Voxels(64, Int32Array.from(coords)))),
    );
    return (bits[cell >> 5] >> (cell & 31)) & 1;
  };
  const [front, back, top, bottom] = [
    [32, 17, 32],
    [32, 46, 32],
    [32, 32, 61],
    [32, 32, 2],
  ];
  expect([await seenAt(front), await seenAt(back), await seenAt(top), await seenAt(bottom)]).toEqual([
    1, 0, 1, 0,
  ]);
});

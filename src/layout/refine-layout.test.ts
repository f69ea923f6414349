import { expect, test } from "vitest";
import { FrameStack } from "../frames/frame-stack.ts";
import { lensWithFieldOfView, lookAt } from "../geometry/camera.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { quat, similarityMatrix, transformPoints, vec3 } from "../geometry/transform.ts";
import { FURNITURE } from "../procedural/furniture.ts";
import { box } from "../procedural/parts.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { scope } from "../testing/gpu.ts";
import { MAX_LAYOUT_OBJECTS, refineLayout } from "./refine-layout.ts";
import { TERMS, totalOf } from "./terms.ts";

const GREY = [150, 150, 150];
const room = { floor: { normal: [0, 1, 0], offset: 0 }, walls: [] };
const pose = (translation, degrees = 0, scale = 1) => ({
  rotation: quat.fromAxisAngle([0, 1, 0], (degrees * Math.PI) / 180),
  scale,
  translation,
});
const chair = { id: 3, mesh: FURNITURE.chair(new Random(1)), sceneFromObject: pose([-0.6, 0, 0], 20) };
const crate = { id: 700, mesh: box([0.6, 0.7, 0.4], [0, 0, 0], GREY), sceneFromObject: pose([0.5, 0, 0]) };
const moved = (object, sceneFromObject) => ({ ...object, sceneFromObject });

/** Six frames of the objects on a floor, from an arc of so many degrees about +Z. */
function film(objects, degrees = 300) {
  const cameras = [0, 1, 2, 3, 4, 5].map((i) => {
    const angle = ((i / 5 - 0.5) * degrees * Math.PI) / 180;
    const eye = [2.2 * Math.sin(angle), 1.1 + 0.4 * (i % 2), 2.2 * Math.cos(angle)];
    return { ...lensWithFieldOfView(200, 150, 60), cx: 92, worldFromCamera: lookAt(eye, [0, 0.4, 0]) };
  });
  const stack = new FrameStack(scope, cameras);
  renderMeshes(stack, [
    { id: 0, mesh: box([10, 1, 10], [0, -1, 0], GREY) },
    ...objects.map(({ id, mesh, sceneFromObject }) => ({
      id,
      mesh: transformMesh(mesh, similarityMatrix(sceneFromObject)),
    })),
  ]);
  return stack;
}

const refine = (stack, objects, more = {}) =>
  refineLayout({ stack, room, objects, iterations: 30, seed: 0, ...more });

/** The mean distance of the vertices from their true places, in millimetres. */
function error({ mesh, sceneFromObject }, found) {
  const [a, b] = [sceneFromObject, found].map((p) => transformPoints(mesh.positions, similarityMatrix(p)));
  let sum = 0;
  for (let i = 0; i < a.length; i += 3) sum += vec3.distance(a.subarray(i), b.subarray(i));
  return (3000 * sum) / a.length;
}

test("shifted, turned and scaled objects come back together, the same on every run", async () => {
  const stack = film([chair, crate]);
  const objects = [
    moved(chair, pose([-0.45, 0.05, 0.1], 45, 0.8)),
    moved(crate, pose([0.4, -0.08, -0.12], -25, 1.2)),
  ];
  const steps = [];
  const poses = await refine(stack, objects, { onIteration: (step) => steps.push(step) });
  expect(error(chair, poses[0])).toBeLessThan(8);
  expect(error(crate, poses[1])).toBeLessThan(3);
  expect(Math.abs(poses[1].scale - 1)).toBeLessThan(0.005);
  expect(steps.map((step) => step.iteration)).toEqual(Array.from({ length: 30 }, (_, i) => i + 1));
  expect(steps.at(-1).poses).toEqual(poses);
  expect(steps.at(-1).loss).toBeLessThan(steps[0].loss / 3);
  expect(steps[0].loss).toBe(totalOf(steps[0].terms));
  expect(TERMS.filter((name) => !steps.some(({ terms }) => terms[name] > 0))).toEqual([]);
  expect(await refine(stack, objects)).toEqual(poses);
});

test("a well-placed object stays, even with a wrong hidden side and wrong colours", async () => {
  const generated = { ...crate, mesh: box([0.6, 0.7, 0.56], [0, 0, -0.08], [200, 30, 30]) };
  expect(await refine(film([chair, crate], 70), [chair, generated])).toEqual([
    chair.sceneFromObject,
    crate.sceneFromObject,
  ]);
});

test("occlusion and missing depth neither shrink an object nor push it", async () => {
  const screen = {
    id: 0,
    mesh: box([1.4, 0.9, 0.05], [-0.25, 0, 0.5], GREY),
    sceneFromObject: pose([0, 0, 0]),
  };
  const stack = film([crate, screen], 120);
  for (let frame = 0; frame < 6; frame++) {
    const image = await stack.read(frame);
    // A band with no depth has no mask either, as when the masks come from the depth.
    for (const channel of [image.depth, image.ids]) channel.fill(0, 200 * 75, 200 * 88);
    await stack.write(frame, image);
  }
  const [found] = await refine(stack, [moved(crate, pose([0.56, 0.03, 0.05], 12, 0.9))]);
  expect(error(crate, found)).toBeLessThan(6);
});

test("an object that misses its mask altogether is found", async () => {
  const [found] = await refine(film([crate]), [moved(crate, pose([-1.5, 1.5, 0], 10))]);
  expect(error(crate, found)).toBeLessThan(6);
});

test("the penetration term alone parts two objects, and lifts one out of the floor", async () => {
  const twin = { ...crate, id: 2, sceneFromObject: pose([-0.11, 0, 0]) };
  const objects = [moved(crate, pose([0.5, -0.08, 0], 0, 1.4)), twin];
  const steps = [];
  const weights = { ...Object.fromEntries(TERMS.map((name) => [name, 0])), penetration: 1 };
  await refine(film([crate, twin]), objects, {
    iterations: 12,
    weights,
    onIteration: (step) => steps.push(step),
  });
  const [right, left] = steps.at(-2).poses.map(({ translation }) => translation);
  expect(steps.at(-1).loss).toBeLessThan(steps[0].loss / 10);
  expect(right[1]).toBeGreaterThan(-0.02);
  expect(right[0] - left[0]).toBeGreaterThan(0.64);
});

test("an object with no mask or no surface keeps its pose, and the others are still refined", async () => {
  const flat = { ...chair, mesh: { ...chair.mesh, positions: chair.mesh.positions.map(() => 0) } };
  const objects = [{ ...crate, id: 9 }, flat, moved(crate, pose([0.55, 0, 0]))];
  const stack = film([chair, crate]);
  const poses = await refine(stack, objects, { iterations: 15 });
  expect(poses.slice(0, 2)).toEqual([crate.sceneFromObject, chair.sceneFromObject]);
  expect(error(crate, poses[2])).toBeLessThan(5);
  expect(await refine(stack, [])).toEqual([]);
  expect(await refine(stack, [objects[2]], { iterations: 0 })).toEqual([objects[2].sceneFromObject]);
});

test("bad input is refused by name, and a run can be cancelled", async () => {
  const stack = film([crate]);
  await expect(refine(stack, [moved(crate, pose([0, Number.NaN, 0]))])).rejects.toThrow(/pose of object 700/);
  await expect(refine(stack, [crate, crate])).rejects.toThrow(/same id/);
  await expect(refine(stack, new Array(MAX_LAYOUT_OBJECTS + 1).fill(crate))).rejects.toThrow(/at most/);
  const controller = new AbortController();
  const onIteration = () => controller.abort(new Error("Stopped."));
  await expect(refine(stack, [crate], { signal: controller.signal, onIteration })).rejects.toThrow(
    "Stopped.",
  );
});

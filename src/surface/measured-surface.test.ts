import { expect, test } from "vitest";
import { subjectOf } from "../flow/subject.ts";
import { boundsOf } from "../geometry/box.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { mat4 } from "../geometry/transform.ts";
import { compareMeshes } from "../metrics/compare-meshes.ts";
import { isClosed } from "../metrics/is-closed.ts";
import { box } from "../procedural/parts.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { scope } from "../testing/gpu.ts";
import { camerasAround, FLOOR, FLOOR_PLANE, rendered } from "../testing/scenes.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { cube, gridOver } from "../volume/grid.ts";
import { voxelizeMesh } from "../volume/voxelize-mesh.ts";
import { measuredSurface } from "./measured-surface.ts";
import { measureNoise, weighPixels } from "./measurements.ts";

const RED = [220, 20, 20];
const crate = box([0.6, 0.4, 0.4], [0, 0, 0], RED);
const ALL_ROUND = [0.3, 1.1, 1.9, 2.7, 3.5, 4.3, 5.1, 5.9];

async function observe(truth, angles, noise = {}) {
  const stack = rendered(camerasAround(angles, 200), [FLOOR, { mesh: truth, id: 1 }]);
  await addSensorNoise(stack, { depthNoise: 0, dropout: 0, maskError: 0, seed: 0, ...noise });
  return subjectOf(stack, (await findSightings(stack))[0], [FLOOR_PLANE]);
}

/** Finishes a blue generated shape against what the subject's frames saw. */
function finish(subject, generated) {
  const grid = gridOver({ min: [-0.5, -0.2, -0.5], max: [0.5, 0.8, 0.5] }, cube(64));
  const colors = scope.upload(new Uint32Array(64 ** 3).fill(0xffff0000));
  const field = { grid, colors, distances: voxelizeMesh(scope, generated, grid).distances };
  return measuredSurface(
    subject,
    { field, worldFromObject: mat4.identity() },
    weighPixels(scope, subject.stack),
  );
}

test("the seen side is measured, the hidden side is generated, and the two are one closed surface", async () => {
  const tooFarForwardAndBack = box([0.6, 0.4, 0.6], [0, 0, 0], RED);
  const mesh = await finish(await observe(crate, [-0.1, 0, 0.1]), tooFarForwardAndBack);
  const { min, max } = boundsOf(mesh.positions);
  expect(isClosed(mesh)).toBe(true);
  expect(Math.abs(max[2] - 0.2)).toBeLessThan(0.006);
  expect(Math.abs(min[2] + 0.3)).toBeLessThan(0.006);
  const strongestChannel = (z) => {
    const vertex = mesh.measured.findIndex(
      (_, v) =>
        Math.abs(mesh.positions[v * 3 + 2] - z) < 0.004 &&
        mesh.positions[v * 3 + 1] > 0.05 &&
        mesh.positions[v * 3 + 1] < 0.3,
    );
    return [mesh.measured[vertex], mesh.colors[vertex * 3] > mesh.colors[vertex * 3 + 2] ? "red" : "blue"];
  };
  expect([strongestChannel(0.2), strongestChannel(-0.3)]).toEqual([
    [1, "red"],
    [0, "blue"],
  ]);
});

test("a thin part that the pack missed is kept, and the object stops at the floor", async () => {
  const truth = mergeMeshes([crate, box([0.025, 0.3, 0.025], [0, 0.4, 0], RED)]);
  const mesh = await finish(await observe(truth, ALL_ROUND), box([0.6, 0.5, 0.4], [0, -0.1, 0], RED));
  const { min, max } = boundsOf(mesh.positions);
  expect([min[1], max[1]]).toEqual([expect.closeTo(0, 2), expect.closeTo(0.7, 1)]);
  expect(compareMeshes(mesh, truth).chamfer).toBeLessThan(0.002);
});

test("missing depth is unknown, not empty, and noise averages out", async () => {
  const mesh = await finish(await observe(crate, ALL_ROUND, { dropout: 0.3, depthNoise: 0.002 }), crate);
  expect(isClosed(mesh)).toBe(true);
  expect(compareMeshes(mesh, crate).chamfer).toBeLessThan(0.003);
});

test("the measured noise follows the sensor's", async () => {
  const [clean, noisy] = await Promise.all(
    [0, 0.004].map((depthNoise) => observe(crate, ALL_ROUND, { depthNoise })),
  );
  expect(await measureNoise(clean.stack, weighPixels(scope, clean.stack), clean)).toBeLessThan(0.003);
  // About 0.004 * 1.6^2 along the ray, and less along the normal.
  expect(await measureNoise(noisy.stack, weighPixels(scope, noisy.stack), noisy)).toSatisfy(
    (noise) => noise > 0.005 && noise < 0.011,
  );
});

import { expect, test } from "vitest";
import { boundsOf } from "../geometry/box.ts";
import { mergeMeshes } from "../geometry/mesh.ts";
import { compareMeshes, sampledResult, sampledTruth } from "../metrics/compare-meshes.ts";
import { isClosed } from "../metrics/is-closed.ts";
import { box } from "../procedural/parts.ts";
import { scope } from "../testing/gpu.ts";
import { ALL_ROUND, generatedInBlue, observed } from "../testing/subjects.ts";
import { measuredSurface } from "./measured-surface.ts";
import { measureReliability, weighPixels } from "./measurements.ts";
import { simplify } from "./simplify.ts";

const RED = [220, 20, 20];
const crate = box([0.6, 0.4, 0.4], [0, 0, 0], RED);
const tooDeep = box([0.6, 0.4, 0.6], [0, 0, 0], RED);
const chamfer = (mesh, truth) => compareMeshes(sampledResult(mesh), sampledTruth(truth)).chamfer;

async function finish(subject, generated, neighbours = []) {
  const others = neighbours.map((mesh) => generatedInBlue(mesh).field);
  return (
    await measuredSurface(subject, generatedInBlue(generated), weighPixels(scope, subject.stack), others)
  ).mesh;
}

test("the seen side is measured, the hidden side is generated, and the two are one closed surface", async () => {
  const mesh = await finish(await observed(crate, [-0.1, 0, 0.1]), tooDeep);
  const { min, max } = boundsOf(mesh.positions);
  expect(isClosed(mesh)).toBe(true);
  expect(Math.abs(max[2] - 0.2)).toBeLessThan(0.006);
  expect(Math.abs(min[2] + 0.3)).toBeLessThan(0.006);
  const flagsOfFaceAt = (depth) =>
    new Set(
      mesh.measured.filter((_, v) => {
        const [x, y, z] = mesh.positions.subarray(v * 3);
        return Math.abs(z - depth) < 0.01 && Math.abs(x) < 0.25 && y > 0.05 && y < 0.2;
      }),
    );
  expect([flagsOfFaceAt(0.2), flagsOfFaceAt(-0.3)]).toEqual([new Set([1]), new Set([0])]);
});

test("where no frame saw, an object stops at its neighbour", async () => {
  const neighbour = box([0.9, 0.6, 0.2], [0, -0.1, -0.35], RED);
  const mesh = await finish(await observed(crate, [0]), tooDeep, [neighbour]);
  expect(Math.abs(boundsOf(mesh.positions).min[2] + 0.25)).toBeLessThan(0.006);
});

test("a thin part that the pack missed is kept, and the object stops at the floor", async () => {
  const truth = mergeMeshes([crate, box([0.025, 0.3, 0.025], [0, 0.4, 0], RED)]);
  const mesh = await finish(await observed(truth, ALL_ROUND), box([0.6, 0.5, 0.4], [0, -0.1, 0], RED));
  const { min, max } = boundsOf(mesh.positions);
  expect([min[1], max[1]]).toEqual([expect.closeTo(0, 2), expect.closeTo(0.7, 1)]);
  expect(chamfer(mesh, truth)).toBeLessThan(0.002);
});

test("a post that the sensor missed in half of the frames is kept", async () => {
  const withPost = mergeMeshes([crate, box([0.05, 0.45, 0.05], [0, 0.4, 0], RED)]);
  const [subject, without] = [await observed(withPost, ALL_ROUND), await observed(crate, ALL_ROUND)];
  for (const frame of [1, 3, 5, 7]) await subject.stack.write(frame, await without.stack.read(frame));
  expect(boundsOf((await finish(subject, crate)).positions).max[1]).toBeGreaterThan(0.8);
});

test("missing depth is unknown, noise averages out, and the surface stays closed within a triangle budget", async () => {
  const dense = await finish(await observed(crate, ALL_ROUND, { dropout: 0.3, depthNoise: 0.002 }), crate);
  const mesh = await simplify(dense, 0.0005, 500);
  expect(mesh.indices.length).toBeLessThanOrEqual(1500);
  expect(isClosed(mesh)).toBe(true);
  expect(chamfer(mesh, crate)).toBeLessThan(0.003);
});

test("the measured noise follows the sensor's", async () => {
  const noiseAt = async (depthNoise) => {
    const subject = await observed(crate, ALL_ROUND, { depthNoise });
    return (await measureReliability(subject.stack, weighPixels(scope, subject.stack), subject)).noise;
  };
  expect(await noiseAt(0)).toBeLessThan(0.003);
  // About 0.004 * 1.6^2 along the ray, and less along the normal.
  expect(await noiseAt(0.004)).toSatisfy((noise) => noise > 0.005 && noise < 0.011);
});

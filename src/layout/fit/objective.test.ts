import { least, mean, range } from "d3-array";
import { DoubleSide, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { Random } from "../../geometry/random.ts";
import { mat4, quat, vec3 } from "../../geometry/transform.ts";
import { gpu, scope } from "../../testing/gpu.ts";
import { chair, film, layoutOptions } from "../../testing/layout-scenes.ts";
import { makeBody, poseMatrix } from "./body.ts";
import { gatherEvidence } from "./evidence.ts";
import { SAMPLE_FLOATS, SIDE } from "./kernels.ts";
import { nearestLattices } from "./lattices.ts";
import { Objective } from "./objective.ts";

test("a lattice's cells hold sites that are about the nearest", async () => {
  const random = new Random(0);
  const sites = range(200).map(() => [random.next(), random.next() * 0.3, random.next()]);
  const box = { min: [0, 0, 0], max: [1, 0.3, 1] };
  const {
    lattices: [{ low, cellSize }],
    cells,
  } = nearestLattices(scope, [{ floats: Float32Array.from(sites.flat()), stride: 3, box, firstSite: 0 }]);
  const found = new Uint32Array(await gpu.read(cells));
  const excess = range(0, SIDE ** 3, 7).map((cell) => {
    const centre = range(3).map(
      (axis) => low[axis] + ((Math.floor(cell / SIDE ** axis) % SIDE) + 0.5) * cellSize[axis],
    );
    const distance = (site) => vec3.distance(site, centre);
    return distance(sites[found[cell] - 1]) - distance(least(sites, distance));
  });
  expect(Math.max(...excess)).toBeLessThan(vec3.length(cellSize));
  expect(mean(excess)).toBeLessThan(0.001);
});

test("rays cost what a plain ray caster says, and one step undoes most of a small error", async () => {
  const {
    stack,
    room,
    objects: [object],
  } = await layoutOptions(film([chair]), [chair]);
  const [evidence] = await gatherEvidence(scope, stack, [object.sighting], 0);
  const body = makeBody(0, object, evidence, room, new Random(0));
  const objective = new Objective(scope, stack, [body], { depth: 1 });
  await objective.prepareRays([body]);
  const { given } = body;
  const pose = {
    rotation: quat.rotateY(given.rotation, 0.004),
    scale: vec3.scale(given.scale, 1.003),
    translation: vec3.add(given.translation, [0.002, -0.001, 0.001]),
  };
  const [points, width] = [512, 0.02];
  const [equations] = await objective.evaluate([{ body, pose, width }], {
    points,
    rims: 0,
    probes: 0,
    isExact: true,
  });

  const bodyFromScene = mat4.inverse(poseMatrix(pose));
  const reach = (3 * evidence.tolerance) / pose.scale[0];
  const costs = range(points).map((i) => {
    const sample = evidence.samples.subarray(i * SAMPLE_FLOATS);
    const [point, eye] = [0, 4].map(
      (at) => new Vector3(...vec3.transformMat4(sample.subarray(at), bodyFromScene)),
    );
    const ray = new Ray(point.clone(), point.clone().sub(eye).normalize()).recast(-reach);
    const hit = objective.trees.get(0).raycastFirst(ray, DoubleSide, 0, 2 * reach);
    const residual = hit && hit.face.normal.dot(hit.point.sub(point)) * pose.scale[0];
    return sample[7] * (hit ? residual ** 2 / (residual ** 2 + width ** 2) : 1);
  });
  expect(equations.cost).toBeCloseTo(mean(costs), 3);
  const next = equations.step(pose, width, 1e-4, true).pose;
  expect(vec3.distance(next.translation, given.translation)).toBeLessThan(0.0004);
  expect(next.scale[0] / given.scale[0]).toBeCloseTo(1, 3);
});

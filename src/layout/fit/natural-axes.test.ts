import fc from "fast-check";
import { expect, test } from "vitest";
import { transformMesh } from "../../geometry/mesh.ts";
import { Random } from "../../geometry/random.ts";
import { sampleSurface } from "../../geometry/sample-surface.ts";
import { mat4, quat, vec3 } from "../../geometry/transform.ts";
import { FURNITURE } from "../../procedural/furniture.ts";
import { naturalAxes } from "./natural-axes.ts";

test("a cabinet's axes are found however it is turned", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = new Random(seed);
      const turn = quat.normalize([0, 1, 2, 3].map(() => random.normal()));
      const mesh = transformMesh(FURNITURE.cabinet(random), mat4.fromQuat(turn));
      const rest = quat.multiply(quat.conjugate(naturalAxes(sampleSurface(mesh, 512, random).normals)), turn);
      for (const axis of [
        [1, 0, 0],
        [0, 1, 0],
      ])
        expect(Math.max(...vec3.transformQuat(axis, rest).map(Math.abs))).toBeGreaterThan(0.9995);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("normals that point every way leave the file's axes", () => {
  const { normal } = new Random(0);
  const normals = Array.from({ length: 500 }, () => vec3.normalize([normal(), normal(), normal()]));
  expect(naturalAxes(Float32Array.from(normals.flat()))).toEqual([0, 0, 0, 1]);
});

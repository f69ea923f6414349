import type { GeneratedShape } from "../flow/pack.ts";
import { type Subject, subjectOf } from "../flow/subject.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { mat4 } from "../geometry/transform.ts";
import { addSensorNoise, type SensorNoise } from "../raster/add-sensor-noise.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { cube, gridOver } from "../volume/grid.ts";
import { voxelizeMesh } from "../volume/voxelize-mesh.ts";
import { scope } from "./gpu.ts";
import { camerasAround, FLOOR, FLOOR_PLANE, rendered } from "./scenes.ts";

export const ALL_ROUND = [0.3, 1.1, 1.9, 2.7, 3.5, 4.3, 5.1, 5.9];

/** A mesh on the floor as object 1, seen from the given angles. */
export async function observed(
  mesh: Mesh,
  angles: number[],
  noise: Partial<SensorNoise> = {},
): Promise<Subject> {
  const stack = rendered(camerasAround(angles, 200), [FLOOR, { mesh, id: 1 }]);
  await addSensorNoise(stack, { depthNoise: 0, dropout: 0, maskError: 0, seed: 0, ...noise });
  return subjectOf(stack, (await findSightings(stack))[0], [FLOOR_PLANE]);
}

/** A mesh near the origin, as if a pack had generated it in blue. */
export function generatedInBlue(mesh: Mesh): GeneratedShape {
  const grid = gridOver({ min: [-0.5, -0.2, -0.5], max: [0.5, 0.8, 0.5] }, cube(64));
  const colors = scope.upload(new Uint32Array(64 ** 3).fill(0xffff0000));
  return {
    field: { grid, colors, distances: voxelizeMesh(scope, mesh, grid).distances },
    worldFromObject: mat4.identity(),
  };
}

import { max, median } from "d3-array";
import { Matrix, solve } from "ml-matrix";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import carveWgsl from "#shaders/volume/carve-hull.wgsl?raw";
import depthWgsl from "#shaders/volume/depth-from-hull.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { cameraPosition, unproject } from "../geometry/camera.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Sighting } from "./find-sightings.ts";
import { cube, gridOver, gridUniform, voxelCount } from "./grid.ts";

/**
 * A visual hull bulges toward cameras that stand close together. So where there is some depth, which the
 * pack can complete, it is used only if the cameras go well around the object.
 */
const USES = [
  { maxMeasuredShare: 0.03, minDegrees: 30 },
  { maxMeasuredShare: 0.5, minDegrees: 120 },
];
const VOXELS_ACROSS = 96;
/** The grid's half side, in typical half sizes of the mask: a frame may show only part of the object. */
const REACH = 1.6;

const carve = new Kernel("volume/carve-hull", [frameWgsl, gridWgsl, carveWgsl]);
const fill = new Kernel("volume/depth-from-hull", [frameWgsl, gridWgsl, depthWgsl]);

/**
 * Gives an object that the sensor mostly missed (dark, shiny, too near) the depth of its visual hull, at low
 * confidence, in the pixels that have none. Tells whether it did.
 */
export async function fillFromSilhouettes(
  stack: FrameStack,
  { id, views, measuredShare }: Sighting,
): Promise<boolean> {
  const uses = USES.filter(({ maxMeasuredShare }) => measuredShare < maxMeasuredShare);
  if (uses.length === 0) return false;
  const rays = views.map(({ frame, corner, size }) => {
    const camera = stack.cameras[frame];
    const eye = cameraPosition(camera);
    const direction = vec3.normalize(
      vec3.subtract(unproject(camera, corner[0] + size[0] / 2, corner[1] + size[1] / 2, 1), eye),
    );
    return { eye, direction, halfAngle: Math.max(...size) / 2 / camera.fx };
  });
  const degrees =
    ((max(rays, (a) => max(rays, (b) => vec3.angle(a.direction, b.direction))) ?? 0) * 180) / Math.PI;
  if (!uses.some(({ minDegrees }) => degrees > minDegrees)) return false;

  const centre = nearestToRays(rays);
  const half = cube(
    REACH * (median(rays, ({ eye, halfAngle }) => vec3.distance(eye, centre) * halfAngle) ?? 0),
  );
  const grid = gridOver(
    { min: vec3.subtract(centre, half), max: vec3.add(centre, half) },
    cube(VOXELS_ACROSS),
  );
  await stack.gpu.scoped(async (scope) => {
    const params = { grid: gridUniform(grid), id, witnesses: Math.max(2, views.length * 0.4) };
    const votes = scope.buffer(voxelCount(grid) * 8);
    stack.dispatchInBatches(carve, { params, votes }, grid.size);
    stack.gpu.dispatch(fill, { ...stack.buffers, params, votes }, [...stack.maxSize, stack.cameras.length]);
  });
  return true;
}

/** By least squares: each ray asks that the point have no offset across it. */
function nearestToRays(rays: { eye: Vec3; direction: Vec3 }[]): Vec3 {
  const across = rays.flatMap(({ eye, direction }) =>
    Matrix.eye(3)
      .to2DArray()
      .map((axis) => ({ eye, row: vec3.cross(direction, axis) })),
  );
  return solve(
    new Matrix(across.map(({ row }) => row)),
    Matrix.columnVector(across.map(({ eye, row }) => vec3.dot(row, eye))),
  ).to1DArray();
}

import { median } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import fuseWgsl from "#shaders/surface/fuse-depth.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import fieldWgsl from "#shaders/volume/shape-field.wgsl?raw";
import type { GeneratedShape } from "../flow/pack.ts";
import type { Subject } from "../flow/subject.ts";
import { boundsOf, boxCentre, boxCorners, boxSize, boxUnion } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import { packPlanes } from "../geometry/pack-planes.ts";
import { mat4, transformPoints, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { cubicGridOver, type Grid, gridUniform, resampled, voxelSize } from "../volume/grid.ts";
import { occupancy } from "../volume/occupancy.ts";
import type { Measurements } from "./measurements.ts";

const MAX_VOXELS = 1.2e6;
const MAX_VOXELS_ACROSS = 400;
/** As in `fuse-depth.wgsl`. */
const BRICK = 4;
/** Voxels times frames in one submission. */
const WORK_PER_SUBMISSION = 3e7;

const kernel = new Kernel("surface/fuse-depth", [frameWgsl, gridWgsl, fieldWgsl, fuseWgsl]);

/** How far from a measured surface its distance is believed, in metres. */
export function bandWidth(grid: Grid, noise: number): number {
  return 1.5 * voxelSize(grid)[0] + 2 * noise;
}

/** Signed distances that follow every frame's depth where there is any, and the generated shape elsewhere. */
export function fuseDepth(
  scope: Scope,
  subject: Subject,
  shape: GeneratedShape,
  measurements: Measurements,
  noise: number,
): { grid: Grid; distances: GPUBuffer } {
  const { gpu } = scope;
  const grid = surfaceGrid(subject, shape, noise);
  const [width, height, depth] = grid.size;
  const bindings = {
    ...measurements,
    fieldDistances: shape.field.distances,
    planes: scope.upload(packPlanes(subject.planes)),
    measuredBricks: occupancy(
      scope,
      { ...subject, grid: resampled(grid, vec3.divScalar(grid.size, BRICK)) },
      "union",
    ),
    distances: scope.buffer(width * height * depth * 4),
  };
  const params = {
    grid: gridUniform(grid),
    field: gridUniform(shape.field.grid),
    id: subject.id,
    noise,
    band: bandWidth(grid, noise),
  };
  const layers =
    BRICK * Math.ceil(WORK_PER_SUBMISSION / (width * height * BRICK * subject.stack.cameras.length));
  for (let firstLayer = 0; firstLayer < depth; firstLayer += layers) {
    gpu.dispatch(kernel, { ...bindings, params: { ...params, firstLayer } }, [
      width,
      height,
      Math.min(layers, depth - firstLayer),
    ]);
    gpu.submit();
  }
  return { grid, distances: bindings.distances };
}

/** Cubes around both the measured and the generated, no finer than the pixels and the noise can fill. */
function surfaceGrid(
  { points, views, stack }: Subject,
  { field, worldFromObject }: GeneratedShape,
  noise: number,
): Grid {
  const objectFromWorld = mat4.inverse(worldFromObject);
  const fieldCorners = transformPoints(
    boxCorners({ min: [0, 0, 0], max: field.grid.size }),
    field.grid.worldFromGrid,
  );
  const [measured, generated] = [points, fieldCorners].map((world) =>
    boundsOf(transformPoints(world, objectFromWorld)),
  );
  const box = boxUnion(measured, generated);
  const centre = boxCentre(boundsOf(points));
  const pixel =
    median(
      views,
      ({ frame }) => vec3.distance(cameraPosition(stack.cameras[frame]), centre) / stack.cameras[frame].fx,
    ) ?? 0;
  const [x, y, z] = boxSize(box);
  const voxel = Math.max(
    Math.cbrt((x * y * z) / MAX_VOXELS),
    Math.max(x, y, z) / MAX_VOXELS_ACROSS,
    pixel,
    noise,
  );
  const grid = cubicGridOver(box, voxel, 1, worldFromObject);
  return { ...grid, size: grid.size.map((side) => Math.ceil(side / BRICK) * BRICK) };
}

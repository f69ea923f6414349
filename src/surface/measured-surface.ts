import { median } from "d3-array";
import type { GeneratedShape } from "../flow/pack.ts";
import type { Subject } from "../flow/subject.ts";
import { type Box, boundsOf, boxCentre, boxSize, boxUnion } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import { mat4, transformPoints, vec3 } from "../geometry/transform.ts";
import { gridCorners } from "../volume/grid.ts";
import { marchingCubes } from "../volume/marching-cubes.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import { denoise } from "./denoise.ts";
import { dropScraps } from "./drop-scraps.ts";
import { fuseDepth, volumeOver } from "./fuse-depth.ts";
import { markSeen } from "./mark-seen.ts";
import { type Measurements, measureReliability } from "./measurements.ts";
import type { ObjectMesh } from "./object-mesh.ts";

const MAX_VOXELS = 1.2e6;
const MAX_VOXELS_ACROSS = 400;

/** A mesh in the world, not yet coloured, and the scales in metres at which the frames know it. */
export interface Surface {
  mesh: ObjectMesh;
  voxel: number;
  band: number;
  /** The width of a pixel on it, in a typical frame. */
  pixel: number;
}

/** One closed mesh: measured where a frame saw the object, and generated where none did and no neighbour is. */
export function measuredSurface(
  subject: Subject,
  { field, worldFromObject }: GeneratedShape,
  measurements: Measurements,
  neighbours: readonly ShapeField[] = [],
): Promise<Surface> {
  return subject.stack.gpu.scoped(async (scope) => {
    const box = ownBox(subject, { field, worldFromObject });
    const reliability = await measureReliability(subject.stack, measurements, subject);
    const pixel = pixelWidth(subject);
    const voxel = Math.max(finestVoxel(box), pixel, reliability.noise);
    const volume = volumeOver(box, voxel, reliability, worldFromObject);
    const distances = fuseDepth(scope, subject, measurements, volume, { field, neighbours });
    const { mesh } = await markSeen(
      scope,
      subject,
      await marchingCubes(scope, volume.grid, distances),
      volume.band,
    );
    return { mesh: await denoise(scope.gpu, dropScraps(mesh)), voxel, band: volume.band, pixel };
  });
}

/** The fields that reach into the space where `measuredSurface` works. */
export function neighboursOf(
  subject: Subject,
  shape: GeneratedShape,
  others: readonly ShapeField[],
): ShapeField[] {
  const box = ownBox(subject, shape);
  return others.filter(({ grid }) => {
    const { min, max } = boundsOf(transformPoints(gridCorners(grid), mat4.inverse(shape.worldFromObject)));
    return min.every((low, axis) => low < box.max[axis] && max[axis] > box.min[axis]);
  });
}

/** Around the measured points and the field, in the object's frame. */
function ownBox({ points }: Subject, { field, worldFromObject }: GeneratedShape): Box {
  const around = (world: Float32Array): Box =>
    boundsOf(transformPoints(world, mat4.inverse(worldFromObject)));
  return boxUnion(around(points), around(gridCorners(field.grid)));
}

/** The smallest cube that fills `box` within the budget. */
export function finestVoxel(box: Box, budget = MAX_VOXELS): number {
  const [x, y, z] = boxSize(box);
  return Math.max(Math.cbrt((x * y * z) / budget), Math.max(x, y, z) / MAX_VOXELS_ACROSS);
}

/** The median over the views, at the middle of the points, or at their spread for a camera that stands among them. */
export function pixelWidth({ points, views, stack: { cameras } }: Subject): number {
  const box = boundsOf(points);
  const range = (frame: number): number =>
    Math.max(vec3.distance(cameraPosition(cameras[frame]), boxCentre(box)), vec3.length(boxSize(box)) / 4);
  return median(views, ({ frame }) => range(frame) / cameras[frame].fx) ?? 0;
}

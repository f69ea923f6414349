import { cross, range } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import holesWgsl from "#shaders/structure/dark-holes.wgsl?raw";
import surfaceWgsl from "#shaders/structure/shell-surface.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import type { FrameStack } from "../frames/frame-stack.ts";
import { boundsOf, boxCentre, boxCorners } from "../geometry/box.ts";
import { cameraPosition } from "../geometry/camera.ts";
import { transformPoints, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import { cubicGridOver, gridUniform, voxelCount } from "../volume/grid.ts";
import type { Shell } from "./find-shell.ts";
import { uploadShell } from "./upload-shell.ts";

/** In metres, in a room. */
const VOXEL_SIZE = 0.03;
const MAX_DEPTH = 3.5;
const [LOWEST, HIGHEST] = [0.12, 1.05];
const TILE_VOXELS = 40;
/** A storey of 70 by 70 m. */
const MAX_VOXELS = 2 ** 28;
/** A frame tells of dark things if their holes are this share of it, and four such frames make a hull. */
const MIN_HOLE_SHARE = 0.01;
const MIN_FRAMES = 4;

const [count, carve, fill] = ["count", "carve", "fill"].map(
  (entry) =>
    new Kernel(`structure/dark-holes/${entry}`, [frameWgsl, gridWgsl, surfaceWgsl, holesWgsl], entry),
);

/**
 * Gives depth, at low confidence, to black furniture that the sensor missed: space that shows as a dark hole from
 * several directions, and that hardly a frame sees through. The frames must be upright, with a floor at y = 0.
 */
export function fillDarkHoles(
  stack: FrameStack,
  shell: Shell,
  scale: number,
  signal?: AbortSignal,
): Promise<void> {
  const { gpu, cameras } = stack;
  return gpu.scoped(async (scope) => {
    const counts = scope.buffer(cameras.length * 4);
    gpu.dispatch(count, { ...stack.buffers, counts }, [
      ...stack.maxSize.map((side) => side / 8),
      cameras.length,
    ]);
    const holes = new Uint32Array(await gpu.read(counts));
    const telling = range(cameras.length).filter(
      (frame) => holes[frame] > MIN_HOLE_SHARE * cameras[frame].width * cameras[frame].height,
    );
    if (telling.length < MIN_FRAMES) return;

    const [maxDepth, eyes] = [MAX_DEPTH * scale, cameras.map(cameraPosition)];
    const { min, max } = boundsOf(telling.flatMap((frame) => eyes[frame]));
    const box = {
      min: [min[0] - maxDepth, LOWEST * scale, min[2] - maxDepth],
      max: [max[0] + maxDepth, HIGHEST * scale, max[2] + maxDepth],
    };
    const grid = cubicGridOver(box, VOXEL_SIZE * scale, 0);
    if (voxelCount(grid) > MAX_VOXELS) return;
    const { surfaces, surfaceCount } = uploadShell(scope, shell, scale);
    const buffers = { ...stack.buffers, surfaces, hull: scope.buffer(voxelCount(grid) / 8) };
    const params = { grid: gridUniform(grid), maxDepth, surfaceCount };

    const size = [TILE_VOXELS, grid.size[1], TILE_VOXELS];
    for (const [x, z] of cross(range(0, grid.size[0], TILE_VOXELS), range(0, grid.size[2], TILE_VOXELS))) {
      const corner = [x, 0, z];
      const corners = transformPoints(
        boxCorners({ min: corner, max: vec3.add(corner, size) }),
        grid.worldFromGrid,
      );
      const centre = boxCentre(boundsOf(corners));
      const near = stack
        .framesFacing(corners)
        .filter((frame) => vec3.distance(eyes[frame], centre) < 1.3 * maxDepth);
      if (near.filter((frame) => telling.includes(frame)).length < MIN_FRAMES) continue;
      const witnesses = scope.upload(Uint32Array.from(near));
      gpu.dispatch(
        carve,
        { ...buffers, witnesses, params: { ...params, corner, witnessCount: near.length } },
        size,
      );
      await gpu.finish();
      signal?.throwIfAborted();
    }
    for (const frame of telling) {
      gpu.dispatch(fill, { ...buffers, params: { ...params, frame } }, stack.maxSize);
      gpu.submit();
    }
  });
}

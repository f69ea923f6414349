import countWgsl from "#shaders/flow/built-in/count-surface.wgsl?raw";
import evidenceWgsl from "#shaders/flow/built-in/evidence.wgsl?raw";
import meanColorsWgsl from "#shaders/flow/built-in/mean-colors.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import { packPlanes } from "../../../geometry/pack-planes.ts";
import { mat4 } from "../../../geometry/transform.ts";
import { Kernel } from "../../../gpu/kernel.ts";
import type { Scope } from "../../../gpu/scope.ts";
import { type Grid, gridCorners, gridUniform, voxelCount, voxelSize } from "../../../volume/grid.ts";
import { dispatchObjectPixels, type ObjectPixels, objectPixelKernel } from "../../../volume/object-pixels.ts";
import { type Source, type Subject, sightingsOf } from "../../subject.ts";

// What the built-in pack is told of an object. Training examples and runs both get it from here.

export interface Evidence {
  /** Four floats a voxel; `evidence.wgsl` names them. */
  space: GPUBuffer;
  /** Four floats a voxel of a grid half as fine: sRGB, and whether it was seen. */
  colors: GPUBuffer;
}

const countSurface = objectPixelKernel("flow/count-surface", countWgsl);
const meanColors = new Kernel("flow/mean-colors", [meanColorsWgsl]);
const [vote, decide] = ["vote", "decide"].map(
  (entry) => new Kernel(`flow/evidence ${entry}`, [frameWgsl, gridWgsl, evidenceWgsl], entry),
);

export function gatherEvidence(scope: Scope, subject: Subject, source: Source, grid: Grid): Evidence {
  const { stack } = subject;
  const places = sightingsOf(subject, source).map(({ id, views, thereFromHere }) => ({
    stack,
    id,
    views,
    grid: { ...grid, worldFromGrid: mat4.multiply(thereFromHere, grid.worldFromGrid) },
  }));
  const { hits, colors } = measureSurface(scope, places);
  const evidence = scope.buffer(voxelCount(grid) * 16);
  for (const [place, { id, grid, views }] of places.entries()) {
    // A frame that does not show the object still shows where it is not.
    const frames =
      source === "all frames" && place === 0
        ? stack.framesFacing(gridCorners(grid))
        : views.map(({ frame }) => frame);
    stack.dispatchInBatches(vote, { params: { grid: gridUniform(grid), id }, evidence }, grid.size, frames);
  }
  const params = { grid: gridUniform(grid) };
  const planes = scope.upload(packPlanes(subject.planes));
  scope.gpu.dispatch(decide, { params, hits, planes, evidence }, grid.size);
  return { space: evidence, colors };
}

/** The number of the object's pixels in each voxel, and their colours as in `Evidence`. */
export function measureSurface(
  scope: Scope,
  places: readonly ObjectPixels[],
): { hits: GPUBuffer; colors: GPUBuffer } {
  const cells = voxelCount(places[0].grid) / 8;
  const [hits, colorSums, colors] = [
    scope.buffer(cells * 32),
    scope.buffer(cells * 16),
    scope.buffer(cells * 16),
  ];
  for (const pixels of places) dispatchObjectPixels(scope, countSurface, pixels, { hits, colorSums });
  scope.gpu.dispatch(meanColors, { colorSums, meanColors: colors }, cells);
  return { hits, colors };
}

/** The logarithm of the grid's size in metres along each axis, and whether it is fitted to the whole object. */
export function describeGrid(grid: Grid, fitted: boolean): Float32Array {
  return Float32Array.of(
    ...voxelSize(grid).map((metres, axis) => Math.log(metres * grid.size[axis])),
    Number(fitted),
  );
}

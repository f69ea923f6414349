import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import giveWayWgsl from "#shaders/surface/give-way.wgsl?raw";
import integrateWgsl from "#shaders/surface/integrate.wgsl?raw";
import resolveWgsl from "#shaders/surface/resolve-volume.wgsl?raw";
import startWgsl from "#shaders/surface/start-volume.wgsl?raw";
import volumeWgsl from "#shaders/surface/volume.wgsl?raw";
import gridWgsl from "#shaders/volume/grid.wgsl?raw";
import fieldWgsl from "#shaders/volume/shape-field.wgsl?raw";
import type { Subject } from "../flow/subject.ts";
import type { Box } from "../geometry/box.ts";
import { packPlanes } from "../geometry/pack-planes.ts";
import { type Mat4, vec3 } from "../geometry/transform.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import { cubicGridOver, type Grid, gridCorners, gridUniform, resampled, voxelCount } from "../volume/grid.ts";
import { occupancy } from "../volume/occupancy.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import { flatten } from "./flatten.ts";
import type { Measurements, Reliability } from "./measurements.ts";

/** Where depth is fused, and how far it is trusted. Lengths are in metres. */
export interface Volume {
  grid: Grid;
  /** How far behind it in full: past the noise, which would bias it, and to a voxel's centre, or a sheet would have holes. */
  skin: number;
  /** How far from a measured surface its distance is believed. */
  band: number;
  /** How deep a bump can be and still be noise. */
  ripple: number;
  /** From 0 to 1: how little a frame that sees past a voxel counts against one that sees a surface there. */
  leniency: number;
}

/** What stands where no frame saw: a generated shape, less its neighbours', or for the room its planes. */
export type Prior = { field: ShapeField; neighbours: readonly ShapeField[] } | "room";

/** As in `start-volume.wgsl`. */
const BRICK = 4;
/** A sensor that often misses what it measured from elsewhere would carve thin parts away. Leniency keeps them, but fattens edges. */
const MISS_RATES = { sound: 0.002, poor: 0.024 };

const shared = [frameWgsl, gridWgsl, volumeWgsl];
const startFromShape = new Kernel(
  "surface/start from shape",
  [...shared, fieldWgsl, startWgsl],
  "from_shape",
);
const startFromRoom = new Kernel("surface/start from room", [...shared, fieldWgsl, startWgsl], "from_room");
const giveWay = new Kernel("surface/give-way", [...shared, fieldWgsl, giveWayWgsl]);
const integrate = new Kernel("surface/integrate", [...shared, integrateWgsl]);
const resolve = new Kernel("surface/resolve", [...shared, resolveWgsl]);

export function volumeOver(
  box: Box,
  voxel: number,
  { noise, missRate }: Reliability,
  worldFromBox?: Mat4,
): Volume {
  const grid = cubicGridOver(box, voxel, 2, worldFromBox);
  const leniency = Math.min(
    Math.max((missRate - MISS_RATES.sound) / (MISS_RATES.poor - MISS_RATES.sound), 0),
    1,
  );
  const size = grid.size.map((side) => Math.ceil(side / BRICK) * BRICK);
  return {
    grid: { ...grid, size },
    leniency,
    ripple: 0.1 * voxel + 0.5 * noise,
    skin: 0.5 * voxel + noise,
    band: 1.5 * voxel + 2 * noise,
  };
}

/** Signed distances, in bands, that follow every frame's depth where there is any, and the prior elsewhere. */
export function fuseDepth(
  scope: Scope,
  subject: Subject,
  measurements: Measurements,
  volume: Volume,
  prior: Prior,
): GPUBuffer {
  const { gpu } = scope;
  const { grid } = volume;
  const bindings = {
    ...measurements,
    volume: { ...volume, grid: gridUniform(grid), id: subject.id },
    planes: scope.upload(packPlanes(subject.planes)),
    measuredBricks: occupancy(
      scope,
      { ...subject, grid: resampled(grid, vec3.divScalar(grid.size, BRICK)) },
      "union",
    ),
    sums: scope.buffer(voxelCount(grid) * 16),
    distances: scope.buffer(voxelCount(grid) * 4),
  };
  const withField = (kernel: Kernel, field: ShapeField): void =>
    gpu.dispatch(
      kernel,
      { ...bindings, field: gridUniform(field.grid), fieldDistances: field.distances },
      grid.size,
    );
  if (prior === "room") gpu.dispatch(startFromRoom, bindings, grid.size);
  else {
    withField(startFromShape, prior.field);
    for (const neighbour of prior.neighbours) withField(giveWay, neighbour);
  }
  subject.stack.dispatchInBatches(
    integrate,
    bindings,
    grid.size,
    subject.stack.framesFacing(gridCorners(grid)),
  );
  gpu.dispatch(resolve, bindings, grid.size);
  return flatten(scope, volume, bindings.distances);
}

import type { Grid } from "./grid.ts";

/** The distance, in voxels, at which a field's values reach 1 or -1. */
export const DISTANCE_REACH = 1.5;

/** A solid, on the GPU. */
export interface ShapeField {
  grid: Grid;
  /** A float a voxel, from -1 (inside) to 1. */
  distances: GPUBuffer;
  /** A word a voxel: sRGB, then 255 where the colour is known and 0 where it is not. */
  colors: GPUBuffer;
}

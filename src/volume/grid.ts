import { type Box, boxCentre, boxCorners, boxSize } from "../geometry/box.ts";
import { type Mat4, mat4, transformPoints, type Vec3, vec3 } from "../geometry/transform.ts";

/** A box of voxels, turned any way, whose voxels need not be cubes. See `shaders/volume/grid.wgsl`. */
export interface Grid {
  size: Vec3;
  worldFromGrid: Mat4;
}

/** Divides `box`, given in the frame `worldFromBox`, into `size` voxels. */
export function gridOver(box: Box, size: Vec3, worldFromBox: Mat4 = mat4.identity()): Grid {
  return {
    size,
    worldFromGrid: mat4.scale(mat4.translate(worldFromBox, box.min), vec3.divide(boxSize(box), size)),
  };
}

/** Covers `box` with cubes of side `voxel`, and `rim` more of them on every side. */
export function cubicGridOver(box: Box, voxel: number, rim: number, worldFromBox?: Mat4): Grid {
  const size = boxSize(box).map((side) => Math.ceil(side / voxel) + 2 * rim);
  const [centre, half] = [boxCentre(box), vec3.scale(size, voxel / 2)];
  return gridOver({ min: vec3.subtract(centre, half), max: vec3.add(centre, half) }, size, worldFromBox);
}

/** The same space in another number of voxels. */
export function resampled(grid: Grid, size: Vec3): Grid {
  return gridOver({ min: [0, 0, 0], max: grid.size }, size, grid.worldFromGrid);
}

export function cube(side: number): Vec3 {
  return [side, side, side];
}

export function voxelCount({ size }: Grid): number {
  return size[0] * size[1] * size[2];
}

/** Metres along each of the grid's axes. */
export function voxelSize(grid: Grid): Vec3 {
  return mat4.getScaling(grid.worldFromGrid);
}

/** In the world, as packed triples. */
export function gridCorners({ size, worldFromGrid }: Grid): Float32Array {
  return transformPoints(boxCorners({ min: [0, 0, 0], max: size }), worldFromGrid);
}

/** The position of the voxel at `index` in a buffer. */
export function voxelAt([nx, ny]: Vec3, index: number): Vec3 {
  return [index % nx, Math.floor(index / nx) % ny, Math.floor(index / (nx * ny))];
}

/** The fields of the WGSL `Grid`. */
export function gridUniform(grid: Grid): object {
  return { ...grid, gridFromWorld: mat4.inverse(grid.worldFromGrid), voxel: voxelSize(grid) };
}

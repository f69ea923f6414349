import type { Box } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import { gridAround, VOXEL, type VoxelGrid, WORD_BYTES, wordCount } from "../mapping/voxel-grid.ts";

/** Points on a triangle lie this close, so that it leaves no voxel out that a ray could slip through. */
const SPACING = 0.5 * VOXEL;

/** The words of a `VoxelMap` that knows the whole world: every voxel is free, but those that a triangle touches. */
export function meshVoxels({ positions, indices }: Mesh, box: Box): { grid: VoxelGrid; words: Uint32Array } {
  const grid = gridAround(box);
  const [[x0, y0, z0], [nx, ny]] = [grid.origin, grid.size];
  const words = new Uint32Array((wordCount(grid) * WORD_BYTES) / 4);
  for (let free = 0; free < words.length; free += 4) words[free] = ~0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [indices[corner] * 3, indices[corner + 1] * 3, indices[corner + 2] * 3];
    const stepsTo = (end: number): number =>
      Math.ceil(
        Math.hypot(
          positions[end] - positions[a],
          positions[end + 1] - positions[a + 1],
          positions[end + 2] - positions[a + 2],
        ) / SPACING,
      ) || 1;
    const [rows, columns] = [stepsTo(b), stepsTo(c)];
    for (let row = 0; row <= rows; row++) {
      const u = row / rows;
      for (let column = 0; column < (1 - u) * columns + 1; column++) {
        const v = Math.min(column / columns, 1 - u);
        const voxel = (k: number): number =>
          Math.round(((1 - u - v) * positions[a + k] + u * positions[b + k] + v * positions[c + k]) / VOXEL);
        const x = voxel(0) - x0;
        words[4 * ((x >> 5) + nx * (voxel(1) - y0 + ny * (voxel(2) - z0))) + 1] |= 1 << (x & 31);
      }
    }
  }
  return { grid, words };
}

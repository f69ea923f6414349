import voxelsWgsl from "#shaders/mapping/voxels.wgsl?raw";
import type { Box } from "../geometry/box.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";

export const VOXEL = 0.05;
/** Voxels in a word, along each axis. */
export const WORD = [32, 1, 1];
/** Four facts, at 32 voxels a word. */
export const WORD_BYTES = 16;
/** What fits WebGPU's default 128 MiB binding: 33,554 cubic metres. */
export const MAX_WORDS = 2 ** 23;
export const VOXELS_WGSL = `const VOXEL = ${VOXEL};\n${voxelsWgsl}`;

/** As in `shaders/mapping/voxels.wgsl`. */
export interface VoxelGrid {
  origin: Vec3;
  size: Vec3;
}

/** A grid's sides are multiples of this many voxels. */
const BLOCK = [32, 8, 8];

/** The least grid that holds a box, in metres. */
export function gridAround({ min, max }: Box): VoxelGrid {
  const origin = BLOCK.map((block, axis) => Math.floor(min[axis] / VOXEL / block) * block);
  const end = BLOCK.map((block, axis) => Math.ceil((max[axis] / VOXEL + 1) / block) * block);
  return { origin, size: vec3.divide(vec3.subtract(end, origin), WORD) };
}

/** From its first voxel's centre to nearly its last's, so that `gridAround` gives the same grid back. */
export function gridBox({ origin, size }: VoxelGrid): Box {
  const last = vec3.add(origin, vec3.multiply(size, WORD)).map((voxel) => voxel - 1.01);
  return { min: origin.map((voxel) => (voxel + 0.01) * VOXEL), max: vec3.scale(last, VOXEL) };
}

export function wordCount({ size }: Pick<VoxelGrid, "size">): number {
  return size[0] * size[1] * size[2];
}

/** The grid's words that touch a box, in metres. */
export function wordsIn({ origin, size }: VoxelGrid, box: Box): { firstWord: Vec3; words: Vec3 } {
  const [firstWord, end] = [box.min, box.max].map((corner, past) =>
    corner.map((metres, axis) => {
      const word = Math.floor((Math.round(metres / VOXEL) - origin[axis]) / WORD[axis]) + past;
      return Math.min(Math.max(word, 0), size[axis]);
    }),
  );
  return { firstWord, words: vec3.subtract(end, firstWord) };
}

import { z } from "zod";

const count = z.int().min(1).max(16384);
const transformer = z
  .object({ width: count, blocks: z.int().min(1).max(256), heads: count, mlpRatio: z.int().min(1).max(16) })
  .refine(({ width, heads }) => width % heads === 0, "the heads must divide the width");
const decoder = transformer.safeExtend({ window: z.int().min(2).max(8) });

/** The widths and depths of the networks. Everything else about them is fixed. */
export const sizesSchema = z.object({
  dino: transformer,
  points: transformer.safeExtend({ blocks: z.literal(1) }),
  conditionWidth: count,
  stage1: transformer,
  stage2: transformer.safeExtend({ ioWidth: count }),
  occupancy: z.object({
    channels: z.tuple([count, count, count]),
    resBlocks: z.int().min(0).max(16),
    middleBlocks: z.int().min(0).max(16),
  }),
  gaussians: decoder.safeExtend({ perVoxel: z.int().min(1).max(64) }),
  mesh: decoder
    .safeExtend({ normGroups: count })
    .refine(
      ({ width, normGroups }) => width % (8 * normGroups) === 0,
      "the groups must divide an eighth of the width",
    ),
});

export type Sizes = z.infer<typeof sizesSchema>;
export type TransformerSize = z.infer<typeof transformer>;

const large = { width: 1024, blocks: 24, heads: 16, mlpRatio: 4 };
const base = { width: 768, blocks: 12, heads: 12, mlpRatio: 4, window: 8 };

/** Of the published SAM 3D Objects, and of TRELLIS-image-large. */
export const RELEASE_SIZES: Sizes = {
  dino: large,
  points: { width: 512, blocks: 1, heads: 16, mlpRatio: 2 },
  conditionWidth: 1024,
  stage1: large,
  stage2: { ...large, ioWidth: 128 },
  occupancy: { channels: [512, 128, 32], resBlocks: 2, middleBlocks: 2 },
  gaussians: { ...base, perVoxel: 32 },
  mesh: { ...base, normGroups: 32 },
};

/** Pixels across a picture that a condition is made from. */
export const PICTURE = 518;
/** Cells across stage 1's latent, stage 2's voxels, and the mesh decoder's cells. */
export const [LATENT, VOXELS, CELLS] = [16, 64, 256];
export const LATENT_CHANNELS = 8;
/** The pose tokens in their order, with the numbers in each. A state holds them as one row. */
export const POSE_TOKENS = { "6drotation_normalized": 6, translation: 3, scale: 3, translation_scale: 1 };
export const POSE_CHANNELS = 13;
export const TIME_FREQUENCIES = 128;
/** The mesh decoder's numbers for a cell: 8 distances, 24 offsets, 21 weights, and 6 attributes a corner. */
export const CELL_CHANNELS = 101;

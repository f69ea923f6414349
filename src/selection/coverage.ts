import { z } from "zod";

/** In `Coverage.voxels`: one that no frame sees, and one that only frames which were not chosen see. */
export const [UNSEEN, UNCOVERED] = [0, 255];

/** How an object's chosen views cover it (Eq. 1-3), and what the other frames had to offer. */
export const coverageSchema = z
  .object({
    /** In the scene frame. */
    grid: z.object({
      size: z.array(z.int().positive()).length(3),
      worldFromGrid: z.array(z.number()).length(16),
    }),
    /** For each voxel of the grid, the view that first covers it: 1 is the anchor, 2 the first helper, and so on. */
    voxels: z.instanceof(Uint8Array),
    /** The frames that show the object, as positions in `Survey.views`. */
    frames: z.instanceof(Uint32Array),
    /** Its left, top, width and height in each of them, in pixels. */
    rectangles: z.instanceof(Uint16Array),
    /** Row k has the voxels that each frame would add to the first k views. There is a row more than there are views. */
    gains: z.instanceof(Uint32Array),
  })
  .refine(
    ({ grid: { size }, voxels, frames, rectangles, gains }) =>
      voxels.length === size[0] * size[1] * size[2] &&
      rectangles.length === frames.length * 4 &&
      gains.length % frames.length === 0,
    "The coverage's arrays do not match.",
  );

export type Coverage = z.infer<typeof coverageSchema>;

/** What each of `frames` would add to the first `count` chosen views. */
export function gainsAfter({ frames, gains }: Coverage, count: number): Uint32Array {
  return gains.subarray(count * frames.length, (count + 1) * frames.length);
}

/** The voxels that all frames see together, and those that the first k views cover, from k = 0. */
export function coverageCurve({ voxels, frames, gains }: Coverage): { total: number; covered: number[] } {
  const counts = new Uint32Array(UNCOVERED + 1);
  for (const view of voxels) counts[view]++;
  const covered = [0];
  for (let view = 1; view < gains.length / frames.length; view++)
    covered.push(covered[view - 1] + counts[view]);
  return { total: voxels.length - counts[UNSEEN], covered };
}

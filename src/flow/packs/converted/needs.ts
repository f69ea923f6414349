import { max, sum } from "d3-array";
import type { ConvertedManifest } from "./manifest.ts";
import { MAX_VOXELS } from "./prune-voxels.ts";
import { LATENT, VOXELS } from "./sizes.ts";

/** In bytes. */
export interface PackNeeds {
  disk: number;
  /** The largest network's, since one is in memory at a time. */
  weights: number;
  /** The largest tensor that any object can lead to. */
  buffer: number;
  /** Stage 1's attention scores, which only the `wasm` provider holds all at once. */
  scores: number;
}

const CONDITION_TOKENS = 7528;

/** `widens` is for an adapter that cannot read halves, and so holds them as floats. */
export function needsOf({ networks, precision, sizes }: ConvertedManifest, widens: boolean): PackNeeds {
  const bytes = Object.values(networks).map((parts) => sum(parts, (part) => part.bytes));
  const floats = [
    ((VOXELS / 2) ** 3 + 1) * 2 * sizes.stage2.width,
    MAX_VOXELS * 2 * Math.max(sizes.mesh.width, sizes.gaussians.width),
    // A shape's colours, at 12 words for each of a voxel's 64 cells.
    MAX_VOXELS * 64 * 12,
  ];
  return {
    disk: sum(bytes),
    weights: (max(bytes) ?? 0) * (widens && precision === "fp16" ? 2 : 1),
    buffer: Math.max(...floats) * 4,
    scores: sizes.stage1.heads * LATENT ** 3 * CONDITION_TOKENS * 4,
  };
}

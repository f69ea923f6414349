import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import localPlaneWgsl from "#shaders/frames/local-plane.wgsl?raw";
import hashWgsl from "#shaders/gpu/hash.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import adamWgsl from "#shaders/mapping/adam.wgsl?raw";
import boundChunksWgsl from "#shaders/mapping/bound-chunks.wgsl?raw";
import densifyWgsl from "#shaders/mapping/densify.wgsl?raw";
import findMissingWgsl from "#shaders/mapping/find-missing.wgsl?raw";
import guessDepthWgsl from "#shaders/mapping/guess-depth.wgsl?raw";
import lossWgsl from "#shaders/mapping/loss.wgsl?raw";
import mapWgsl from "#shaders/mapping/map.wgsl?raw";
import seedWgsl from "#shaders/mapping/seed.wgsl?raw";
import selectVisibleWgsl from "#shaders/mapping/select-visible.wgsl?raw";
import shrinkFramesWgsl from "#shaders/mapping/shrink-frames.wgsl?raw";
import ssimWgsl from "#shaders/metrics/ssim.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";

/** As in `map.wgsl`. */
export const CHUNK = 32;
/** Pixels along the side of a tile, for culling and for the order of seeds, and of a window of the SSIM loss. */
export const [TILE, WINDOW] = [8, 6];
/** A frame's squared error is summed as integers of this many to one. */
export const ERROR_STEPS = 1000;

export const OCCUPIED_WORDS = 2 ** 19;

const shared = [
  `const TILE = ${TILE}u; const WINDOW = ${WINDOW}u; const ERROR_STEPS = ${ERROR_STEPS}.0;`,
  `const OCCUPIED_WORDS = ${OCCUPIED_WORDS}u;`,
  indexWgsl,
  frameWgsl,
  gaussianWgsl,
  mapWgsl,
];

function pass(name: string, sources: string[], entry?: string): Kernel {
  return new Kernel(`mapping/${name}${entry ? ` ${entry}` : ""}`, [...shared, ...sources], entry);
}

export const KERNELS = {
  boundChunks: pass("bound-chunks", [boundChunksWgsl]),
  findFarthest: pass("select-visible", [selectVisibleWgsl], "find_farthest"),
  spreadFarthest: pass("select-visible", [selectVisibleWgsl], "spread_farthest"),
  markVisible: pass("select-visible", [selectVisibleWgsl], "mark"),
  listVisible: pass("select-visible", [selectVisibleWgsl], "list"),
  gatherVisible: pass("select-visible", [selectVisibleWgsl], "gather"),
  occupy: pass("find-missing", [hashWgsl, findMissingWgsl], "occupy"),
  findMissing: pass("find-missing", [hashWgsl, findMissingWgsl]),
  chooseSeeds: pass("seed", [localPlaneWgsl, seedWgsl], "choose"),
  placeSeeds: pass("seed", [localPlaneWgsl, seedWgsl], "place"),
  shrinkFrames: pass("shrink-frames", [shrinkFramesWgsl]),
  guessDepth: pass("guess-depth", [guessDepthWgsl]),
  loss: pass("loss", [ssimWgsl, lossWgsl]),
  adam: pass("adam", [hashWgsl, adamWgsl]),
  countOffspring: pass("densify", [densifyWgsl], "count"),
  rewrite: pass("densify", [densifyWgsl], "rewrite"),
};

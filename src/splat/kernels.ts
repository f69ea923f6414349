import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import blendWgsl from "#shaders/splat/blend.wgsl?raw";
import blendBackwardWgsl from "#shaders/splat/blend-backward.wgsl?raw";
import compactWgsl from "#shaders/splat/compact.wgsl?raw";
import countPairsWgsl from "#shaders/splat/count-pairs.wgsl?raw";
import emitWgsl from "#shaders/splat/emit.wgsl?raw";
import findTilesWgsl from "#shaders/splat/find-tiles.wgsl?raw";
import footprintWgsl from "#shaders/splat/footprint.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import orderCountsWgsl from "#shaders/splat/order-counts.wgsl?raw";
import projectWgsl from "#shaders/splat/project.wgsl?raw";
import projectBackwardWgsl from "#shaders/splat/project-backward.wgsl?raw";
import projectionWgsl from "#shaders/splat/projection.wgsl?raw";
import splatWgsl from "#shaders/splat/splat.wgsl?raw";
import viewsWgsl from "#shaders/splat/views.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";

/** One thread blends one tile, so these also set the pixels a thread. The width is a multiple of 4. */
export const TILE_WIDTH = 4;
export const TILE_HEIGHT = 4;

/** The sizes of the structs in `splat.wgsl`. */
export const SPLAT_BYTES = 48;
export const TILE_BYTES = 32;
export const PAIR_GRADIENT_BYTES = 48;

function pass(name: string, ...sources: string[]): Kernel {
  const tile = `const TILE_WIDTH = ${TILE_WIDTH}u; const TILE_HEIGHT = ${TILE_HEIGHT}u;`;
  return new Kernel(`splat/${name}`, [tile, indexWgsl, gaussianWgsl, splatWgsl, ...sources]);
}

export const project = pass("project", viewsWgsl, projectionWgsl, footprintWgsl, projectWgsl);
export const compact = pass("compact", compactWgsl);
export const orderCounts = pass("order-counts", orderCountsWgsl);
export const countPairs = pass("count-pairs", countPairsWgsl);
export const emit = pass("emit", viewsWgsl, footprintWgsl, emitWgsl);
export const findTiles = pass("find-tiles", viewsWgsl, findTilesWgsl);
export const blend = pass("blend", blendWgsl);
export const blendBackward = pass("blend-backward", blendBackwardWgsl);
export const projectBackward = pass("project-backward", viewsWgsl, projectionWgsl, projectBackwardWgsl);

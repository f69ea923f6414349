import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import teamWgsl from "#shaders/gpu/team.wgsl?raw";
import blendWgsl from "#shaders/splat/blend.wgsl?raw";
import blendBackwardWgsl from "#shaders/splat/blend-backward.wgsl?raw";
import compactWgsl from "#shaders/splat/compact.wgsl?raw";
import cullWgsl from "#shaders/splat/cull.wgsl?raw";
import emitWgsl from "#shaders/splat/emit.wgsl?raw";
import findTilesWgsl from "#shaders/splat/find-tiles.wgsl?raw";
import footprintWgsl from "#shaders/splat/footprint.wgsl?raw";
import gaussianWgsl from "#shaders/splat/gaussian.wgsl?raw";
import openTilesWgsl from "#shaders/splat/open-tiles.wgsl?raw";
import projectWgsl from "#shaders/splat/project.wgsl?raw";
import projectBackwardWgsl from "#shaders/splat/project-backward.wgsl?raw";
import projectionWgsl from "#shaders/splat/projection.wgsl?raw";
import quadWgsl from "#shaders/splat/quad.wgsl?raw";
import roundWgsl from "#shaders/splat/round.wgsl?raw";
import splatWgsl from "#shaders/splat/splat.wgsl?raw";
import startRoundWgsl from "#shaders/splat/start-round.wgsl?raw";
import tileTeamWgsl from "#shaders/splat/tile-team.wgsl?raw";
import viewsWgsl from "#shaders/splat/views.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import { TEAM_SIZE } from "../gpu/team.ts";

/** In pixels. The width is a multiple of 4. */
export interface TileSize {
  width: number;
  height: number;
}

/** Four pixels for each thread of a team. */
export const TEAM_TILE: TileSize = { width: 16, height: 8 };
const LONE_TILE: TileSize = { width: 8, height: 4 };

/** The most pairs of one tile that one dispatch blends, which bounds the time that a single thread takes. */
export const STRETCH_PAIRS = 2048;

/** The sizes of the structs in `splat.wgsl`. */
export const SPLAT_BYTES = 48;
export const TILE_BYTES = 40;
export const PAIR_GRADIENT_BYTES = 48;

function kernelsFor(tile: TileSize, threadsPerTile: number) {
  const constants = Object.entries({ TILE_WIDTH: tile.width, TILE_HEIGHT: tile.height, STRETCH_PAIRS });
  const shared = [
    ...constants.map(([name, value]) => `const ${name} = ${value}u;`),
    indexWgsl,
    teamWgsl,
    gaussianWgsl,
    splatWgsl,
  ];
  const pass = (name: string, ...sources: string[]): Kernel =>
    new Kernel(`splat/${name}`, [...shared, ...sources]);
  const blending = (name: string, source: string): Kernel =>
    new Kernel(
      `splat/${name}`,
      [...shared, quadWgsl, tileTeamWgsl, source],
      threadsPerTile > 1 ? "team" : "alone",
    );
  return {
    tile,
    threadsPerTile,
    cull: pass("cull", viewsWgsl, projectionWgsl, cullWgsl),
    compact: pass("compact", compactWgsl),
    project: pass("project", viewsWgsl, openTilesWgsl, projectionWgsl, footprintWgsl, projectWgsl),
    startRound: pass("start-round", openTilesWgsl, startRoundWgsl),
    emit: pass("emit", viewsWgsl, openTilesWgsl, footprintWgsl, roundWgsl, emitWgsl),
    findTiles: pass("find-tiles", viewsWgsl, openTilesWgsl, findTilesWgsl),
    blend: blending("blend", blendWgsl),
    blendBackward: blending("blend-backward", blendBackwardWgsl),
    projectBackward: pass("project-backward", viewsWgsl, projectionWgsl, roundWgsl, projectBackwardWgsl),
  };
}

export type SplatKernels = ReturnType<typeof kernelsFor>;

export const IN_TEAMS = kernelsFor(TEAM_TILE, TEAM_SIZE);
export const ALONE = kernelsFor(LONE_TILE, 1);

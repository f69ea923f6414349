import { extent, quantile } from "d3-array";
import { distanceToPlane } from "../geometry/plane.ts";
import { vec3 } from "../geometry/transform.ts";
import type { Wall } from "./find-shell.ts";
import { heightsOf, type Piece, shareOf } from "./piece-shape.ts";
import type { VoxelGraph } from "./voxel-graph.ts";
import type { Voxel } from "./voxel-table.ts";

// In voxels, which are 2 cm in a room. So are the walls.
const SKIN = 8;
const [MIN_DEPTH, MAX_DEPTH] = [15, 38];
/** Unlike a curtain's folds. */
const FLAT = 0.95;
const MAX_FURNITURE_HEIGHT = 120;
const [MIN_HANGING_SIDE, MAX_HANGING_SIDE] = [15, 100];
/** A window's niche, with its radiator and sill, is no deeper than this, and rises past this height. */
const [MAX_NICHE_DEPTH, MIN_NICHE_HEIGHT] = [25, 65];
const PARALLEL = 0.95;
const MIN_HANGING_HEIGHT = 20;
/** Of its rectangle. Where a wall is only badly measured, the patch is ragged; a window's frame is hollow. */
const MIN_HANGING_FILL = 0.85;

/** What is left of a wall when its plane is taken away: frames, sills and skirting boards. */
export function isTrim(piece: Piece, walls: readonly Wall[]): boolean {
  return shareOf(piece, (voxel) => walls.some((wall) => Math.abs(gapTo(wall, voxel)) < SKIN)) > 0.8;
}

/**
 * Whether it is a pier or a window's niche: tall, shallow, and in or behind the line of a wall that was found only in
 * places. Shelves beside a chimney breast are too, but they have the room's own wall behind them.
 */
export function isInWall(piece: Piece, walls: readonly Wall[]): boolean {
  if (heightsOf(piece)[1] < MIN_NICHE_HEIGHT) return false;
  return walls.filter(isUpright).some((wall) => {
    const isOutermost = !walls.some(
      (other) => other.bounding && vec3.dot(other.normal, wall.normal) > PARALLEL,
    );
    if (!wall.facesAllEyes || !isOutermost) return false;
    const gaps = piece.map(({ centre }) => distanceToPlane(wall, centre));
    const [back, middle, front] = [0.05, 0.5, 0.95].map((p) => quantile(gaps, p) ?? 0);
    // Where the wall itself was found, what stands before it may be shallow shelves.
    const isBesideWall = shareOf(piece, (voxel) => gapTo(wall, voxel) < Infinity) > 0.5;
    return middle < (isBesideWall ? SKIN / 2 : SKIN) && front - back < MAX_NICHE_DEPTH;
  });
}

/** Whether a sheet stands before a wall as a wardrobe's doors do, when its sides and top were not seen. */
export function isFront(piece: Piece, walls: readonly Wall[]): boolean {
  const isBefore = (wall: Wall, voxel: Voxel): boolean =>
    gapTo(wall, voxel) > MIN_DEPTH &&
    gapTo(wall, voxel) < MAX_DEPTH &&
    vec3.dot(wall.normal, voxel.normal) > FLAT;
  return (
    heightsOf(piece)[1] < MAX_FURNITURE_HEIGHT &&
    walls.some((wall) => isUpright(wall) && shareOf(piece, (voxel) => isBefore(wall, voxel)) > 0.6)
  );
}

/** Screens, mirrors and framed pictures: full rectangles that stand a little proud of a wall. */
export function findHanging(graph: VoxelGraph, voxels: Piece, walls: readonly Wall[]): Piece[] {
  const left = new Set(voxels);
  return walls.filter(isUpright).flatMap((wall) => {
    const skin = [...left].filter((voxel) => Math.abs(gapTo(wall, voxel)) < SKIN);
    const hanging = graph.components(skin).filter((piece) => {
      const placeOf = ({ centre }: Voxel): number => Math.floor(vec3.dot(wall.along, centre) / 2);
      const [[from = 0, to = 0], [low, high]] = [extent(piece, placeOf), heightsOf(piece)];
      const sides = [2 * (to - from), high - low];
      const covered = new Set(piece.map((voxel) => `${placeOf(voxel)} ${voxel.cell[1] >> 1}`));
      return (
        low > MIN_HANGING_HEIGHT &&
        sides.every((side) => side > MIN_HANGING_SIDE && side < MAX_HANGING_SIDE) &&
        4 * covered.size > MIN_HANGING_FILL * sides[0] * sides[1]
      );
    });
    for (const voxel of hanging.flat()) left.delete(voxel);
    return hanging;
  });
}

function isUpright({ normal }: Wall): boolean {
  return Math.abs(normal[1]) < 0.5;
}

/** Infinite past the wall's end. */
function gapTo(wall: Wall, { centre }: Voxel): number {
  const place = vec3.dot(wall.along, centre);
  const beside = wall.bounding || (place > wall.from - SKIN && place < wall.to + SKIN);
  return beside ? distanceToPlane(wall, centre) : Infinity;
}

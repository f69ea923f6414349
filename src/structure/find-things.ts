import { clusterParts } from "./cluster-parts.ts";
import { findDarkSeats } from "./find-dark-seats.ts";
import { findResting } from "./find-resting.ts";
import type { Wall } from "./find-shell.ts";
import { findTops } from "./find-tops.ts";
import { joinFragments } from "./join-fragments.ts";
import { joinParts } from "./join-parts.ts";
import { findHanging, isFront, isInWall, isTrim } from "./near-walls.ts";
import {
  heightsOf,
  isSheet,
  MAX_LEG_VOXELS,
  type Piece,
  reachesFloor,
  shareOf,
  without,
} from "./piece-shape.ts";
import { isTable } from "./tables.ts";
import { VoxelGraph } from "./voxel-graph.ts";

// Lengths are in voxels, which are 2 cm in a room.
/** Fewer voxels are noise, and not worth a word. */
const SPECK_VOXELS = 12;
const MIN_VOXELS = 180;
const MIN_HULL_VOXELS = 1200;
const MIN_HEIGHT = 4;
const DOOR_HEIGHT = 90;

export interface Things {
  things: Piece[];
  /** On the walls. Their rectangles show that they were seen whole, from however far. */
  hanging: Piece[];
}

/** Divides the voxels of one storey, whose floor is at 0, among the things in it. The walls are in voxels too. */
export function findThings(voxels: Piece, walls: readonly Wall[]): Things {
  const graph = new VoxelGraph(voxels);
  const clear = voxels.filter(({ hugsWall }) => !hugsWall);
  const tops = findTops(graph, clear);
  const darkSeats = findDarkSeats(clear, tops.filter(isTable));
  let left = graph
    .components(without(clear, darkSeats))
    .filter((piece) => piece.length >= SPECK_VOXELS)
    .flat();

  const resting: Piece[] = [];
  for (const top of tops) {
    const hangs = (thing: Piece): boolean =>
      heightsOf(thing)[0] > top.height + MIN_HEIGHT && isTrim(thing, walls);
    const things = findResting(graph, left, top).filter((thing) => !hangs(thing));
    left = without(left, things);
    resting.push(...things);
  }
  const tables = tops.filter(
    (top) => isTable(top) && !resting.some((thing) => thing.includes(top.voxels[0])),
  );
  const parts = clusterParts(graph, left, tables).filter(({ piece }) => !isTrim(piece, walls));
  const sizeable = joinParts(parts).filter(
    (piece) => isSizeable(piece) && (isFront(piece, walls) || !(isPanel(piece) || isInWall(piece, walls))),
  );
  const standing = joinFragments(sizeable, tops);
  const things = [...darkSeats, ...[...standing, ...resting].filter((piece) => !isPhantom(piece))];
  return { things, hanging: findHanging(graph, without(voxels, things), walls) };
}

function isSizeable(piece: Piece): boolean {
  const [low, high] = heightsOf(piece);
  return piece.length >= MIN_VOXELS && high - low >= MIN_HEIGHT;
}

/** Outlines that cross by chance make a small hull. */
function isPhantom(piece: Piece): boolean {
  return piece.length < MIN_HULL_VOXELS && shareOf(piece, ({ isInferred }) => isInferred) > 0.5;
}

/** Doors, curtains, posts and bits of wall are thin, and are large or run off the top of every picture. */
function isPanel(piece: Piece): boolean {
  if (!isSheet(piece)) return false;
  const [, top] = heightsOf(piece);
  const topWasSeen = piece.some(({ cell, goodSightings }) => goodSightings && cell[1] >= top - 1);
  return !topWasSeen || (reachesFloor(piece) && (top > DOOR_HEIGHT || piece.length > MAX_LEG_VOXELS));
}

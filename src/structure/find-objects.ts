import { extent, mean, quantile, sum } from "d3-array";
import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane } from "../geometry/plane.ts";
import { vec3 } from "../geometry/transform.ts";
import type { Shell } from "./find-shell.ts";
import { joinParts } from "./join-parts.ts";
import { leastWidth, MAX_LEG_VOXELS, type Piece, reachesFloor } from "./piece-shape.ts";
import type { SceneSize } from "./sample-surfels.ts";
import { splitNeighbours } from "./split-neighbours.ts";
import { splitResting } from "./split-resting.ts";
import { VoxelGraph } from "./voxel-graph.ts";
import { VoxelTable } from "./voxel-table.ts";

/** Each object takes seconds to generate. */
export const MAX_OBJECTS = 20;

// Lengths are in voxels, which are 2 cm in a room.
/** Fewer voxels are noise, and not worth a word. */
const SPECK_VOXELS = 12;
const MIN_VOXELS = 100;
const MIN_HEIGHT = 4;
const WALL_SKIN = 8;
const SHEET_WIDTH = 8;
const DOOR_HEIGHT = 90;
/** In steradians: a square of 8 degrees, which is 75 pixels in a Kinect's frame. */
const MIN_APPARENT_SIZE = 0.02;
/** A tenth of an object has to be seen from within this share of the reach. */
const CLOSE_LOOK = 0.7;

/**
 * Writes the ids of what stands in the upright room into the frames, largest first, and returns notes.
 * `tops` are the heights of the level planes.
 */
export function findObjects(
  stack: FrameStack,
  shell: Shell,
  tops: readonly number[],
  size: SceneSize,
  signal?: AbortSignal,
): Promise<string[]> {
  return stack.gpu.scoped(async (scope) => {
    const table = new VoxelTable(scope, stack, shell, size);
    const { voxelSize } = table;
    const voxels = await table.collect(signal);
    const graph = new VoxelGraph(voxels);
    const pieces = graph
      .components(voxels)
      .filter((piece) => piece.length >= SPECK_VOXELS)
      .flatMap((piece) => splitNeighbours(graph, piece))
      .filter((piece) => !isTrim(piece, shell, voxelSize));
    const things = tops
      .reduce(
        (all, top) => all.flatMap((piece) => splitResting(graph, piece, top / voxelSize)),
        joinParts(pieces),
      )
      .filter((piece) => piece.length >= MIN_VOXELS && heightOf(piece) >= MIN_HEIGHT && !isPanel(piece));

    const apparentSize = (thing: Piece): number =>
      sum(thing, (voxel) => (voxel.goodSightings ? (voxelSize / voxel.nearest) ** 2 : 0));
    const wellSeen = things
      .filter(
        (thing) =>
          apparentSize(thing) >= MIN_APPARENT_SIZE &&
          (mean(thing, (voxel) => voxel.goodSightings) ?? 0) >= Math.min(1, stack.cameras.length / 4) &&
          (quantile(thing, 0.1, (voxel) => voxel.nearest) ?? 0) < CLOSE_LOOK * size.reach,
      )
      .sort((a, b) => apparentSize(b) - apparentSize(a));
    const objects = wellSeen.slice(0, MAX_OBJECTS).sort((a, b) => b.length - a.length);
    await table.labelPixels(objects, signal);

    const [faint, surplus] = [things.length - wellSeen.length, wellSeen.length - objects.length];
    return [
      `The capture has no masks. Objects found from its geometry: ${objects.length}.`,
      ...(faint ? [`Things left out as too small, too far or too seldom seen: ${faint}.`] : []),
      ...(surplus ? [`Things left out beyond the limit of the ${MAX_OBJECTS} best seen: ${surplus}.`] : []),
    ];
  });
}

function heightOf(piece: Piece): number {
  const [low = 0, high = 0] = extent(piece, ({ cell }) => cell[1]);
  return high - low;
}

/** What is left of a wall when its plane is taken away: frames, sills and skirting boards. */
function isTrim(piece: Piece, { walls }: Shell, voxelSize: number): boolean {
  const skin = WALL_SKIN * voxelSize;
  const onWalls = piece.filter(({ cell }) => {
    const point = vec3.scale(cell, voxelSize);
    return walls.some((wall) => {
      const place = vec3.dot(wall.along, point);
      const beside = wall.bounding || (place > wall.from - skin && place < wall.to + skin);
      return beside && Math.abs(distanceToPlane(wall, point)) < skin;
    });
  });
  return onWalls.length > 0.8 * piece.length;
}

/** Doors, curtains, posts and bits of wall are thin, and are large or run off the top of every picture. */
function isPanel(piece: Piece): boolean {
  if (leastWidth(piece, 0.05) >= SHEET_WIDTH) return false;
  const [, top = 0] = extent(piece, ({ cell }) => cell[1]);
  const topWasSeen = piece.some(({ cell, goodSightings }) => goodSightings && cell[1] >= top - 1);
  return !topWasSeen || (reachesFloor(piece) && (top > DOOR_HEIGHT || piece.length > MAX_LEG_VOXELS));
}

import { max, range, sort } from "d3-array";
import type { Mesh } from "../geometry/mesh.ts";
import type { Plane } from "../geometry/plane.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface, surfaceArea } from "../geometry/sample-surface.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { Room } from "../structure/room.ts";
import { convexParts, type Fineness } from "./convex-parts.ts";
import { type Hull, heightOver, holds, hullOf } from "./hull.ts";
import { pointsOf, squareTurn } from "./points.ts";

/** What a room collides with, but for its floor, which is the plane y = 0. */
export interface RoomParts {
  /** Slabs behind the known walls, with gaps for doorways. */
  walls: Hull[];
  /** All else that the shell holds: partitions, lintels, ceilings and what is built in. */
  fittings: Hull[];
}

const FINENESS: Fineness = { tolerance: 0.05, partsAMetre: 100, mostParts: 256, thickness: 0.03 };
const WALL_METRES = 0.1;
/** What is this near the floor or a wall is that. */
const FLUSH_METRES = 0.035;
/** A doorway is a stretch of wall this wide with nothing between these heights. A window is closed. */
const DOORWAY = { width: 0.4, low: 0.15, high: 1.7 };
const [MIN_WALL_LENGTH, MIN_WALL_POINTS] = [0.15, 8];
const SAMPLE_METRES = 0.05;
const MOST_SAMPLES = 100_000;
/** A plane whose normal rises more than this is no wall. */
const UPRIGHT = 0.2;

/** @param measured Points of the room, which tell where its walls are if it has no shell. */
export function roomParts(room: Room, shell: Mesh | undefined, measured: Vec3[], objects: Vec3[]): RoomParts {
  const count = shell && Math.min(Math.ceil(surfaceArea(shell) / SAMPLE_METRES ** 2), MOST_SAMPLES);
  const points = shell && count ? pointsOf(sampleSurface(shell, count, new Random(0)).positions) : measured;
  const stretches = room.walls
    .filter(({ normal }) => Math.abs(normal[1]) < UPRIGHT)
    .flatMap((wall) => stretchesOf(wall, points));
  const walls = stretches.map((slab) => slab(0));
  if (!shell) return { walls, fittings: [] };

  const padded = stretches.map((slab) => slab(FLUSH_METRES));
  const corners = pointsOf(shell.positions);
  const isFloor = (point: Vec3): boolean => room.floor !== undefined && point[1] < FLUSH_METRES;
  const indices = range(0, shell.indices.length, 3).flatMap((first) => {
    const triangle = [...shell.indices.subarray(first, first + 3)];
    const all = (test: (point: Vec3) => boolean): boolean =>
      triangle.every((vertex) => test(corners[vertex]));
    return all(isFloor) || padded.some((wall) => all((point) => isFloor(point) || holds(wall, point)))
      ? []
      : triangle;
  });
  const turn = squareTurn(points.filter((point) => !isFloor(point)));
  return {
    walls,
    fittings: convexParts({ ...shell, indices: Uint32Array.from(indices) }, turn, objects, FINENESS),
  };
}

/** Each stretch of a wall between its doorways, as a slab with a margin. It reaches the floor, seen or not. */
function stretchesOf(wall: Plane, points: Vec3[]): ((margin: number) => Hull)[] {
  const along = vec3.normalize(vec3.cross([0, 1, 0], wall.normal));
  const on = points
    .filter((point) => Math.abs(heightOver(wall, point)) < FLUSH_METRES)
    .map((point) => ({ at: vec3.dot(point, along), y: point[1] }));
  const runs: number[][] = [];
  for (const at of sort(on.filter(({ y }) => y > DOORWAY.low && y < DOORWAY.high).map(({ at }) => at))) {
    const run = runs.at(-1);
    if (run && at - run[run.length - 1] < DOORWAY.width) run.push(at);
    else runs.push([at]);
  }
  return runs.flatMap((run) => {
    const [start, end] = [run[0], run[run.length - 1]];
    if (end - start < MIN_WALL_LENGTH || run.length < MIN_WALL_POINTS) return [];
    const top = max(on, ({ at, y }) => (at >= start && at <= end ? y : 0)) as number;
    const outward = vec3.cross(along, [0, 1, 0]);
    return (margin: number) =>
      hullOf(
        range(8).map((i) => {
          const foot = vec3.addScaled(
            [0, i & 1 ? top + margin : -margin, 0],
            along,
            i & 2 ? end + margin : start - margin,
          );
          const out = (i & 4 ? margin : -WALL_METRES) - heightOver(wall, foot);
          return vec3.addScaled(foot, outward, out / vec3.dot(outward, wall.normal));
        }),
      );
  });
}

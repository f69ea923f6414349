import { least } from "d3-array";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { FreeSpace } from "./free-space.ts";
import { pathLength } from "./motion.ts";

const MAX_SAMPLES = 400;
const EXTEND_METRES = 1;
const GOAL_BIAS = 0.2;
/** The standard deviation of samples about the guide. */
const SCATTER_METRES = 0.3;

interface Branch {
  point: Vec3;
  parent?: Branch;
}

/**
 * A short, clear path between the ends of `guide`, which is any clear one, such as a wavefront's.
 * RRT draws its samples about the guide, since uniform ones seldom find a doorway.
 */
export function planPath(space: FreeSpace, guide: readonly Vec3[], random: Random): Vec3[] {
  const [start, goal] = [guide[0], guide[guide.length - 1]];
  if (space.canTravel(start, goal)) return [start, goal];
  const paths = [growTree(space, guide, random), guide].flatMap((path) =>
    path ? [smoothed(space, path)] : [],
  );
  return least(paths, pathLength) as Vec3[];
}

function growTree(space: FreeSpace, guide: readonly Vec3[], random: Random): Vec3[] | undefined {
  const goal = guide[guide.length - 1];
  const tree: Branch[] = [{ point: guide[0] }];
  for (let i = 0; i < MAX_SAMPLES; i++) {
    const sample = random.chance(GOAL_BIAS)
      ? goal
      : space.confined(random.pick(guide).map((value) => value + SCATTER_METRES * random.normal()));
    const parent = least(tree, ({ point }) => vec3.distanceSq(point, sample)) as Branch;
    const share = EXTEND_METRES / vec3.distance(parent.point, sample);
    const point = share < 1 ? vec3.lerp(parent.point, sample, share) : sample;
    if (!space.canTravel(parent.point, point)) continue;
    tree.push({ point, parent });
    if (point !== goal) continue;
    const path: Vec3[] = [];
    for (let branch = tree.at(-1); branch; branch = branch.parent) path.unshift(branch.point);
    return path;
  }
  return undefined;
}

/** Pulls a path taut: from each point it goes straight to the last one in a row that it can. */
function smoothed(space: FreeSpace, path: readonly Vec3[]): Vec3[] {
  const taut = [path[0]];
  for (let i = 1; i < path.length; i++)
    if (i === path.length - 1 || !space.canTravel(taut[taut.length - 1], path[i + 1])) taut.push(path[i]);
  return taut;
}

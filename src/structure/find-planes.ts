import type { FrameStack } from "../frames/frame-stack.ts";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import { spread } from "../geometry/spread.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { fitPlane } from "./fit-plane.ts";
import { PlaneGraph } from "./plane-graph/plane-graph.ts";
import { nearestInRectangle } from "./plane-graph/rectangle.ts";
import type { Surfel, SurfelCloud } from "./sample-surfels.ts";

/** A bounded plane. */
export interface Panel extends Plane {
  /** Of its bounding rectangle, in order round it. */
  corners: Vec3[];
}

export interface FoundPlane extends Panel {
  /** The surfels on it. No surfel is on two planes. */
  members: Surfel[];
}

/** More frames of one room add no planes. */
const MAX_FRAMES = 100;
const MIN_MEMBERS = 12;
const MIN_NORMAL_AGREEMENT = Math.cos(Math.PI / 6);
/** A surface may go on this far beyond its rectangle, in a room's metres. */
const MARGIN = 0.25;
/** A far wall is too rough to bound anything, but still tells which way is up. */
const BEYOND_REACH = 1.5;

/**
 * The plane graph's planes, largest first. Each takes the surfels on it and is fitted to them again, since the
 * graph's moving averages lean to the last frames and to a rug on the floor.
 */
export async function findPlanes(
  stack: FrameStack,
  { surfels, scale, reach }: SurfelCloud,
  signal?: AbortSignal,
): Promise<FoundPlane[]> {
  const graph = new PlaneGraph({ scale, reach: BEYOND_REACH * reach });
  for (const frame of spread([...stack.cameras.keys()], MAX_FRAMES)) {
    await graph.observe(stack, frame);
    signal?.throwIfAborted();
  }
  const planes: FoundPlane[] = [];
  const free = new Set(surfels);
  const nearest = vec3.create();
  for (const { normal, offset, corners } of graph.assess().planes) {
    const near = [...free].filter(
      (surfel) =>
        vec3.dot(surfel.normal, normal) > MIN_NORMAL_AGREEMENT &&
        vec3.distance(nearestInRectangle(corners, surfel.position, nearest), surfel.position) <
          MARGIN * scale,
    );
    const plane = refit({ normal, offset }, near);
    if (!plane) continue;
    const settled = corners.map((corner) =>
      vec3.addScaled(corner, plane.normal, -distanceToPlane(plane, corner)),
    );
    planes.push({ ...plane, corners: settled });
    for (const member of plane.members) free.delete(member);
  }
  return planes.sort((a, b) => b.members.length - a.members.length);
}

function refit(guess: Plane, near: readonly Surfel[]): Omit<FoundPlane, "corners"> | undefined {
  let plane = guess;
  let members: Surfel[] = [];
  for (const rounds of [1, 1, 6]) {
    members = near.filter(
      ({ position, tolerance }) => Math.abs(distanceToPlane(plane, position)) < tolerance,
    );
    if (members.length < MIN_MEMBERS) return undefined;
    plane = fitPlane(members, plane, rounds);
  }
  // Surfels along a narrow ledge fix no plane.
  return { ...(vec3.dot(plane.normal, guess.normal) > 0.99 ? plane : guess), members };
}

import { greatest, max } from "d3-array";
import { distanceToPlane, type Plane } from "../../../geometry/plane.ts";
import { fromAxes, type Mat4, mat4, type Vec3, vec3 } from "../../../geometry/transform.ts";
import type { AssessedPlane } from "../../../structure/plane-graph/plane-graph.ts";

/** What is hidden so that the viewer sees into a closed room. */
export interface CutAway {
  /** Each takes a hidden box to the unit cube. */
  boxes: Mat4[];
  /** Nothing behind it is hidden. */
  floor: Plane;
  /** All that is behind it is hidden. */
  lid: Plane;
}

/** In metres: what hangs or stands this near a wall goes with it. */
const [BEFORE, BEHIND, AROUND] = [0.22, 0.08, 0.25];
const FLOOR_METRES = 0.04;
/** Furniture is seldom this tall, or else this large. */
const [MIN_HEIGHT, MIN_AREA] = [1.7, 0.3];
const LEVEL = 0.9;

/** The height of the largest plane that faces up. */
export function floorHeight(planes: readonly AssessedPlane[], up: Vec3): number | undefined {
  const floor = greatest(
    planes.filter(({ normal }) => vec3.dot(normal, up) > LEVEL),
    ({ area }) => area,
  );
  return floor && vec3.dot(floor.centroid, up);
}

/** The walls and ceilings that `eye` is behind. */
export function planesInTheWay(
  planes: readonly AssessedPlane[],
  up: Vec3,
  floor: number,
  eye: Vec3,
): AssessedPlane[] {
  return planes.filter((plane) => {
    const slope = vec3.dot(plane.normal, up);
    if (distanceToPlane(plane, eye) > 0 || slope > LEVEL || plane.area < MIN_AREA) return false;
    const top = max(plane.corners, (corner) => vec3.dot(corner, up)) ?? 0;
    return top - floor > MIN_HEIGHT && (plane.structural || slope < -LEVEL);
  });
}

/** `floor` and `lid` are heights. */
export function cutAway(planes: readonly AssessedPlane[], up: Vec3, floor: number, lid: number): CutAway {
  return {
    boxes: planes.map(boxAround),
    floor: { normal: up, offset: -floor - FLOOR_METRES },
    lid: { normal: vec3.negate(up), offset: lid },
  };
}

function boxAround({ corners: [first, second, , last], normal }: AssessedPlane): Mat4 {
  const sides = [second, last].map((corner) => vec3.subtract(corner, first));
  const [across, down] = sides.map((side) => vec3.setLength(side, vec3.length(side) + 2 * AROUND));
  const margins = sides.map((side) => vec3.setLength(side, AROUND));
  const origin = margins.reduce(
    (point, margin) => vec3.subtract(point, margin),
    vec3.addScaled(first, normal, -BEHIND),
  );
  return mat4.inverse(fromAxes(across, down, vec3.scale(normal, BEFORE + BEHIND), origin));
}

import { greatest, max } from "d3-array";
import { distanceToPlane } from "../../../geometry/plane.ts";
import { fromAxes, type Mat4, mat4, type Vec3, vec3 } from "../../../geometry/transform.ts";
import type { AssessedPlane } from "../../../structure/plane-graph/plane-graph.ts";

/** What is hidden so that the viewer sees into a closed room. */
export interface CutAway {
  planes: readonly AssessedPlane[];
  /** Heights. Nothing is hidden at `floor`, and everything above `lid` is. */
  floor: number;
  lid: number;
}

/** In metres: what hangs or stands this near a wall goes with it. */
const [BEFORE, BEHIND, AROUND] = [0.12, 0.08, 0.15];
/** Furniture is seldom this tall, or else this large. */
const [MIN_HEIGHT, MIN_WALL_AREA, MIN_CEILING_AREA] = [1.7, 1, 0.3];
const LEVEL = 0.9;

/** The height of the largest plane that faces up. */
export function floorHeight(planes: readonly AssessedPlane[]): number | undefined {
  const level = planes.filter(({ normal }) => normal[1] > LEVEL);
  return greatest(level, ({ area }) => area)?.centroid[1];
}

/** The walls and ceilings that `eye` is behind. */
export function planesInTheWay(planes: readonly AssessedPlane[], floor: number, eye: Vec3): AssessedPlane[] {
  return planes.filter((plane) => {
    const { normal, area, corners } = plane;
    if (distanceToPlane(plane, eye) > 0 || normal[1] > LEVEL) return false;
    const top = max(corners, ([, y]) => y) ?? 0;
    return top - floor > MIN_HEIGHT && area > (normal[1] < -LEVEL ? MIN_CEILING_AREA : MIN_WALL_AREA);
  });
}

/** Takes the box that is hidden with a plane to the unit cube. */
export function cubeFromScene({ corners: [first, second, , last], normal }: AssessedPlane): Mat4 {
  const sides = [second, last].map((corner) => vec3.subtract(corner, first));
  const [across, down] = sides.map((side) => vec3.setLength(side, vec3.length(side) + 2 * AROUND));
  const origin = sides.reduce(
    (point, side) => vec3.subtract(point, vec3.setLength(side, AROUND)),
    vec3.addScaled(first, normal, -BEHIND),
  );
  return mat4.inverse(fromAxes(across, down, vec3.scale(normal, BEFORE + BEHIND), origin));
}

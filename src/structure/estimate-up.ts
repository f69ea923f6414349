import { greatest, mean, sum, variance } from "d3-array";
import { type Camera, cameraPosition } from "../geometry/camera.ts";
import { mat4, type Vec3, vec3 } from "../geometry/transform.ts";
import type { FoundPlane } from "./find-planes.ts";
import { leastDirection } from "./fit-plane.ts";

const DEGREE = Math.PI / 180;
const SQUARE = 6 * DEGREE;
const SNAP = 1 * DEGREE;
const AXES = [1, -1].flatMap((sign) => [
  [sign, 0, 0],
  [0, sign, 0],
  [0, 0, sign],
]);
const CANDIDATE_PLANES = 10;
/** With this share of the planes' area facing up, more says nothing further: a wall may be larger still. */
const AMPLE_FLOOR = 0.1;
const AMPLE_PITCH = Math.sin(15 * DEGREE);

/** The direction against gravity. The planes give the candidates, and the cameras help to choose. */
export function estimateUp(planes: readonly FoundPlane[], cameras: readonly Camera[]): Vec3 {
  const [rights, downs, forwards] = [0, 1, 2].map((axis) =>
    cameras.map((camera) => mat4.getAxis(camera.worldFromCamera, axis)),
  );
  const eyes = cameras.map(cameraPosition);
  const travel = (direction: Vec3): number => variance(eyes, (eye) => vec3.dot(eye, direction)) ?? 0;
  const allTravel = sum(AXES.slice(0, 3), travel) + 0.01;
  const allArea = sum(planes, areaOf) || 1;

  const score = (up: Vec3): number => {
    const share = (test: (cosine: number) => boolean): number =>
      sum(planes, (plane) => (test(vec3.dot(plane.normal, up)) ? areaOf(plane) : 0)) / allArea;
    const [facingUp, facingDown] = [1, -1].map((sign) => share((cosine) => cosine * sign > Math.cos(SQUARE)));
    const upright = share((cosine) => Math.abs(cosine) < Math.sin(SQUARE));
    const rise = (axes: Vec3[]): number => mean(axes, (axis) => vec3.dot(axis, up)) ?? 0;
    const lean = (axes: Vec3[]): number => Math.sqrt(mean(axes, (axis) => vec3.dot(axis, up) ** 2) ?? 0);
    return (
      // Built surfaces are level or upright, and tops are seen more than undersides.
      facingUp +
      facingDown +
      upright +
      0.6 * saturated((facingUp - facingDown) / AMPLE_FLOOR) -
      // One side of the picture stays level, whichever way round the camera is held.
      2 * Math.min(lean(rights), lean(downs)) -
      // People move along the floor, look down at things, and mostly hold the picture upright.
      0.5 * (travel(up) / allTravel) -
      0.25 * saturated(rise(forwards) / AMPLE_PITCH) -
      0.8 * rise(downs)
    );
  };

  const normals = planes.slice(0, CANDIDATE_PLANES).map((plane) => plane.normal);
  const edges = normals.flatMap((a, i) => normals.slice(0, i).map((b) => vec3.cross(a, b)));
  const pictureDown = downs.reduce((total, down) => vec3.add(total, down));
  const candidates = [...normals, ...edges, pictureDown]
    .filter((direction) => vec3.length(direction) > 0.5)
    .flatMap((direction) => [vec3.normalize(direction), vec3.normalize(vec3.negate(direction))]);
  return squareToPlanes(greatest([...AXES, ...candidates], score) as Vec3, planes);
}

/** The capture's own axis, if `up` is within a degree of one: then its world frame is surely level. */
export function snapToAxis(up: Vec3): Vec3 {
  return AXES.find((axis) => vec3.dot(axis, up) > Math.cos(SNAP)) ?? up;
}

/** The nearby direction that the level planes face and the upright ones contain. */
function squareToPlanes(up: Vec3, planes: readonly FoundPlane[]): Vec3 {
  // `up` itself has a small say, which settles whatever the planes leave open.
  const terms = [
    { normal: up, weight: 1 },
    ...planes.map((plane) => ({ ...plane, weight: areaOf(plane) ** 2 })),
  ].flatMap(({ normal, weight }) => {
    const cosine = Math.abs(vec3.dot(normal, up));
    if (cosine < Math.sin(SQUARE)) return [{ across: normal, weight }];
    if (cosine < Math.cos(SQUARE)) return [];
    return AXES.slice(0, 3).map((axis) => ({ across: vec3.cross(normal, axis), weight }));
  });
  return leastDirection(
    terms.map((term) => term.across),
    terms.map((term) => term.weight),
    up,
  );
}

function saturated(value: number): number {
  return Math.max(-1, Math.min(1, value));
}

function areaOf(plane: FoundPlane): number {
  return plane.members.length;
}

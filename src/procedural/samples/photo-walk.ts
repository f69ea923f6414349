import { range, sort } from "d3-array";
import { type Box, boundsOf, padded } from "../../geometry/box.ts";
import { type Camera, lensWithFieldOfView, lookAt } from "../../geometry/camera.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import { placed } from "../parts.ts";
import type { Piece, RoomPlan } from "./rooms.ts";

const LENS = lensWithFieldOfView(432, 324, 76);
const LAP_FRAMES = 14;
/** How near a wall the camera comes. */
const ELBOW_METRES = 0.35;
/** Where another piece is in the way, the camera rises, or swings less far to the side. */
const DODGES = [
  [1, 0],
  [1, 0.4],
  [0.6, 0],
  [0.3, 0],
];

/** A lap that sees each wall from floor to ceiling, and then three closer looks at each piece. */
export function photoWalk({ size, pieces }: RoomPlan): Camera[] {
  const obstacles = pieces.map(([, mesh, at, turn]) =>
    padded(boundsOf(placed(mesh, at, turn).positions), ELBOW_METRES / 2),
  );
  const inTurn = sort(pieces, ([, , [x, , z]]) => Math.atan2(x, z));
  return [...lap(size), ...inTurn.flatMap((piece) => closeUps(piece, size, obstacles))];
}

function lap([width, , depth]: Vec3): Camera[] {
  return range(LAP_FRAMES).map((i) => {
    const angle = (i / LAP_FRAMES - 0.5) * 2 * Math.PI;
    const [x, z] = [0.3 * width * Math.sin(angle), 0.3 * depth * Math.cos(angle)];
    return shot([x, 1.6, z], [-x, i % 2 ? 1.25 : 0.7, -z]);
  });
}

function closeUps([, mesh, at, turn = 0]: Piece, size: Vec3, obstacles: Box[]): Camera[] {
  const { min, max } = boundsOf(mesh.positions);
  const target = vec3.add(at, [0, max[1] / 2, 0]);
  const distance = 0.75 + 0.5 * vec3.distance(min, max);
  const inTheOpen = [0, 2].every((axis) => Math.abs(at[axis]) < size[axis] / 2 - 0.9);
  // A round piece in a corner has no front, so it is seen from the room.
  const front = inTheOpen || turn ? turn : Math.atan2(-at[0], -2 * at[2]);
  const within = (value: number, side: number): number =>
    Math.sign(value) * Math.min(Math.abs(value), side / 2 - ELBOW_METRES);
  const isClear = (eye: Vec3): boolean =>
    obstacles.every((box) => eye.some((value, axis) => value < box.min[axis] || value > box.max[axis]));
  return [-1, 0, 1].map((side) => {
    const height = side ? Math.max(1.35, Math.min(at[1] + max[1] + 0.5, 2.2)) : 1.1;
    const eyes = DODGES.map(([swing, rise]) => {
      const angle = front + side * swing * (inTheOpen ? 2.1 : 0.95);
      const x = within(at[0] + distance * Math.sin(angle), size[0]);
      return [x, height + rise, within(at[2] + distance * Math.cos(angle), size[2])];
    });
    return shot(eyes.find(isClear) ?? eyes[0], target);
  });
}

function shot(eye: Vec3, target: Vec3): Camera {
  return { ...LENS, worldFromCamera: lookAt(eye, target) };
}

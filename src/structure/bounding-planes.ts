import type { Plane } from "../geometry/plane.ts";
import { planesOf, type Room } from "./room.ts";

/** A plane bounds an object unless more than this share of its points lies this far behind it. */
const [MAX_SHARE_BEHIND, BEHIND_METRES] = [0.03, 0.03];

/** The room's planes that an object, known by its points, cannot cross. */
export function boundingPlanes(room: Room, points: Float32Array): Plane[] {
  return planesOf(room).filter(({ normal: [x, y, z], offset }) => {
    let behind = 0;
    for (let i = 0; i < points.length; i += 3) {
      if (x * points[i] + y * points[i + 1] + z * points[i + 2] + offset < -BEHIND_METRES) behind++;
    }
    return behind <= (points.length / 3) * MAX_SHARE_BEHIND;
  });
}

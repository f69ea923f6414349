import type { Plane } from "../geometry/plane.ts";
import type { Wall } from "./find-shell.ts";
import { planesOf, type Room } from "./room.ts";

/** A plane bounds an object unless more than this share of its points lies this far behind it. */
const [MAX_SHARE_BEHIND, BEHIND_METRES] = [0.03, 0.03];
/** A polished floor puts more of them there. */
const MAX_SHARE_REFLECTED = 0.25;
/** A partition's plane bounds only what has this share of its points between the partition's ends. */
const MIN_SHARE_BESIDE = 0.7;

/** The planes that an object, known by its points, cannot cross: the room's, and those of the partitions beside it. */
export function boundingPlanes(room: Room, points: Float32Array, walls: readonly Wall[] = []): Plane[] {
  const shareAlong = ([x, y, z]: Plane["normal"], holds: (place: number) => boolean): number => {
    let count = 0;
    for (let i = 0; i < points.length; i += 3)
      count += Number(holds(x * points[i] + y * points[i + 1] + z * points[i + 2]));
    return count / Math.max(1, points.length / 3);
  };
  const partitions = walls
    .filter(
      ({ bounding, along, from, to }) =>
        !bounding &&
        along.some(Boolean) &&
        shareAlong(along, (place) => place > from && place < to) > MIN_SHARE_BESIDE,
    )
    .map(({ normal, offset }) => ({ normal, offset }));
  return [...planesOf(room), ...partitions].filter(
    (plane) =>
      shareAlong(plane.normal, (place) => place + plane.offset < -BEHIND_METRES) <=
      (plane === room.floor ? MAX_SHARE_REFLECTED : MAX_SHARE_BEHIND),
  );
}

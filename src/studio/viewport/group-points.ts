import { distanceToPlane, type Plane } from "../../geometry/plane.ts";
import type { Survey } from "../../pipeline/scene.ts";

/** Points this near a wall, or behind it, belong to it. */
const WALL_METRES = 0.12;

/** Points that show and hide together: an object's, a wall's, or the rest. */
export interface PointGroup {
  key: string;
  id: number;
  wall?: Plane;
  indices: number[];
}

export function groupPoints({ points: { positions, ids }, room: { walls } }: Survey): PointGroup[] {
  const groups = new Map<number, PointGroup>();
  ids.forEach((id, i) => {
    const point = [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]];
    const wall = id === 0 ? walls.findIndex((plane) => distanceToPlane(plane, point) < WALL_METRES) : -1;
    const key = wall < 0 ? id : -1 - wall;
    const group = groups.get(key) ?? { key: String(key), id, wall: walls[wall], indices: [] };
    group.indices.push(i);
    groups.set(key, group);
  });
  return [...groups.values()];
}

import { distanceToPlane, type Plane } from "../../../geometry/plane.ts";
import type { Survey } from "../../../pipeline/scene.ts";

/** Points this near the floor or a wall, or behind it, belong to it. */
const METRES = { floor: 0.05, wall: 0.12 };

/** Points that show and hide together: an object's, the floor's, a wall's, or the rest. */
export interface PointGroup {
  key: string;
  kind: "object" | "floor" | "wall" | "other";
  id: number;
  plane?: Plane;
  indices: number[];
}

export function groupPoints(
  { positions, ids }: Survey["points"],
  { floor, walls }: Survey["room"],
): PointGroup[] {
  const shell = [
    ...walls.map((plane, i) => ({ key: `wall ${i}`, kind: "wall", plane }) as const),
    ...(floor ? [{ key: "floor", kind: "floor", plane: floor } as const] : []),
  ];
  const groups = new Map<string, PointGroup>();
  ids.forEach((id, i) => {
    const point = [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]];
    const part = id === 0 && shell.find(({ kind, plane }) => distanceToPlane(plane, point) < METRES[kind]);
    const key = part ? part.key : String(id);
    const group: PointGroup = groups.get(key) ?? {
      key,
      kind: id ? "object" : "other",
      ...part,
      id,
      indices: [],
    };
    group.indices.push(i);
    groups.set(key, group);
  });
  return [...groups.values()];
}

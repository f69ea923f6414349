import type { Plane } from "../geometry/plane.ts";

/** What bounds the objects, in the upright scene frame. Normals point into the room. */
export interface Room {
  /** Absent when no frame shows one. */
  floor?: Plane;
  /** Walls and the ceiling: planes with nothing of the room behind them. */
  walls: Plane[];
}

export function planesOf({ floor, walls }: Room): Plane[] {
  return [...(floor ? [floor] : []), ...walls];
}

import { range } from "d3-array";
import { squareFrame } from "../geometry/square-frame.ts";
import type { Vec3 } from "../geometry/transform.ts";

const MOST_TO_SQUARE = 4000;

export function pointsOf(positions: ArrayLike<number>): Vec3[] {
  return range(0, positions.length, 3).map((i) => [positions[i], positions[i + 1], positions[i + 2]]);
}

export function atMost<T>(count: number, items: readonly T[]): T[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, i) => i % step === 0);
}

/** The angle about the vertical to which points are square. */
export function squareTurn(points: readonly Vec3[]): number {
  if (points.length === 0) return 0;
  const frame = squareFrame(Float32Array.from(atMost(MOST_TO_SQUARE, points).flat()));
  return Math.atan2(frame[8], frame[0]);
}

import { min, range } from "d3-array";
import type { Voxel } from "./voxel-table.ts";

/** Voxels that may be an object or a part of one. Lengths here are in voxels, which are 2 cm in a room. */
export type Piece = Voxel[];

export const MIN_STANDING_VOXELS = 600;
const MIN_STANDING_WIDTH = 13;
/** A narrow thing that is larger than this is a curtain or a screen. */
export const MAX_LEG_VOXELS = 3000;
/** The shell's clearance hides the last few. */
const FOOT_HEIGHT = 9;
const WIDTH_SAMPLES = 1000;

export function reachesFloor(piece: Piece): boolean {
  return piece.some(({ cell }) => cell[1] < FOOT_HEIGHT);
}

/** Whether it could be furniture by itself, unlike a leg, a back or an arm. */
export function stands(piece: Piece): boolean {
  if (piece.length < MIN_STANDING_VOXELS || !reachesFloor(piece)) return false;
  return piece.length > MAX_LEG_VOXELS || leastWidth(piece) >= MIN_STANDING_WIDTH;
}

/** Seen from above, ignoring the share `trim` of the voxels on each side. */
export function leastWidth(piece: Piece, trim = 0): number {
  const sample = range(0, piece.length, Math.ceil(piece.length / WIDTH_SAMPLES)).map((i) => piece[i].cell);
  const skipped = Math.floor(trim * sample.length);
  const width = (angle: number): number => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const places = Float32Array.from(sample.map(([x, , z]) => x * cos + z * sin)).sort();
    return places[places.length - 1 - skipped] - places[skipped] + 1;
  };
  return min(range(0, Math.PI, Math.PI / 24), width) ?? 0;
}

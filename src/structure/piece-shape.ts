import { extent } from "d3-array";
import { Outline } from "./outline.ts";
import type { Voxel } from "./voxel-table.ts";

/** Voxels that may be an object or a part of one. Lengths here are in voxels, which are 2 cm in a room. */
export type Piece = Voxel[];

const MIN_STANDING_VOXELS = 600;
const MIN_STANDING_WIDTH = 13;
/** A narrow thing that is larger than this is a curtain or a screen. */
export const MAX_LEG_VOXELS = 3000;
/** The shell's clearance hides the last few. */
const FOOT_HEIGHT = 9;
const SHEET_WIDTH = 8;

export function reachesFloor(piece: Piece): boolean {
  return piece.some(({ cell }) => cell[1] < FOOT_HEIGHT);
}

/** Whether it could be furniture by itself, unlike a leg, a back or an arm. */
export function stands(piece: Piece): boolean {
  if (piece.length < MIN_STANDING_VOXELS || !reachesFloor(piece)) return false;
  return piece.length > MAX_LEG_VOXELS || new Outline(piece).leastWidth >= MIN_STANDING_WIDTH;
}

export function isSheet(piece: Piece): boolean {
  return new Outline(piece, 0.05).leastWidth < SHEET_WIDTH;
}

/** Its lowest and highest cell. */
export function heightsOf(piece: Piece): [number, number] {
  const [low = 0, high = 0] = extent(piece, ({ cell }) => cell[1]);
  return [low, high];
}

export function shareOf(piece: Piece, holds: (voxel: Voxel) => boolean): number {
  return piece.reduce((count, voxel) => count + Number(holds(voxel)), 0) / piece.length;
}

export function without(voxels: Piece, pieces: readonly Piece[]): Piece {
  const taken = new Set(pieces.flat());
  return taken.size ? voxels.filter((voxel) => !taken.has(voxel)) : voxels;
}

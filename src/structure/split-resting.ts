import { mean, range } from "d3-array";
import type { Piece } from "./piece-shape.ts";
import { cellKey, type VoxelGraph } from "./voxel-graph.ts";

// In voxels, which are 2 cm in a room.
const MIN_VOXELS = 100;
const MIN_TOP = 400;
const RIM = 3;
const DIRECTIONS = range(12).map((i) => [Math.cos((i * Math.PI) / 6), Math.sin((i * Math.PI) / 6)]);
/** The thing itself hides the top behind it. */
const MIN_SURROUNDED = 0.7;

/**
 * Separates what rests on a level top at `height` voxels, such as a vase on a sideboard. The top goes
 * on all round such a thing, whereas a chair's back and a sofa's arms rise from its edge.
 */
export function splitResting(graph: VoxelGraph, piece: Piece, height: number): Piece[] {
  const firstAbove = Math.ceil(height + 0.75);
  const columnOf = ([x, , z]: number[]): number => cellKey([Math.round(x), 0, Math.round(z)]);
  const top = new Set(
    piece.filter(({ cell }) => Math.abs(cell[1] + 0.5 - height) <= 1).map(({ cell }) => columnOf(cell)),
  );
  if (top.size < MIN_TOP) return [piece];
  const above = piece.filter(({ cell }) => cell[1] >= firstAbove);
  const resting = graph.components(above).filter((part) => {
    const base = part.filter(({ cell }) => cell[1] <= firstAbove + 1).map(({ cell }) => cell);
    const shadow = new Set(part.map(({ cell }) => columnOf(cell)));
    if (part.length < MIN_VOXELS || !base.length || shadow.size > top.size / 3) return false;
    const surrounded = DIRECTIONS.map(([dx, dz]) => {
      const [x, , z] = base.reduce((a, b) => (b[0] * dx + b[2] * dz > a[0] * dx + a[2] * dz ? b : a));
      return Number(top.has(columnOf([x + RIM * dx, 0, z + RIM * dz])));
    });
    return (mean(surrounded) ?? 0) >= MIN_SURROUNDED;
  });
  const taken = new Set(resting.flat());
  return [piece.filter((voxel) => !taken.has(voxel)), ...resting];
}

import { range } from "d3-array";
import { boundsOf } from "../../../geometry/box.ts";
import { Voxels } from "./voxels.ts";

export const MAX_VOXELS = 42_000;

/** Drops the voxels whose 26 neighbours are all there. */
export function withoutInterior(voxels: Voxels): Voxels {
  const neighbours = voxels.neighbours();
  const taps = range(27);
  const isExposed = (row: number): boolean => taps.some((tap) => neighbours[tap * voxels.count + row] < 0);
  return Voxels.ofCells(
    voxels.side,
    voxels.cells().filter((_, row) => isExposed(row)),
  );
}

/** Too many voxels are shrunk to half their extent. `factor` scales them back. */
export function withinLimit(voxels: Voxels): { voxels: Voxels; factor: number } {
  if (voxels.count <= MAX_VOXELS) return { voxels, factor: 1 };
  const { min, max } = boundsOf(voxels.coords);
  const { fround } = Math;
  const shrunk = voxels.cells(voxels.side, (at, axis) => {
    const length = max[axis] - min[axis] + 1;
    const [low, span] = [min[axis] + length / 4, length / 2 - 1];
    // In single precision, as upstream, since that decides the ties.
    const moved = fround(fround(fround((at - min[axis]) / (length - 1)) * span) + low);
    return Math.min(Math.max(roundHalfEven(moved), Math.trunc(low)), Math.trunc(low + span));
  });
  // Half the extent holds an eighth of the grid, which is within the limit.
  return { voxels: Voxels.ofCells(voxels.side, shrunk), factor: 2 };
}

export function roundHalfEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

import { greatest, least, mean, sum } from "d3-array";
import type { Top } from "./find-tops.ts";
import { type Piece, shareOf } from "./piece-shape.ts";
import type { Voxel } from "./voxel-table.ts";

// In voxels, which are 2 cm in a room.
const HALF_SEAT = 11;
const SEAT_SPACING = 21;
const SEAT_REACH = 26;
/** How far a back may rise above the table, and stand from its edge. */
const [BACK_RISE, BACK_GAP] = [9, 25];
/** Lower down, a seat would pass for a back. */
const BACK_DROP = 6;
const MIN_BACK_VOXELS = 45;
const MIN_SEAT_VOXELS = 300;
const CANDIDATES = 400;
/** In sRGB. */
const DARK = 0.3;

/**
 * Black chairs at tables. Their visual hull cannot tell one from the next, or from the shadow under the table, so it
 * is divided among the backs that come up beside the table, a seat's width apart.
 */
export function findDarkSeats(voxels: Piece, tables: readonly Top[]): Piece[] {
  const isBack = (voxel: Voxel): boolean =>
    tables.some(({ height, outline }) => {
      const distance = outline.distanceTo(voxel);
      return (
        voxel.centre[1] > height - BACK_DROP &&
        voxel.centre[1] < height + BACK_RISE &&
        distance > 0 &&
        distance < BACK_GAP
      );
    });
  const backs = findPeaks(voxels.filter((voxel) => voxel.isInferred && isBack(voxel)));
  const seats = backs.map((): Piece => []);
  for (const voxel of voxels) {
    const back = least(backs, (place) => gap(voxel, place));
    const table =
      back && gap(voxel, back) < SEAT_REACH && least(tables, ({ outline }) => outline.distanceTo(voxel));
    if (!back || !table) continue;
    const [rise, distance] = [voxel.centre[1] - table.height, table.outline.distanceTo(voxel)];
    const isDark = Math.max(...voxel.color) < DARK;
    const isClose = gap(voxel, back) < 1.6 * HALF_SEAT;
    const isApart = isDark ? rise < -2 || distance > -4 : isClose && distance > (Math.abs(rise) > 2 ? -1 : 2);
    if (isApart && rise < BACK_RISE + 3) seats[backs.indexOf(back)].push(voxel);
  }
  const belowTops = Math.min(...tables.map(({ height }) => height)) - BACK_RISE;
  return seats.filter(
    (seat) => seat.length > MIN_SEAT_VOXELS && shareOf(seat, ({ centre }) => centre[1] < belowTops) > 0.08,
  );
}

function gap({ centre }: Voxel, [x, z]: number[]): number {
  return Math.hypot(centre[0] - x, centre[2] - z);
}

/** Where the voxels are densest from above, as (x, z). */
function findPeaks(voxels: Piece): number[][] {
  const peaks: number[][] = [];
  for (let left = voxels; left.length > MIN_BACK_VOXELS; ) {
    const pool = left;
    const weightAt = (place: number[]): number =>
      sum(pool, (voxel) => Math.max(0, 1 - (gap(voxel, place) / HALF_SEAT) ** 2));
    const step = Math.ceil(pool.length / CANDIDATES);
    const places = pool.filter((_, i) => i % step === 0).map(({ centre }) => [centre[0], centre[2]]);
    const densest = greatest(places, weightAt) ?? places[0];
    if (weightAt(densest) < MIN_BACK_VOXELS) break;
    const near = pool.filter((voxel) => gap(voxel, densest) < 1.3 * HALF_SEAT);
    const peak = [0, 2].map((axis) => mean(near, ({ centre }) => centre[axis]) ?? 0);
    peaks.push(peak);
    left = pool.filter((voxel) => gap(voxel, peak) > 0.8 * SEAT_SPACING);
  }
  return peaks;
}

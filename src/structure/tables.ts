import { group, range } from "d3-array";
import type { Top } from "./find-tops.ts";
import { Outline } from "./outline.ts";
import { heightsOf, type Piece, shareOf } from "./piece-shape.ts";
import { cellKey, columnOf } from "./voxel-graph.ts";
import type { Voxel } from "./voxel-table.ts";

// In voxels, which are 2 cm in a room.
/** Above the seat of a sofa. */
const MIN_HEIGHT = 30;
const MIN_COLUMNS = 500;
/** The top of a sofa's back is less deep. */
const MIN_DEPTH = 12;
const APRON = 5;
const RIM = 2;
/** Of its height: a column that is this full is a leg, a side or a front. */
const FULL = 0.8;
const [MIN_SEAT_WIDTH, MAX_SEAT_WIDTH] = [14, 42];
const MIN_SEAT_VOXELS = 150;
const MIN_BACK_HEIGHT = 8;
const AROUND = range(9).map((i) => cellKey([(i % 3) - 1, 0, Math.floor(i / 3) - 1]));

/** Whether seats could be pushed up to it. A sideboard's top passes too, to no harm. */
export function isTable({ height, columns, outline }: Top): boolean {
  return height >= MIN_HEIGHT && columns.size >= Math.max(MIN_COLUMNS, MIN_DEPTH * outline.greatestWidth);
}

/** The top with its edge and apron, and what goes from its rim to the floor, without whatever rises past it. */
export function slabOf({ height, outline }: Top, voxels: Piece): Piece {
  const near = voxels.filter(
    (voxel) => voxel.centre[1] < height + APRON && outline.distanceTo(voxel) < RIM + 1,
  );
  const isAbove = (voxel: Voxel): boolean => voxel.centre[1] > height + 1.5;
  const passed = new Set(
    near.filter(isAbove).flatMap((voxel) => AROUND.map((step) => columnOf(voxel) + step)),
  );
  const columns = group(near, columnOf);
  const isSupport = (column: number): boolean =>
    new Set(AROUND.flatMap((step) => columns.get(column + step)?.map(({ cell }) => cell[1]) ?? [])).size >
    FULL * height;
  const supports = new Set([...columns.keys()].filter((column) => !passed.has(column) && isSupport(column)));
  return near.filter((voxel) => {
    const distance = outline.distanceTo(voxel);
    if (voxel.centre[1] < height - APRON) return distance < 1 && supports.has(columnOf(voxel));
    return !isAbove(voxel) && distance < RIM && (distance < -RIM || !passed.has(columnOf(voxel)));
  });
}

export function isUnder({ height, outline }: Top, piece: Piece): boolean {
  return (
    shareOf(piece, (voxel) => voxel.centre[1] < height + 1.5 && outline.distanceTo(voxel) < RIM + 1) > 0.9
  );
}

/** Whether it is of a chair's size, and comes up beside a table as a chair's back does. Its legs may be unseen. */
export function isSeat(piece: Piece, tables: readonly Top[]): boolean {
  if (piece.length < MIN_SEAT_VOXELS) return false;
  const [low, high] = heightsOf(piece);
  const fitting = tables.filter(({ height }) => low < height && high > height - APRON && high < 1.7 * height);
  if (fitting.length === 0 || high - low < MIN_BACK_HEIGHT) return false;
  const { greatestWidth } = new Outline(piece);
  if (greatestWidth < MIN_SEAT_WIDTH || greatestWidth > MAX_SEAT_WIDTH) return false;
  const isBeside = ({ outline }: Top, voxel: Voxel): boolean =>
    outline.distanceTo(voxel) > 0 && outline.distanceTo(voxel) < MAX_SEAT_WIDTH;
  const back = piece.filter(({ cell }) => cell[1] > high - APRON);
  return fitting.some((table) => shareOf(back, (voxel) => isBeside(table, voxel)) > 0.7);
}

/** Whether one lies over the other, as a chair's back does over its seat. Together they are then hardly wider. */
export function isOneSeat(a: Piece, b: Piece): boolean {
  const [first, second, both] = [a, b, [...a, ...b]].map((piece) => new Outline(piece).greatestWidth);
  return both < Math.min(MAX_SEAT_WIDTH, Math.max(first, second) + MIN_SEAT_WIDTH / 2);
}

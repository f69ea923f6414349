import { OBSERVED, UNKNOWN } from "./footprint.ts";

/** What lies beside a footprint's observed cells, as a mask over its grid. */
export interface Gaps {
  /** The paper's I: the observed cells, closed. */
  interior: Uint8Array;
  /**
   * Unknown cells that the surface may go on into: their nearest known cell is observed. The floor under a cabinet
   * is ringed by covered cells, and what lies beyond a table's edge by open ones.
   */
  unexplored: Uint8Array;
}

/** In cells. Closing bridges twice as much. */
const CLOSING_RADIUS = 8;

export function findGaps(cells: Uint8Array, width: number): Gaps {
  return { interior: close(cells, width), unexplored: nearestIsObserved(cells, width) };
}

/** Closing by a square: a cell is outside if some square that holds it has no observed cell. */
function close(cells: Uint8Array, width: number): Uint8Array {
  const height = cells.length / width;
  const [wide, high] = [width + 2 * CLOSING_RADIUS, height + 2 * CLOSING_RADIUS];
  const rowStart = (y: number): number => (y + CLOSING_RADIUS) * wide + CLOSING_RADIUS;
  const mask = new Uint8Array(wide * high);
  for (let y = 0; y < height; y++) {
    const first = rowStart(y);
    for (let x = 0; x < width; x++) if (cells[y * width + x] >= OBSERVED) mask[first + x] = 1;
  }
  for (const value of [1, 0]) {
    for (let y = 0; y < high; y++) spreadAlong(mask, value, y * wide, 1, wide);
    for (let x = 0; x < wide; x++) spreadAlong(mask, value, x, wide, high);
  }
  const interior = new Uint8Array(cells.length);
  for (let y = 0; y < height; y++) interior.set(mask.subarray(rowStart(y), rowStart(y) + width), y * width);
  return interior;
}

/** Spreads `value` by the closing's radius, both ways along one row or column. */
function spreadAlong(mask: Uint8Array, value: number, first: number, stride: number, count: number): void {
  let last = -2 * CLOSING_RADIUS;
  // Reads run ahead of writes, so that a written cell is never taken for a source.
  for (let ahead = 0; ahead < count + CLOSING_RADIUS; ahead++) {
    if (ahead < count && mask[first + ahead * stride] === value) last = ahead;
    const at = ahead - CLOSING_RADIUS;
    if (at >= 0 && at - last <= CLOSING_RADIUS) mask[first + at * stride] = value;
  }
}

function nearestIsObserved(cells: Uint8Array, width: number): Uint8Array {
  const nearest = cells.slice();
  const unexplored = new Uint8Array(cells.length);
  const queue = new Uint32Array(cells.length);
  let length = 0;
  // Only cells beside an unknown one have anything to pass on. Open and covered ones go first, and so win ties.
  const observed: number[] = [];
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] === UNKNOWN) continue;
    const isInner = i >= width && i + width < cells.length;
    if (isInner && cells[i - 1] && cells[i + 1] && cells[i - width] && cells[i + width]) continue;
    if (cells[i] < OBSERVED) queue[length++] = i;
    else observed.push(i);
  }
  queue.set(observed, length);
  length += observed.length;
  const reach = (from: number, to: number): void => {
    if (nearest[to] !== UNKNOWN) return;
    nearest[to] = nearest[from];
    unexplored[to] = Number(nearest[from] >= OBSERVED);
    queue[length++] = to;
  };
  for (let next = 0; next < length; next++) {
    const i = queue[next];
    if (i % width > 0) reach(i, i - 1);
    if (i % width < width - 1) reach(i, i + 1);
    if (i >= width) reach(i, i - width);
    if (i + width < cells.length) reach(i, i + width);
  }
  return unexplored;
}

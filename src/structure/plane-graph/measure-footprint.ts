import { group, least, mean, range } from "d3-array";
import { findGaps } from "./find-gaps.ts";
import { DENSITY_LEVELS, type Footprint, OBSERVED, UNKNOWN } from "./footprint.ts";

/** A place in a footprint's grid. */
export type Cell = [x: number, y: number];

/** What a footprint's cells say of their surface. Shares are from 0 to 1. */
export interface FootprintMeasures {
  centroid: Cell;
  /** Of the least rectangle around the observed cells, in order round it. */
  corners: Cell[];
  samples: Cell[];
  gaps: Cell[];
  /** The paper's g: the share of the interior that is still to be seen. */
  gapRatio: number;
  /** The observed share of all that may be surface, within the observed cells' bounds. */
  coverage: number;
  density: number;
  /** The share of the outline where the surface was seen to end. */
  boundary: number;
}

const MAX_SAMPLES = 16;
/** Gap cells are pooled in squares this many cells wide. One with fewer than `MIN_GAP_CELLS` is not worth a look. */
const [TARGET_SPACING, MIN_GAP_CELLS] = [5, 4];
const MAX_TARGETS = 64;
const TURNS = range(0, Math.PI / 2, Math.PI / 90).map((angle) => [Math.cos(angle), Math.sin(angle)]);

export function measureFootprint({ cells, range: { left, top, right } }: Footprint): FootprintMeasures {
  const width = right - left;
  const { interior, unexplored } = findGaps(cells, width);
  const cellOf = (i: number): Cell => [left + (i % width), top + Math.floor(i / width)];
  const observed = new Uint32Array(cells.length);
  const [outline, gaps]: Cell[][] = [[], []];
  let [count, sumX, sumY, levels, interiorCount, ended] = [0, 0, 0, 0, 0, 0];
  for (let i = 0, x = 0; i < cells.length; i++, x = x + 1 < width ? x + 1 : 0) {
    interiorCount += interior[i];
    if (interior[i] && unexplored[i]) gaps.push(cellOf(i));
    if (cells[i] < OBSERVED) continue;
    observed[count++] = i;
    sumX += x;
    sumY += (i - x) / width;
    levels += cells[i] - OBSERVED;
    const inside = x > 0 && x < width - 1 && i >= width && i + width < cells.length;
    const lowest = inside
      ? Math.min(cells[i - 1], cells[i + 1], cells[i - width], cells[i + width])
      : UNKNOWN;
    if (lowest >= OBSERVED) continue;
    outline.push(cellOf(i));
    if (lowest !== UNKNOWN) ended++;
  }
  const [[fromX, toX], [fromY, toY]] = [extentAlong(outline, 1, 0), extentAlong(outline, 0, 1)];
  let unseen = 0;
  for (let y = fromY; y <= toY; y++) {
    for (let x = fromX; x <= toX; x++) unseen += unexplored[(y - top) * width + x - left];
  }
  return {
    centroid: [left + sumX / count, top + sumY / count],
    corners: leastRectangle(outline),
    samples: scattered(count).map((i) => cellOf(observed[i])),
    gaps: targetsAmong(gaps),
    gapRatio: gaps.length / interiorCount,
    coverage: count / (count + unseen),
    density: levels / (count * DENSITY_LEVELS),
    boundary: ended / outline.length,
  };
}

/** Indices by the golden ratio, since even steps through a grid's rows may all fall in one column. */
function scattered(count: number): number[] {
  const shares = range(MAX_SAMPLES).map((i) => (0.5 + i * 0.618033988749895) % 1);
  return [...new Set(shares.map((share) => Math.floor(share * count)))];
}

function extentAlong(cells: readonly Cell[], dx: number, dy: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const cell of cells) {
    const place = cell[0] * dx + cell[1] * dy;
    if (place < low) low = place;
    if (place > high) high = place;
  }
  return [low, high];
}

function leastRectangle(outline: readonly Cell[]): Cell[] {
  // Only a row's ends can touch the rectangle.
  const ends = outline.filter(([, y], i) => outline[i - 1]?.[1] !== y || outline[i + 1]?.[1] !== y);
  const sides = ([cos, sin]: number[]): number[][] =>
    [extentAlong(ends, cos, sin), extentAlong(ends, -sin, cos)].map(([low, high]) => [low - 0.5, high + 0.5]);
  const [cos, sin] = least(TURNS, (turn) => {
    const [a, b] = sides(turn);
    return (a[1] - a[0]) * (b[1] - b[0]);
  }) as number[];
  const [a, b] = sides([cos, sin]);
  return [0, 1, 3, 2].map((i) => [a[i & 1] * cos - b[i >> 1] * sin, a[i & 1] * sin + b[i >> 1] * cos]);
}

/** The middle cell of each square that has enough, the fullest squares first. */
function targetsAmong(gaps: readonly Cell[]): Cell[] {
  const squareOf = ([x, y]: Cell): number =>
    Math.floor(y / TARGET_SPACING) * 2 ** 16 + Math.floor(x / TARGET_SPACING);
  return [...group(gaps, squareOf).values()]
    .filter((cells) => cells.length >= MIN_GAP_CELLS)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TARGETS)
    .map((cells) => {
      const [x, y] = [0, 1].map((axis) => mean(cells, (cell) => cell[axis]) ?? 0);
      return least(cells, (cell) => Math.hypot(cell[0] - x, cell[1] - y)) as Cell;
    });
}

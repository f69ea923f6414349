import { greatest, median } from "d3-array";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import type { Plane } from "../geometry/plane.ts";
import type { Panel } from "./find-planes.ts";
import { nearestInRectangle } from "./plane-graph/rectangle.ts";

/** How far below an object's lowest measured point its support may be, and how far above, in metres. */
const [BELOW, ABOVE] = [0.06, 0.03];
const LEVEL_METRES = 0.008;
/** The support is sought in a rim this wide, in metres and as a share of the footprint. */
const [RIM_METRES, RIM_SHARE] = [0.06, 0.1];
/** A table in front of a chair's back is no support: it must reach more than half way round. */
const [SECTORS, MIN_SECTORS, MIN_POINTS_A_SECTOR] = [8, 6, 2];

/** The top that an object stands on: one just under it, which the scene's other points show around its base. */
export function findSupport(
  { id, points }: { id: number; points: Float32Array },
  { positions, ids }: { positions: Float32Array; ids: Uint16Array },
  tops: readonly Panel[],
): Plane | undefined {
  const box = boundsOf(points);
  const [centre, half] = [boxCentre(box), boxSize(box).map((side) => side * (0.5 + RIM_SHARE) + RIM_METRES)];
  const isAtBase = (y: number): boolean => y >= box.min[1] - BELOW && y <= box.min[1] + ABOVE;
  // A top that is mostly hidden may be known only some way off, so every one at the right height is tried.
  const heights = tops
    .map(({ corners }) => nearestInRectangle(corners, [centre[0], box.min[1], centre[2]])[1])
    .filter(isAtBase);
  const around: { y: number; sector: number }[] = [];
  for (let i = 0; i < ids.length; i++) {
    const y = positions[i * 3 + 1];
    if (ids[i] === id || !isAtBase(y)) continue;
    const [x, z] = [0, 2].map((axis) => (positions[i * 3 + axis] - centre[axis]) / half[axis]);
    if (Math.max(Math.abs(x), Math.abs(z)) > 1) continue;
    around.push({ y, sector: Math.floor((Math.atan2(z, x) / (2 * Math.PI) + 1) * SECTORS) % SECTORS });
  }
  const levelWith = (y: number): typeof around =>
    around.filter((point) => Math.abs(point.y - y) < LEVEL_METRES);
  const level = greatest(heights.map(levelWith), ({ length }) => length) ?? [];
  const counts = new Uint32Array(SECTORS);
  for (const { sector } of level) counts[sector]++;
  // Walls and upright neighbours put points at every height.
  if (level.length < around.length / 2) return undefined;
  if (counts.filter((count) => count >= MIN_POINTS_A_SECTOR).length < MIN_SECTORS) return undefined;
  return { normal: [0, 1, 0], offset: -(median(level, ({ y }) => y) ?? 0) };
}

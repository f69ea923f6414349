import { shuffler } from "d3-array";
import type { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { CELL, FIELD_REACH } from "../mapping/distance-field.ts";
import { CLEARANCE } from "./free-space.ts";
import type { Target } from "./target.ts";
import type { Wavefront } from "./wavefront.ts";

const MAX_SITES = 160;
const HUGGING_SITES = 200;
const TRIES_PER_SITE = 8;
/** A site for a target lies this far from it. */
const [NEAREST, FURTHEST] = [0.35, 1.8];

/** The paper's sites: reachable cells of a lattice, well clear of surfaces. A large pool is sampled. */
export function latticeSites({ cells, space }: Wavefront, spacing: number, random: Random): number[] {
  const onLattice = (metres: number, axis: number): boolean =>
    (axis === 1 && Boolean(space.drive)) || Math.round(metres / CELL) % Math.round(spacing / CELL) === 0;
  const sites = cells.filter(
    (cell) => space.cellClearance(cell) > 0.85 * FIELD_REACH && space.positionOf(cell).every(onLattice),
  );
  return shuffler(random.next)(sites).slice(0, MAX_SITES);
}

/** Reachable cells: some anywhere, some beside a target, and some that hug a surface, to look behind what stands against it. */
export function scatteredSites(wavefront: Wavefront, targets: readonly Target[], random: Random): number[] {
  const { cells, space } = wavefront;
  if (cells.length === 0) return [];
  const sites = new Set<number>();
  for (let i = 0; i < MAX_SITES / 2; i++) sites.add(cells[Math.floor(random.next() ** 2 * cells.length)]);
  for (let i = 0; i < MAX_SITES * TRIES_PER_SITE && sites.size < MAX_SITES && targets.length > 0; i++) {
    const away = vec3.normalize([random.normal(), random.normal(), random.normal()]);
    const point = vec3.addScaled(random.pick(targets).position, away, random.between(NEAREST, FURTHEST));
    const cell = space.field.cellAt(space.confined(point));
    if (wavefront.reaches(cell)) sites.add(cell);
  }
  const hugging = cells.filter((cell) => space.cellClearance(cell) < CLEARANCE + CELL);
  for (let i = 0; i < HUGGING_SITES && hugging.length > 0; i++) sites.add(random.pick(hugging));
  return [...sites];
}

import { greatest } from "d3-array";
import { distanceToPlane, type Plane } from "../geometry/plane.ts";
import type { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { fitPlane } from "./fit-plane.ts";
import { isFlat, type Surfel } from "./sample-surfels.ts";

export interface FoundPlane extends Plane {
  members: Surfel[];
}

const MAX_PLANES = 80;
const MIN_MEMBERS = 25;
const GUESSES = 40;
const VOTERS = 1500;
const MIN_NORMAL_AGREEMENT = Math.cos(Math.PI / 6);
/** Guesses are random, so one poor round does not mean that no plane is left. */
const PATIENCE = 4;

/** The planes among the surfels, largest first, by RANSAC. A plane may have several separate patches. */
export function findPlanes(surfels: readonly Surfel[], random: Random): FoundPlane[] {
  const planes: FoundPlane[] = [];
  let pool = surfels.filter(isFlat);
  for (let misses = 0; misses < PATIENCE && planes.length < MAX_PLANES && pool.length >= MIN_MEMBERS; ) {
    const voters = Array.from({ length: VOTERS }, () => random.pick(pool));
    const guesses = voters.slice(0, GUESSES).map(({ normal, position }) => {
      const guess = { normal, offset: -vec3.dot(normal, position) };
      return grow(grow(guess, voters), voters);
    });
    let best = greatest(guesses, ({ members }) => members.length) as FoundPlane;
    for (let round = 0; round < 4; round++) best = grow(best, pool);
    if (best.members.length < MIN_MEMBERS) {
      misses++;
      continue;
    }
    planes.push({ ...fitPlane(best.members, best, 6), members: best.members });
    const taken = new Set(best.members);
    pool = pool.filter((surfel) => !taken.has(surfel));
  }
  return planes.sort((a, b) => b.members.length - a.members.length);
}

/** A plane's connected parts, largest first and each fitted again. Gaps under `gap` metres are bridged. */
export function patchesOf(plane: FoundPlane, gap: number): FoundPlane[] {
  const cells = new Map<string, { at: number[]; members: Surfel[] }>();
  for (const surfel of plane.members) {
    const at = surfel.position.map((value) => Math.round(value / gap));
    const cell = cells.get(at.join()) ?? { at, members: [] };
    cells.set(at.join(), cell);
    cell.members.push(surfel);
  }
  const patches: FoundPlane[] = [];
  for (const [key, first] of cells) {
    cells.delete(key);
    const reached = [first];
    for (const { at } of reached) {
      for (let i = 0; i < 27; i++) {
        const next = at.map((value, axis) => value + (Math.floor(i / 3 ** axis) % 3) - 1).join();
        const cell = cells.get(next);
        if (cell) reached.push(cell);
        cells.delete(next);
      }
    }
    const members = reached.flatMap((cell) => cell.members);
    if (members.length >= MIN_MEMBERS) patches.push({ ...fitPlane(members, plane, 6), members });
  }
  return patches.sort((a, b) => b.members.length - a.members.length);
}

function grow(plane: Plane, surfels: readonly Surfel[]): FoundPlane {
  const members = surfels.filter(
    ({ position, normal, tolerance }) =>
      Math.abs(distanceToPlane(plane, position)) < tolerance &&
      vec3.dot(normal, plane.normal) > MIN_NORMAL_AGREEMENT,
  );
  // A few points may lie on a line, which fixes no plane.
  return { ...(members.length < 8 ? plane : fitPlane(members, plane, 1)), members };
}

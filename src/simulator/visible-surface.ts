import { DoubleSide, Ray, Vector3 } from "three";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { distanceTo } from "../geometry/triangle-tree.ts";
import { CELL } from "../mapping/distance-field.ts";
import { MIN_CLEARANCE } from "./interior.ts";
import type { WorldSurvey } from "./survey-world.ts";

const SAMPLES = 20_000;
const RAYS = 256;
/** Successive rays are this far apart in the lattice, so that the first few point every way. */
const RAY_STRIDE = 97;
const RANGE_METRES = 6;

/** Even samples of the surface that can be seen from some of `cells`, as packed triples. */
export function visibleSurface(
  { surface, tree, interior: { field } }: WorldSurvey,
  cells: readonly number[],
): Float32Array {
  const random = new Random(0);
  const isViewpoint = new Uint8Array(field.cellCount);
  for (const cell of cells) isViewpoint[cell] = 1;
  const { positions } = sampleSurface(surface, SAMPLES, random);
  const directions = fibonacciSphere(RAYS).map((_, i, all) => new Vector3(...all[(i * RAY_STRIDE) % RAYS]));
  const [ray, point] = [new Ray(), new Vector3()];
  const leadsToViewpoint = (direction: Vector3): boolean => {
    ray.direction.copy(direction);
    for (let along = 2 * CELL; along < RANGE_METRES; along += CELL) {
      const cell = field.cellAt(ray.at(along, point).toArray());
      if (cell < 0) return false;
      if (!isViewpoint[cell]) continue;
      if (tree.raycastFirst(ray, DoubleSide, 1e-4, along)) return false;
      if (distanceTo(tree, point, MIN_CLEARANCE) === MIN_CLEARANCE) return true;
    }
    return false;
  };
  const visible: number[] = [];
  for (let first = 0; first < positions.length; first += 3) {
    ray.origin.fromArray(positions, first);
    if (directions.some(leadsToViewpoint)) visible.push(...ray.origin);
  }
  return Float32Array.from(visible);
}

import { type Box, boxSize } from "../../geometry/box.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import type { Scope } from "../../gpu/scope.ts";
import { packLattices, SIDE, seedNearest, sweepNearest } from "./kernels.ts";

/** Points as the first three of each `stride` floats. One with a zero at `weightAt` is absent. */
export interface Sites {
  floats: Float32Array;
  stride: number;
  weightAt?: number;
  box: Box;
  /** Where the first one is, in the buffer that readers of the lattice look in. */
  firstSite: number;
}

/** As in `lattice.wgsl`. */
export interface Lattice {
  low: Vec3;
  cellSize: Vec3;
  firstCell: number;
  firstSite: number;
}

/** Around the box, as a share of its diagonal. */
const MARGIN = 0.04;
/** One sweep along each axis reaches every cell, and a second corrects most of what it got wrong. */
const SWEEPS = [0, 1, 2, 0, 1, 2];

/** For each set of sites, a lattice that tells which is nearest to any point, to within about a cell. */
export function nearestLattices(
  scope: Scope,
  sets: readonly Sites[],
): { lattices: Lattice[]; cells: GPUBuffer } {
  const sitesEach = Math.max(...sets.map(({ floats, stride }) => floats.length / stride));
  const sites = new Float32Array(sets.length * sitesEach * 4);
  const lattices = sets.map(({ floats, stride, weightAt, box, firstSite }, set): Lattice => {
    for (let from = 0, to = set * sitesEach * 4; from < floats.length; from += stride, to += 4) {
      for (let k = 0; k < 3; k++) sites[to + k] = floats[from + k];
      sites[to + 3] = weightAt === undefined ? 1 : floats[from + weightAt];
    }
    const margin = MARGIN * vec3.length(boxSize(box)) + 1e-6;
    const cellSize = boxSize(box).map((side) => (side + 2 * margin) / SIDE);
    return { low: box.min.map((value) => value - margin), cellSize, firstCell: set * SIDE ** 3, firstSite };
  });
  const cells = scope.buffer(sets.length * SIDE ** 3 * 4);
  const buffers = {
    cells,
    seeded: cells,
    sites: scope.upload(sites),
    lattices: scope.upload(packLattices(lattices)),
  };
  scope.gpu.dispatch(seedNearest, { ...buffers, params: { sitesEach } }, [sitesEach, sets.length]);
  for (const axis of SWEEPS)
    scope.gpu.dispatch(sweepNearest, { ...buffers, params: { sitesEach, axis } }, [SIDE, SIDE, sets.length]);
  return { lattices, cells };
}

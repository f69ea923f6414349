import type { Scope } from "../gpu/scope.ts";
import type { Grid } from "../volume/grid.ts";
import { occupancy, occupancyWords } from "../volume/occupancy.ts";
import { type Source, type Subject, viewsOf } from "./subject.ts";

/** Where the latent's cells are in the world, and which of them each source measured. */
export interface Observed {
  grid: Grid;
  /** A bit a cell, source after source. */
  bits: GPUBuffer;
}

/** Eq. 7: the cells that hold a point of the object, for each source. */
export function observe(scope: Scope, subject: Subject, sources: readonly Source[], grid: Grid): Observed {
  const { stack, id } = subject;
  const bytes = occupancyWords(grid) * 4;
  const bits = scope.buffer(bytes * sources.length);
  for (const [i, source] of sources.entries()) {
    const own = occupancy(scope, { stack, id, grid, views: viewsOf(subject, source) }, "union");
    scope.gpu.copy(own, bits, bytes, 0, i * bytes);
  }
  return { grid, bits };
}

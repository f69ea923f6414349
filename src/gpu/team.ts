import type { Gpu } from "./gpu.ts";

/** As in `shaders/gpu/team.wgsl`. */
export const TEAM_SIZE = 32;

/**
 * Whether threads should share a job, through workgroup memory and barriers. A GPU needs that to be kept busy.
 * A software adapter pays dearly for it, and does better when each thread has a large job of its own.
 */
export function suitsTeams(gpu: Gpu): boolean {
  return !gpu.adapter.software;
}

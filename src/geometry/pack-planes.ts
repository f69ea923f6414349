import type { Plane } from "./plane.ts";

/** A WGSL `array<vec4f>` of (normal, offset). A first plane with everything in front keeps it from being empty. */
export function packPlanes(planes: readonly Plane[]): Float32Array {
  return Float32Array.from([0, 0, 0, 1e6, ...planes.flatMap(({ normal, offset }) => [...normal, offset])]);
}

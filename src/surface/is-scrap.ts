import { surfaceArea } from "../geometry/sample-surface.ts";
import type { ObjectMesh } from "./object-mesh.ts";

const MIN_MEASURED_SHARE = 0.1;
/** Square metres, in a room. Black furniture has no measured surface either, but its outlines enclose more than this. */
const MIN_UNMEASURED_AREA = 0.5;

/** Whether a finished surface is a small guess round a few scraps of depth. `scale` is 1 for a room. */
export function isScrap(mesh: ObjectMesh, scale: number): boolean {
  const area = surfaceArea(mesh);
  const indices = mesh.indices.filter((_, i) => mesh.measured[mesh.indices[i - (i % 3)]]);
  return (
    area < MIN_UNMEASURED_AREA * scale ** 2 && surfaceArea({ ...mesh, indices }) < MIN_MEASURED_SHARE * area
  );
}

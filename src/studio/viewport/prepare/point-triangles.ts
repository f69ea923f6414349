import type { Box } from "../../../geometry/box.ts";
import type { Survey } from "../../../pipeline/scene.ts";
import { groupPoints, type PointGroup } from "./group-points.ts";
import { pointRadii } from "./point-radii.ts";

/** WebGPU's own points are one pixel wide, and software adapters are slow at instances, so a point is a triangle. */
export interface PointTriangles extends Omit<PointGroup, "indices"> {
  /** These hold each point three times. */
  centres: Float32Array;
  radii: Float32Array;
  srgb: Uint8Array;
}

export function pointTriangles(
  points: Survey["points"],
  room: Survey["room"],
  bounds: Box,
): PointTriangles[] {
  const radiusOf = pointRadii(points.positions, bounds);
  return groupPoints(points, room).map(({ indices, ...group }) => {
    const centres = new Float32Array(indices.length * 9);
    const radii = new Float32Array(indices.length * 3);
    const srgb = new Uint8Array(indices.length * 12);
    for (let corner = 0; corner < radii.length; corner++) {
      const point = indices[Math.floor(corner / 3)];
      radii[corner] = radiusOf[point];
      for (let k = 0; k < 3; k++) {
        centres[corner * 3 + k] = points.positions[point * 3 + k];
        srgb[corner * 4 + k] = points.colors[point * 3 + k];
      }
    }
    return { ...group, centres, radii, srgb };
  });
}

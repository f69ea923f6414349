import type { Box } from "../geometry/box.ts";
import { type Camera, frustumPlanes } from "../geometry/camera.ts";
import type { Mesh } from "../geometry/mesh.ts";

/** A run of a mesh's indices, and the box around its triangles. */
export interface Cluster extends Box {
  first: number;
  count: number;
}

/** A smaller mesh is drawn whole. */
const MIN_CLUSTERED_TRIANGLES = 20_000;
const CELL_METRES = 1.5;

/** Groups a large mesh's triangles by place, so that a view draws only those that it may see. */
export function clusterTriangles({ positions, indices }: Mesh): {
  indices: Uint32Array;
  clusters: Cluster[];
} {
  const cell = indices.length / 3 < MIN_CLUSTERED_TRIANGLES ? Infinity : CELL_METRES;
  const cells = new Map<number, number[]>();
  for (let corner = 0; corner < indices.length; corner += 3) {
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * 1024 + (Math.floor(positions[indices[corner] * 3 + axis] / cell) & 1023);
    const corners = cells.get(key) ?? [];
    if (corners.push(corner) === 1) cells.set(key, corners);
  }
  const sorted = new Uint32Array(indices.length);
  let written = 0;
  const clusters = [...cells.values()].map((corners) => {
    const [min, max, first] = [[Infinity, Infinity, Infinity], [-Infinity, -Infinity, -Infinity], written];
    for (let i = 0; i < corners.length * 3; i++) {
      const vertex = indices[corners[Math.floor(i / 3)] + (i % 3)];
      sorted[written++] = vertex;
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], positions[vertex * 3 + axis]);
        max[axis] = Math.max(max[axis], positions[vertex * 3 + axis]);
      }
    }
    return { first, count: written - first, min, max };
  });
  return { indices: sorted, clusters };
}

/** A test that fails for a box wholly beyond one border of the image. */
export function clustersInView(camera: Camera): (box: Box) => boolean {
  const planes = frustumPlanes(camera);
  return ({ min, max }) =>
    planes.every(
      ({ normal, offset }) =>
        normal.reduce((sum, n, axis) => sum + n * (n > 0 ? max : min)[axis], offset) >= 0,
    );
}

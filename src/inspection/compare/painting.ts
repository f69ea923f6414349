import { boundsOf, boxSize } from "../../geometry/box.ts";
import type { Mesh } from "../../geometry/mesh.ts";
import { vec3 } from "../../geometry/transform.ts";
import { areaNormals } from "../../geometry/vertex-normals.ts";
import type { SceneObject } from "../../pipeline/scene.ts";

export type Placed = Pick<SceneObject, "id" | "sceneFromObject"> & {
  mesh: Pick<Mesh, "positions" | "indices">;
};

/** An object's surface, in its own frame, with edges short enough to show a figure that varies over a flat face. */
export interface FineSurface {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
}

export interface Painting extends FineSurface {
  /** Metres at each vertex, or NaN where there is no telling. */
  values: Float32Array;
}

const EDGES_ACROSS = 70;

/** Halves long edges. Whether an edge is cut depends on it alone, so neighbours agree and no crack opens. */
export function fineSurface(mesh: Placed["mesh"]): FineSurface {
  const longest = vec3.length(boxSize(boundsOf(mesh.positions))) / EDGES_ACROSS;
  const positions = [...mesh.positions];
  const lengthOf = (a: number, b: number): number =>
    Math.hypot(...[0, 1, 2].map((axis) => positions[a * 3 + axis] - positions[b * 3 + axis]));
  const middles = new Map<number, number>();
  const middleOf = (a: number, b: number): number => {
    const edge = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    if (!middles.has(edge)) {
      middles.set(edge, positions.length / 3);
      for (const axis of [0, 1, 2]) positions.push((positions[a * 3 + axis] + positions[b * 3 + axis]) / 2);
    }
    return middles.get(edge) as number;
  };
  const indices: number[] = [];
  const cut = (a: number, b: number, c: number): void => {
    const [ab, bc, ca] = [lengthOf(a, b), lengthOf(b, c), lengthOf(c, a)];
    if (!(Math.max(ab, bc, ca) > longest)) indices.push(a, b, c);
    else if (ab < bc || ab < ca) cut(b, c, a);
    else {
      const middle = middleOf(a, b);
      cut(a, middle, c);
      cut(middle, b, c);
    }
  };
  for (let i = 0; i < mesh.indices.length; i += 3)
    cut(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
  const fine = { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
  return { ...fine, normals: areaNormals(fine) };
}

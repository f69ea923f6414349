import { type Mesh, transformMesh } from "../../geometry/mesh.ts";
import type { Mat4 } from "../../geometry/transform.ts";
import { interleaved, readPly } from "../../io/ply.ts";
import { blaming } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";

/** A data set's PLY mesh. `readPlyModel` goes by way of glTF, which is too slow for millions of faces. */
export interface Scan {
  positions: Float32Array;
  colors?: Float32Array;
  /** Triangles, or Replica's quadrilaterals. */
  faces: number[][];
  faceIds?: ArrayLike<number>;
}

const GREY = 160;

export async function readScan(files: FileTree, path: string): Promise<Scan> {
  const bytes = await files.bytes(path);
  return blaming(path, "cannot be read as a mesh", () => {
    const { elements } = readPly(bytes);
    const [vertex, face] = [elements.get("vertex"), elements.get("face")];
    const positions = interleaved(vertex, ["x", "y", "z"]);
    const faces = face?.lists.get("vertex_indices") ?? face?.lists.get("vertex_index");
    if (!positions || !faces?.length) throw new Error("it has no faces");
    if (!positions.every(Number.isFinite)) throw new Error("a vertex is not finite");
    const exists = (index: number): boolean => positions[index * 3] !== undefined && index % 1 === 0;
    if (!faces.every((corners) => corners.every(exists))) throw new Error("a face names a missing vertex");
    const colors = interleaved(vertex, ["red", "green", "blue"]);
    return { positions, colors, faces, faceIds: face?.scalars.get("object_id") };
  });
}

/** A mesh for each id, with only its own vertices. */
export function splitScan(scan: Scan, idOf: (face: number) => number): Map<number, Mesh> {
  const corners = new Map<number, number[]>();
  scan.faces.forEach((face, index) => {
    const id = idOf(index);
    const list = corners.get(id) ?? [];
    for (let k = 2; k < face.length; k++) list.push(face[0], face[k - 1], face[k]);
    if (list.length) corners.set(id, list);
  });
  const renumbered = new Int32Array(scan.positions.length / 3).fill(-1);
  const cutOut = (list: number[]): Mesh => {
    const used: number[] = [];
    for (const vertex of list) if (renumbered[vertex] < 0) renumbered[vertex] = used.push(vertex) - 1;
    const source = (i: number): number => used[Math.floor(i / 3)] * 3 + (i % 3);
    const mesh = {
      positions: new Float32Array(used.length * 3).map((_, i) => scan.positions[source(i)]),
      colors: new Uint8Array(used.length * 3).map((_, i) => scan.colors?.[source(i)] ?? GREY),
      indices: new Uint32Array(list.length).map((_, i) => renumbered[list[i]]),
    };
    for (const vertex of used) renumbered[vertex] = -1;
    return mesh;
  };
  return new Map([...corners].map(([id, list]) => [id, cutOut(list)]));
}

/** An object that has a PLY to itself, put in its place. */
export async function readObject(files: FileTree, path: string, worldFromFile: Mat4): Promise<Mesh[]> {
  const parts = splitScan(await readScan(files, path), () => 0);
  return [...parts.values()].map((mesh) => transformMesh(mesh, worldFromFile));
}

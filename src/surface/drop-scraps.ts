import { max } from "d3-array";
import { boundsOf, boxSize } from "../geometry/box.ts";
import { DisjointSets } from "../geometry/disjoint-sets.ts";
import { type ObjectMesh, withTriangles } from "./object-mesh.ts";

/** The least share of all the triangles that a detached piece needs: a measured one is more likely real. */
const MIN_SHARE = { measured: 0.002, generated: 0.02 };
/** Pieces with this share make the body. A smaller one beside their box, by this share of it, came from a sloppy mask. */
const [BODY_SHARE, BODY_MARGIN] = [0.15, 0.03];

/** Removes specks, and from a closed mesh also sealed cavities and scraps that lie beside its body. */
export function dropScraps(mesh: ObjectMesh, kind: "closed" | "open" = "closed"): ObjectMesh {
  const { positions: p, indices, measured } = mesh;
  const pieces = new DisjointSets(measured.length);
  for (let i = 0; i < indices.length; i++) pieces.join(indices[i], indices[i - (i % 3)]);
  const root = (vertex: number): number => pieces.rootOf(vertex);

  const [triangles, seen, volume] = [0, 1, 2].map(() => new Float64Array(measured.length));
  for (let i = 0; i < indices.length; i += 3) {
    const piece = root(indices[i]);
    const [a, b, c] = [indices[i] * 3, indices[i + 1] * 3, indices[i + 2] * 3];
    triangles[piece]++;
    seen[piece] += measured[indices[i]];
    // The divergence theorem, with the field (x, 0, 0).
    const areaAlongX =
      (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
    volume[piece] += (p[a] + p[b] + p[c]) * areaAlongX;
  }
  const total = indices.length / 3;
  const least = Math.min(total * BODY_SHARE, max(triangles) ?? 0);
  const body = boundsOf(p.filter((_, i) => triangles[root(Math.floor(i / 3))] >= least));
  const margin = BODY_MARGIN * Math.max(...boxSize(body));
  const outside = new Float64Array(measured.length);
  for (let i = 0; i < indices.length; i += 3) {
    const isBeyond = (axis: number): boolean =>
      p[indices[i] * 3 + axis] < body.min[axis] - margin ||
      p[indices[i] * 3 + axis] > body.max[axis] + margin;
    // Under the body it may be a leg whose joint is hidden.
    outside[root(indices[i])] += Number(isBeyond(0) || isBeyond(2));
  }
  const isKept = (piece: number): boolean =>
    (kind === "open" || (volume[piece] > 0 && outside[piece] < triangles[piece] / 2)) &&
    (seen[piece] >= total * MIN_SHARE.measured || triangles[piece] >= total * MIN_SHARE.generated);
  return withTriangles(
    mesh,
    indices.filter((vertex) => isKept(root(vertex))),
  );
}

import { extent } from "d3-array";
import potpack from "potpack";
import type { Texture } from "../geometry/mesh.ts";
import { surfaceArea } from "../geometry/sample-surface.ts";
import { type ObjectMesh, withVertices } from "../surface/object-mesh.ts";
import { findCharts } from "./find-charts.ts";

export interface Atlas extends Omit<Texture, "texels"> {
  /** With a copy of a vertex for each chart that it is in. */
  mesh: ObjectMesh;
}

/** Around each chart, so that filtering does not mix two. */
const GUTTER_TEXELS = 2;
/** Of the surface itself; gaps and gutters about double it. */
const MAX_SURFACE_TEXELS = 600_000;
const MAX_SIDE = 2048;

/** Lays a mesh flat, with texels about `finest` metres wide, or wider if the atlas would be too large. */
export function unwrap(mesh: ObjectMesh, finest: number): Atlas {
  const texel = Math.max(finest, Math.sqrt(surfaceArea(mesh) / MAX_SURFACE_TEXELS));
  const flat = (vertex: number, axis: number): number => mesh.positions[vertex * 3 + axis] / texel;
  const boxes = findCharts(mesh, texel).map(({ triangles, axes }) => {
    const corners = triangles.flatMap((triangle) => [
      ...mesh.indices.subarray(triangle * 3, triangle * 3 + 3),
    ]);
    const spans = axes.map((axis) => extent(corners, (vertex) => flat(vertex, axis)) as [number, number]);
    const [w, h] = spans.map(([low, high]) => Math.ceil(high - low) + 2 * GUTTER_TEXELS);
    return { corners, axes, low: spans.map(([low]) => low), w, h, x: 0, y: 0 };
  });
  const { w: width, h: height } = potpack(boxes);
  if (Math.max(width, height) > MAX_SIDE) return unwrap(mesh, texel * 1.3);

  const [sources, uvs, indices]: number[][] = [[], [], []];
  for (const { corners, axes, low, x, y } of boxes) {
    const copies = new Map<number, number>();
    for (const vertex of corners) {
      if (!copies.has(vertex)) {
        copies.set(vertex, sources.push(vertex) - 1);
        const [u, v] = axes.map((axis, k) => flat(vertex, axis) - low[k] + GUTTER_TEXELS);
        uvs.push((x + u) / width, (y + v) / height);
      }
      indices.push(copies.get(vertex) as number);
    }
  }
  return {
    mesh: withVertices(mesh, sources, Uint32Array.from(indices)),
    uvs: Float32Array.from(uvs),
    width,
    height,
  };
}

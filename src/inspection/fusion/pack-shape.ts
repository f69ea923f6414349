import { MeshoptEncoder } from "meshoptimizer/encoder";
import type { PackedShape } from "../../flow/fusion-trace.ts";
import { boundsOf, boxSize } from "../../geometry/box.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { paintGenerated } from "../../surface/generated-surface.ts";
import { readMesh } from "../../surface/object-mesh.ts";
import { simplify } from "../../surface/simplify.ts";
import { gridCorners } from "../../volume/grid.ts";
import { marchingCubes } from "../../volume/marching-cubes.ts";
import type { ShapeField } from "../../volume/shape-field.ts";
import { COLOUR_BITS, VERTEX_WORDS } from "./packed-shape.ts";

/** Coordinates are rounded to this share of the field's longest side, which is also what simplifying may move them. */
const PRECISION = 1 / 1023;

/** A field's surface in a few kilobytes. Its scraps stay, since they are what an inspector is for. */
export async function packShape(gpu: Gpu, field: ShapeField, maxTriangles: number): Promise<PackedShape> {
  const box = boundsOf(gridCorners(field.grid));
  const [origin, unit] = [box.min, Math.max(...boxSize(box)) * PRECISION];
  const whole = await gpu.scoped(async (scope) => {
    const mesh = await marchingCubes(scope, field.grid, field.distances);
    paintGenerated(gpu, mesh, field);
    return readMesh(gpu, mesh);
  });
  const empty = { vertexCount: 0, indexCount: 0, vertices: new Uint8Array(), indices: new Uint8Array() };
  const { positions, colors, indices } = whole.indices.length
    ? await simplify(whole, unit, maxTriangles)
    : whole;
  if (indices.length === 0) return { origin, unit, ...empty };

  await MeshoptEncoder.ready;
  const [places, vertexCount] = MeshoptEncoder.reorderMesh(indices, true, true);
  const words = new Uint16Array(vertexCount * VERTEX_WORDS);
  for (let i = 0; i < positions.length; i++) {
    const [first, axis] = [places[Math.floor(i / 3)] * VERTEX_WORDS, i % 3];
    words[first + axis] = Math.round((positions[i] - origin[axis]) / unit);
    words[first + 3] |= Math.round((colors[i] / 255) * (2 ** COLOUR_BITS - 1)) << (axis * COLOUR_BITS);
  }
  return {
    origin,
    unit,
    vertexCount,
    indexCount: indices.length,
    vertices: MeshoptEncoder.encodeVertexBuffer(new Uint8Array(words.buffer), vertexCount, VERTEX_WORDS * 2),
    indices: MeshoptEncoder.encodeIndexBuffer(new Uint8Array(indices.buffer), indices.length, 4),
  };
}

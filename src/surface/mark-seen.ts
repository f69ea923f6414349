import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import vertexWgsl from "#shaders/geometry/vertex.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import markWgsl from "#shaders/surface/mark-seen.wgsl?raw";
import sightWgsl from "#shaders/surface/sight.wgsl?raw";
import type { Subject } from "../flow/subject.ts";
import { areaNormals } from "../geometry/vertex-normals.ts";
import { Kernel } from "../gpu/kernel.ts";
import type { Scope } from "../gpu/scope.ts";
import type { GpuMesh } from "../volume/marching-cubes.ts";
import { type ObjectMesh, readMesh } from "./object-mesh.ts";

const kernel = new Kernel("surface/mark-seen", [indexWgsl, frameWgsl, vertexWgsl, sightWgsl, markWgsl]);

/** Reads a mesh back with its measured vertices marked, and tells which others an object hid from some frame. */
export async function markSeen(
  scope: Scope,
  { stack, id, views }: Subject,
  onGpu: GpuMesh,
  band: number,
): Promise<{ mesh: ObjectMesh; behindAnObject: Uint8Array }> {
  const count = onGpu.vertexCount;
  const mesh = await readMesh(scope.gpu, onGpu);
  const buffers = {
    vertices: onGpu.vertices,
    normals: scope.upload(areaNormals(mesh)),
    marks: scope.buffer(count * 4),
  };
  stack.dispatchInBatches(
    kernel,
    { ...buffers, params: { id, count, band } },
    count,
    views.map(({ frame }) => frame),
  );
  const marks = Uint8Array.from(new Uint32Array(await scope.gpu.read(buffers.marks, count * 4)));
  return {
    mesh: { ...mesh, measured: marks.map((mark) => mark & 1) },
    behindAnObject: marks.map((mark) => mark >> 1),
  };
}

import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import indexWgsl from "#shaders/gpu/index.wgsl?raw";
import residualWgsl from "#shaders/inspection/vertex-residual.wgsl?raw";
import { FrameStack } from "../../frames/frame-stack.ts";
import { transformMesh } from "../../geometry/mesh.ts";
import { spread } from "../../geometry/spread.ts";
import { similarityMatrix } from "../../geometry/transform.ts";
import { Kernel } from "../../gpu/kernel.ts";
import { renderMeshes } from "../../raster/render-meshes.ts";
import { fineSurface, type Painting, type Placed } from "./painting.ts";

const MAX_FRAMES = 24;
const kernel = new Kernel("inspection/vertex-residual", [indexWgsl, frameWgsl, residualWgsl]);

/**
 * How far each vertex stands out of the measured surface, along its normal: a mean over the frames that see it,
 * each within `limit`. It is negative where the object is sunk behind what was measured.
 */
export function paintResiduals(
  stack: FrameStack,
  objects: readonly Placed[],
  limit: number,
): Promise<Painting[]> {
  const { gpu } = stack;
  return gpu.scoped(async (scope) => {
    const frames = spread([...stack.cameras.keys()], MAX_FRAMES);
    const render = new FrameStack(
      scope,
      frames.map((frame) => stack.cameras[frame]),
    );
    const labelled = objects.map(({ id, mesh: { positions, indices }, sceneFromObject }) => {
      const bare = { positions, indices, colors: new Uint8Array(positions.length) };
      return { id, mesh: transformMesh(bare, similarityMatrix(sceneFromObject)) };
    });
    renderMeshes(render, labelled, "unlit");
    const paintings: Painting[] = [];
    for (const { id, mesh, sceneFromObject } of objects) {
      const surface = fineSurface(mesh);
      const count = surface.positions.length / 3;
      const buffers = {
        pixels: stack.buffers.pixels,
        rendered: render.buffers.pixels,
        positions: scope.upload(surface.positions),
        normals: scope.upload(surface.normals),
        sums: scope.buffer(count * 8),
      };
      for (const [i, frame] of frames.entries()) {
        const params = {
          frame: stack.uniformOf(frame),
          sceneFromObject: similarityMatrix(sceneFromObject),
          firstRendered: render.firstPixels[i],
          id,
          count,
          limit,
        };
        gpu.dispatch(kernel, { ...buffers, params }, count);
      }
      const sums = new Float32Array(await gpu.read(buffers.sums, count * 8));
      paintings.push({
        ...surface,
        values: new Float32Array(count).map((_, i) => sums[i * 2] / sums[i * 2 + 1]),
      });
    }
    return paintings;
  });
}

import type { Capture } from "../capture/capture.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { type Camera, resized } from "../geometry/camera.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { type LabelledMesh, renderMeshes } from "../raster/render-meshes.ts";

export interface StagedRoom {
  /** The shell has id 0. */
  meshes: LabelledMesh[];
  names: Record<number, string>;
  cameras: Camera[];
}

/**
 * A room as a capture with masks. Each frame is rendered when it is asked for. As on a phone, its photo may have
 * `photoScale` times the depth's pixels each way.
 */
export function renderedCapture(
  gpu: Gpu,
  name: string,
  { meshes, names, cameras }: StagedRoom,
  photoScale = 1,
): Capture {
  const render = (camera: Camera): Promise<RgbdImage> =>
    gpu.scoped((scope) => {
      const stack = new FrameStack(scope, [camera]);
      renderMeshes(stack, meshes);
      return stack.read(0);
    });
  return {
    name,
    format: "Rendered sample",
    hasMasks: true,
    instanceNames: names,
    notes: [],
    frames: cameras.map((camera, index) => ({
      name: `frame ${index}`,
      worldFromCamera: camera.worldFromCamera,
      async load(maxPixels) {
        const shrink = Math.min(1, Math.sqrt(maxPixels / (camera.width * camera.height)));
        const [width, height] = [camera.width, camera.height].map((side) => Math.floor(side * shrink));
        return { ...(await render(resized(camera, width, height))), photoWidth: width * photoScale };
      },
      photo: async (width, height) => (await render(resized(camera, width, height))).color,
    })),
  };
}

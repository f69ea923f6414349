import type { Capture } from "../capture/capture.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { resized } from "../geometry/camera.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { sampleRoom } from "./sample-room.ts";

/** The sample room as a capture with masks. Each frame is rendered when it is asked for. */
export function sampleCapture(gpu: Gpu): Capture {
  const { meshes, names, cameras } = sampleRoom();
  return {
    name: "Sample room",
    format: "Rendered sample",
    hasMasks: true,
    instanceNames: names,
    notes: [],
    frames: cameras.map((camera, index) => ({
      name: `frame ${index}`,
      worldFromCamera: camera.worldFromCamera,
      load: (maxPixels) =>
        gpu.scoped((scope) => {
          const shrink = Math.min(1, Math.sqrt(maxPixels / (camera.width * camera.height)));
          const size = [camera.width, camera.height].map((side) => Math.floor(side * shrink));
          const stack = new FrameStack(scope, [resized(camera, size[0], size[1])]);
          renderMeshes(stack, meshes);
          return stack.read(0);
        }),
    })),
  };
}

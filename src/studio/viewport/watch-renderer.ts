import type { WebGPURenderer } from "three/webgpu";
import { GpuLostError, GpuMemoryError } from "../../gpu/gpu-error.ts";

/** Reports when a renderer that has been initialised loses its device, or goes on drawing without a buffer. */
export function watchRenderer(renderer: WebGPURenderer, onFailure: (error: Error) => void): WebGPURenderer {
  // For WebGL's context. three.js does not pass on the loss of a device that was destroyed.
  renderer.onDeviceLost = ({ message }) => onFailure(new GpuLostError(message));
  const { device } = renderer.backend as { device?: GPUDevice };
  void device?.lost.then(({ message }) => onFailure(new GpuLostError(message)));
  device?.addEventListener("uncapturederror", ({ error }) => {
    if (error instanceof GPUOutOfMemoryError) onFailure(new GpuMemoryError(error.message));
  });
  return renderer;
}

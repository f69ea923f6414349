import type { Capture } from "../capture/capture.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { renderedCapture } from "./rendered-capture.ts";
import { sampleRoom } from "./sample-room.ts";

/** `sampleRoom` as a capture. */
export function sampleCapture(gpu: Gpu): Capture {
  return renderedCapture(gpu, "Sample room", sampleRoom());
}

import type { Capture, CaptureFrame } from "../../src/capture/capture.ts";
import type { Gpu } from "../../src/gpu/gpu.ts";
import { sampleCapture } from "../../src/procedural/sample-capture.ts";

const OBJECT = "coffee table";
const PIXELS = 160 * 120;

/** A few small frames of the sample room, in which only one object has a mask. */
export function tinyCapture(gpu: Gpu): Capture {
  const room = sampleCapture(gpu);
  const id = Number(Object.entries(room.instanceNames).find(([, name]) => name === OBJECT)?.[0]);
  const masked = (frame: CaptureFrame): CaptureFrame => ({
    ...frame,
    async load(maxPixels) {
      const image = await frame.load(Math.min(maxPixels, PIXELS));
      return { ...image, ids: image.ids?.map((other) => (other === id ? id : 0)) };
    },
  });
  return {
    ...room,
    instanceNames: { [id]: OBJECT },
    frames: room.frames.filter((_, i) => i % 4 === 0).map(masked),
  };
}

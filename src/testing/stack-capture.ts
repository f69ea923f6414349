import type { Capture, CaptureFrame } from "../capture/capture.ts";
import type { FrameStack } from "../frames/frame-stack.ts";

/** Rendered frames as a capture. */
export async function captureOfStack(stack: FrameStack, hasMasks = true): Promise<Capture> {
  const frames: CaptureFrame[] = [];
  for (const [i, { worldFromCamera }] of stack.cameras.entries()) {
    const image = await stack.read(i);
    frames.push({
      name: `${i}`,
      worldFromCamera,
      load: async () => ({ ...image, ids: hasMasks ? image.ids : undefined }),
    });
  }
  return { name: "test", format: "test", frames, hasMasks, instanceNames: {}, notes: [] };
}

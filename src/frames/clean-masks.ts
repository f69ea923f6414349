import cleanWgsl from "#shaders/frames/clean-masks.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameStack } from "./frame-stack.ts";

const kernel = new Kernel("frames/clean-masks", [frameWgsl, cleanWgsl]);

/**
 * Mends the edges of masks. A pixel there takes the id that most other frames give its point in
 * space, and loses its depth if it hangs between the object and what lies behind.
 */
export function cleanMasks(stack: FrameStack): Promise<void> {
  return stack.rewritePixels(kernel);
}

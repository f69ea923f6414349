import fillWgsl from "#shaders/frames/fill-pinholes.wgsl?raw";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import { Kernel } from "../gpu/kernel.ts";
import type { FrameStack } from "./frame-stack.ts";

const kernel = new Kernel("frames/fill-pinholes", [frameWgsl, fillWgsl]);

/** Fills gaps one pixel wide in a smooth surface. Depth that was warped onto a finer colour image is a mesh of them. */
export function fillPinholes(stack: FrameStack): Promise<void> {
  return stack.rewritePixels(kernel);
}

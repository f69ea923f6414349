import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import closeUpWgsl from "#shaders/inspection/layout/close-up.wgsl?raw";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { Kernel } from "../../gpu/kernel.ts";
import type { Thumbnail } from "../../pipeline/thumbnails.ts";

export interface Crop {
  frame: number;
  /** Left, top, width and height, in the frame's pixels. */
  rectangle: readonly [number, number, number, number];
}

const [WIDTH, HEIGHT] = [256, 192];
const closeUp = new Kernel("inspection/close-up", [frameWgsl, closeUpWgsl]);

/** Parts of frames, as sharp as the run read them, with all but object `id` dimmed. */
export function closeUps(stack: FrameStack, id: number, crops: readonly Crop[]): Promise<Thumbnail[]> {
  const { gpu, photos } = stack;
  return gpu.scoped(async (scope) => {
    const picture = scope.buffer(WIDTH * HEIGHT * 4);
    const pictures: Thumbnail[] = [];
    for (const { frame, rectangle } of crops) {
      const params = {
        frame: stack.uniformOf(frame),
        rectangle,
        size: [WIDTH, HEIGHT],
        scale: photos.scale,
        id,
      };
      gpu.dispatch(closeUp, { ...stack.buffers, photos: photos.buffer, picture, params }, [WIDTH, HEIGHT]);
      pictures.push({ width: WIDTH, height: HEIGHT, pixels: new Uint8Array(await gpu.read(picture)) });
    }
    return pictures;
  });
}

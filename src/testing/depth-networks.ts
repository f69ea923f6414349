import type { RgbdImage } from "../frames/rgbd.ts";
import { unproject } from "../geometry/camera.ts";
import type { Files } from "./capture-files.ts";
import { filesOf, withManifest } from "./furnished-capture.ts";
import { onnxModel } from "./onnx-model.ts";

/** It has Depth Anything's input and output, and answers with the red of the picture. */
export function redAsInverseDepth(): Uint8Array {
  return onnxModel({
    nodes: [
      ["Constant", [], "red", { value_int: 0 }],
      ["Gather", ["pixel_values", "red"], "predicted_depth", { axis: 1 }],
    ],
    inputs: ["pixel_values"],
    outputs: ["predicted_depth"],
  })[0];
}

/**
 * The frames with no depth. Their green is a pattern fixed to the room. Their red is a poor guess at inverse depth:
 * bent by up to 8%, and with another scale and shift in each frame.
 */
export async function picturesOf(images: RgbdImage[]): Promise<Files> {
  const painted = images.map((image, frame) => {
    const { camera, depth } = image;
    const color = image.color.slice();
    depth.forEach((z, i) => {
      const [u, v] = [(i % camera.width) + 0.5, Math.floor(i / camera.width) + 0.5];
      const [a, b, c] = unproject(camera, u, v, z).map((metres) => metres * 21);
      const bend = 1 + 0.08 * Math.sin(u / 45 + frame * 2) * Math.cos(v / 50 + frame);
      const pattern =
        Math.sin(a + 2 * Math.sin(0.6 * b + c)) +
        Math.sin(b + 2 * Math.sin(0.7 * c - 0.4 * a)) +
        Math.sin(c + 2 * Math.sin(0.37 * a + 0.5 * b));
      color.set([((200 + 30 * (frame % 3)) * bend) / z + 10 * (frame % 2), 128 + 40 * pattern], i * 4);
    });
    return { ...image, color };
  });
  return withManifest(await filesOf(painted), ({ frames }) => {
    for (const frame of frames) frame.depth_file_path = undefined;
  });
}

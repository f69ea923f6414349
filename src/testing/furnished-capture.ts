import type { Capture } from "../capture/capture.ts";
import { writeNative } from "../capture/write-native.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { mat4 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import { block, orbit, photograph, ROOM, table } from "./box-room.ts";
import type { Files } from "./capture-files.ts";

export const FURNISHED = [ROOM, table(0.2, 0), block([0.6, 1.1, 0.5], [-1.2, 0, -1])];
/** So that no reading of the poses is right by symmetry. */
export const CAPTURE_FROM_ROOM = mat4.rotateX(mat4.translation([0.7, -1.3, 2]), Math.PI / 2);

/** Frames of a room whose up is +Z. */
export function furnishedImages(scope: Scope, count: number, degrees = 150): Promise<Required<RgbdImage>[]> {
  const stack = photograph(scope, FURNISHED, orbit(count, degrees), CAPTURE_FROM_ROOM);
  return Promise.all(stack.cameras.map((_, i) => stack.read(i)));
}

export function captureOf(images: RgbdImage[]): Capture {
  const frames = images.map((image, i) => ({
    name: `${i}`,
    worldFromCamera: image.camera.worldFromCamera,
    load: async () => image,
  }));
  return { name: "room", format: "test", frames, hasMasks: true, instanceNames: {}, notes: [] };
}

/** The images in the native format. */
export async function filesOf(images: RgbdImage[]): Promise<Files> {
  const files: Files = {};
  await writeNative(captureOf(images), async (path, bytes) => void Object.assign(files, { [path]: bytes }));
  return files;
}

/** The same files, with `transforms.json` changed in place by `change`. */
export function withManifest(files: Files, change: (manifest: Manifest) => void): Files {
  const manifest = JSON.parse(Buffer.from(files["transforms.json"] ?? "").toString());
  change(manifest);
  return { ...files, "transforms.json": JSON.stringify(manifest) };
}

type Manifest = Record<string, unknown> & {
  frames: { transform_matrix: number[][]; depth_file_path?: string }[];
};

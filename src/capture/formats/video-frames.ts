import { dirname, join } from "pathe";
import type { FileTree } from "../file-tree.ts";
import type { CapturePlatform } from "../platform.ts";
import { openVideo } from "../video.ts";
import type { Source } from "./format.ts";
import { COLOR_FILE } from "./image-folders.ts";

export interface VideoFrames {
  count(): Promise<number>;
  frame(number: number): Source<Uint8Array>;
}

/** A video's frames: from the pictures that ffmpeg's pattern `unpacked` names, if there are any, or from the video. */
export async function openVideoFrames(
  files: FileTree,
  folder: string,
  name: string,
  unpacked: string,
  platform: CapturePlatform,
): Promise<VideoFrames> {
  if (files.list(join(folder, dirname(unpacked)), COLOR_FILE).length) {
    return {
      count: async () => Infinity,
      frame: (number) => join(folder, unpacked.replace("%06d", String(number).padStart(6, "0"))),
    };
  }
  const path = files.resolve(folder, name);
  const video = await openVideo(files, path, platform, unpacked);
  return {
    count: video.count,
    frame: (number) => ({ place: `${path}, frame ${number}`, read: () => video.frame(number) }),
  };
}

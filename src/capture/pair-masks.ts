import { group } from "d3-array";
import { basename, dirname } from "pathe";
import { CaptureError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import { type ListedFrame, placeOf } from "./formats/format.ts";
import { numberIn } from "./formats/image-folders.ts";
import { readChannel } from "./read-channel.ts";

/** Renderers leave coloured previews called `vis_*` beside the masks. */
const MASK_FILE = /^(?!vis_).*\.(png|npy)$/i;

/** Gives the frames the ids in a folder of their own: by name, by number, or failing those in order. */
export function withMasks(frames: readonly ListedFrame[], masks: FileTree, notes: string[]): ListedFrame[] {
  const paths = masks.paths.filter((path) => MASK_FILE.test(basename(path)));
  if (!paths.length) {
    throw new CaptureError(
      masks.problems[0] ?? `${masks.name} holds no PNG or .npy masks, and no labelled mesh.`,
    );
  }
  const colors = frames.map((frame) => placeOf(frame.color));
  const stem = (path: string): string =>
    basename(path)
      .toLowerCase()
      .replace(/(\.[a-z]\w*)+$/, "");
  const withFolder = (path: string): string => `${basename(dirname(path))}/${stem(path)}`;
  let paired = [stem, withFolder, numberIn].map((key) => pairBy(key, colors, paths)).find(Boolean);
  if (!paired) {
    if (paths.length !== frames.length) {
      throw new CaptureError(
        `${masks.name} has ${paths.length} masks for ${frames.length} frames, and they pair neither by name nor by number (${paths[0]}, ${colors[0]}). Give one mask a frame, with all its objects in it.`,
      );
    }
    notes.push(`The masks' names are not the frames', so they pair in order: ${paths[0]} with ${colors[0]}.`);
    paired = paths;
  }
  return frames.map((frame, i) => {
    const path = paired[i];
    return { ...frame, ids: path ? { place: path, read: () => readChannel(masks, path) } : undefined };
  });
}

/** Each frame's mask, if the keys are unique and one side is used up. A mere overlap is two ways of counting. */
function pairBy(
  key: (path: string) => string | number,
  colors: string[],
  masks: string[],
): (string | undefined)[] | undefined {
  const byKey = group(masks, key);
  if (byKey.size < masks.length || new Set(colors.map(key)).size < colors.length) return undefined;
  const paired = colors.map((color) => byKey.get(key(color))?.[0]);
  return paired.filter(Boolean).length === Math.min(colors.length, masks.length) ? paired : undefined;
}

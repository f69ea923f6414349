import { basename, dirname, join } from "pathe";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { readChannel } from "../read-channel.ts";
import { valueAt } from "../resample-frame.ts";
import type { RawChannel, Source } from "./format.ts";

const COLOR_FOLDERS = ["images", "image", "color", "rgb"];
export const COLOR_FILE = /\.(jpe?g|png|webp)$/i;
const DEPTH_FILE = /\.png$/i;

/** The folders that have a `depth/` of PNGs. */
export function foldersWithDepth(files: FileTree): string[] {
  return files.parentsOf(/^depth$/i, DEPTH_FILE);
}

/** A colour and a depth image for each of a file's poses, which follow the images' sorted order. */
export function pairImages(
  files: FileTree,
  root: string,
  poseFile: string,
  poseCount: number,
): { color: string; depth: string }[] {
  const [colors, depths] = [
    COLOR_FOLDERS.map((name) => files.list(join(root, name), COLOR_FILE)).find((list) => list.length),
    files.list(join(root, "depth"), DEPTH_FILE),
  ];
  if (!colors)
    throw new CaptureError(`${join(root, "images")}/ is missing: ${poseFile} needs colour images.`);
  if (!depths.length)
    throw new CaptureError(`${join(root, "depth")}/ is missing: ${poseFile} needs depth PNGs.`);
  if (colors.length === poseCount && depths.length === poseCount) {
    return colors.map((color, i) => ({ color, depth: depths[i] }));
  }
  // A frame that has lost one of its two images still holds its place among the poses.
  const [colorOf, depthOf] = [colors, depths].map(
    (list) => new Map(list.map((path) => [numberIn(path), path])),
  );
  const numbers = [...new Set([...colorOf.keys(), ...depthOf.keys()])].sort((a, b) => a - b);
  if (numbers.length !== poseCount || colorOf.size < colors.length || depthOf.size < depths.length) {
    throw new CaptureError(
      `${poseFile} has ${poseCount} poses for ${colors.length} colour and ${depths.length} depth images, so they cannot be paired.`,
    );
  }
  return numbers.map((number) => {
    const stem = basename(colorOf.get(number) ?? depthOf.get(number) ?? "").replace(COLOR_FILE, "");
    return {
      color: colorOf.get(number) ?? join(dirname(colors[0]), `${stem}.jpg`),
      depth: depthOf.get(number) ?? join(dirname(depths[0]), `${stem}.png`),
    };
  });
}

/** The last number in a file's name. */
export function numberIn(path: string): number {
  return Number(basename(path).match(/(\d+(\.\d+)?)\D*$/)?.[1]);
}

export function stemOf(path: string): string {
  return basename(path).replace(/\.\w+$/, "");
}

/** Instance ids, but for the pixels that a map of classes gives to one of `classes`. */
export function withoutClasses(
  files: FileTree,
  idsPath: string,
  classesPath: string,
  classes: number[],
): Source<RawChannel> {
  const read = async (): Promise<RawChannel> => {
    const [{ width, height, values }, labels] = await Promise.all(
      [idsPath, classesPath].map((path) => readChannel(files, path)),
    );
    const classAt = (i: number): number =>
      valueAt(labels, ((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height);
    return {
      width,
      height,
      values: new Uint16Array(values.length).map((_, i) => (classes.includes(classAt(i)) ? 0 : values[i])),
    };
  };
  return { place: idsPath, read };
}

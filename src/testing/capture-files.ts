import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { encode } from "fast-png";
import type { Capture } from "../capture/capture.ts";
import type { CaptureOptions } from "../capture/capture-options.ts";
import { type FileTree, fileTreeOf } from "../capture/file-tree.ts";
import { openCapture } from "../capture/open-capture.ts";
import { once } from "../capture/schedule.ts";
import { nodePlatform } from "../cli/node-platform.ts";

/** Contents by path. An undefined one is left out. */
export type Files = Record<string, Uint8Array | string | undefined>;
type Pixels = number | ((x: number, y: number) => number);

export const [WIDTH, HEIGHT] = [8, 6];

export function greyPng(pixels: Pixels, depth: 8 | 16 = 16, width = WIDTH, height = HEIGHT): Uint8Array {
  const values = Array.from({ length: width * height }, (_, i) =>
    typeof pixels === "number" ? pixels : pixels(i % width, Math.floor(i / width)),
  );
  return encode({
    width,
    height,
    channels: 1,
    depth,
    data: new (depth === 16 ? Uint16Array : Uint8Array)(values),
  });
}

/** A pose that only moves the camera along x. */
export function poseRows(x: number): number[][] {
  return [0, 1, 2, 3].map((row) =>
    [0, 1, 2, 3].map((column) => (row === 0 && column === 3 ? x : Number(row === column))),
  );
}

/** Frame i is at x = i, is 1 + i metres deep, and has the grey 10 + i. */
export function nativeFiles(
  count: number,
  top: object = {},
  perFrame: (i: number) => object = () => ({}),
): Files {
  const files: Files = {};
  const frames = Array.from({ length: count }, (_, i) => {
    files[`images/${i}.png`] = greyPng(10 + i, 8);
    files[`depth/${i}.png`] = greyPng(1000 * (1 + i));
    return {
      file_path: `images/${i}.png`,
      depth_file_path: `depth/${i}.png`,
      transform_matrix: poseRows(i),
      ...perFrame(i),
    };
  });
  const lens = { w: WIDTH, h: HEIGHT, fl_x: 10, fl_y: 11, cx: 4, cy: 3 };
  return { ...files, "transforms.json": JSON.stringify({ ...lens, frames, ...top }) };
}

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export async function zipOf(files: Files, password?: string): Promise<Uint8Array> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, password });
  for (const [path, content] of Object.entries(files)) {
    if (content !== undefined)
      await writer.add(path, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  }
  return writer.close();
}

export function treeOf(files: Files, name = "capture"): Promise<FileTree> {
  const sources = Object.entries(files).flatMap(([path, content]) =>
    content === undefined ? [] : [{ path, open: async () => new Blob([content as BlobPart]) }],
  );
  return fileTreeOf(name, sources);
}

/** One device serves all of a test file's captures. */
const platform = { ...nodePlatform, openGpu: once(nodePlatform.openGpu) };

export async function openFiles(files: Files, name?: string, options?: CaptureOptions): Promise<Capture> {
  return openCapture(await treeOf(files, name), platform, options);
}

/** Each frame's x, first depth and first grey: together they show whether the files were paired rightly. */
export function summarise({ frames }: Capture): Promise<number[][]> {
  return Promise.all(
    frames.map(async (frame) => {
      const { camera, depth, color } = await frame.load(Infinity);
      return [camera.worldFromCamera[12], depth[0], color[0]];
    }),
  );
}

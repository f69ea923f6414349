import { basename, dirname, join } from "pathe";
import { z } from "zod";
import { CaptureError } from "../capture.ts";
import { leftOutNote } from "../left-out-note.ts";
import { imageSize } from "../read-channel.ts";
import { poseNumber, readEach, readJson } from "../read-text.ts";
import type { Format, ListedFrame, RawChannel } from "./format.ts";
import { stemOf } from "./image-folders.ts";
import { fromOpenCv } from "./lenses.ts";
import { flipCameraAxes, fromRowMajor } from "./poses.ts";

const CAMERA = /^\d+\.json$/;
const POSE_KEYS = [0, 1, 2].flatMap((row) => [0, 1, 2, 3].map((column) => `t_${row}${column}`));
/** The corrected poses are in a frame of their own, so they are used only if they cover this share of the frames. */
const MIN_CORRECTED = 0.8;
/** Undistortion leaves the corrected images a black border, within this share of their width. */
const BORDER = 0.015;

const positive = z.number().positive();
const cameraSchema = z
  .object({
    fx: positive,
    fy: positive,
    cx: z.number(),
    cy: z.number(),
    width: positive.nullish(),
    height: positive.nullish(),
  })
  .and(z.object(Object.fromEntries(POSE_KEYS.map((key) => [key, poseNumber]))));

/** Polycam's raw export of a LiDAR scan. */
export const polycam: Format = {
  name: "Polycam",
  poses: "c2w-opengl",
  roots: (files) =>
    files
      .parentsOf(/^(corrected_)?cameras$/i, CAMERA)
      .map((folder) => (/^keyframes$/i.test(basename(folder)) ? dirname(folder) : folder)),

  async read(files, top) {
    const camerasIn = (folder: string, kind: string): string[] => files.list(join(folder, kind), CAMERA);
    const root =
      camerasIn(top, "cameras").length || camerasIn(top, "corrected_cameras").length
        ? top
        : join(top, "keyframes");
    if (!files.list(join(root, "depth")).length) {
      throw new CaptureError(`${join(root, "depth")}/ is missing. Export a LiDAR scan as Raw Data.`);
    }
    const [raw, corrected] = [camerasIn(root, "cameras"), camerasIn(root, "corrected_cameras")];
    const complete = corrected.filter((path) => files.find(root, `corrected_images/${stemOf(path)}.jpg`));
    const useCorrected = complete.length > 0 && complete.length >= MIN_CORRECTED * raw.length;
    const frames = await readEach(
      files.name,
      useCorrected ? corrected : raw,
      async (path): Promise<ListedFrame> => {
        const stem = stemOf(path);
        const camera = await readJson(files, path, cameraSchema);
        const { fx, fy, cx, cy, width, height } = camera;
        const depth = files.resolve(root, `depth/${stem}.png`);
        return {
          color: join(root, useCorrected ? "corrected_images" : "images", `${stem}.jpg`),
          depth,
          depthUnitsPerMetre: 1000,
          confidence: files.find(root, `confidence/${stem}.png`),
          keep: useCorrected
            ? { place: depth, read: async () => insideBorder(await imageSize(files, depth)) }
            : undefined,
          lens: fromOpenCv([fx, fy, cx, cy], path, width && height ? { width, height } : "color"),
          worldFromCamera: flipCameraAxes(fromRowMajor(POSE_KEYS.map((key) => camera[key]))),
          poseSource: path,
        };
      },
    );
    const uncorrected = raw.filter((path) => !files.find(root, `corrected_cameras/${basename(path)}`));
    const notes = useCorrected
      ? ["Polycam's corrected poses and images are used.", ...leftOutNote("no corrected pose", uncorrected)]
      : [
          `Polycam's uncorrected poses are used, since ${complete.length} of the ${raw.length} frames are corrected.`,
        ];
    return { frames, notes, up: [0, 1, 0] };
  },
};

function insideBorder({ width, height }: { width: number; height: number }): RawChannel {
  const margin = Math.floor(BORDER * width);
  const values = new Uint8Array(width * height);
  for (let y = margin; y < height - margin; y++) values.fill(1, y * width + margin, (y + 1) * width - margin);
  return { width, height, values };
}

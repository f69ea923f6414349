import { basename, dirname, join } from "pathe";
import { z } from "zod";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { findLabels } from "../labels/find-labels.ts";
import { leftOutNote } from "../left-out-note.ts";
import { requireFrameCount } from "../limits.ts";
import { poseNumber, readJson } from "../read-text.ts";
import { hasColmapModel, readColmapViews } from "./colmap-model.ts";
import type { Format, ListedFrame } from "./format.ts";
import { numberIn } from "./image-folders.ts";
import { fromMatrix } from "./lenses.ts";
import { fromRowMajor } from "./poses.ts";
import { openDepthStream } from "./scannet-depth-stream.ts";
import { openVideoFrames } from "./video-frames.ts";

const POSES = "pose_intrinsic_imu.json";
const MARKER = /^(pose_intrinsic_imu\.json|depth\.bin)$/i;
const SENSOR = { width: 1920, height: 1440 };

type View = Pick<ListedFrame, "lens" | "worldFromCamera" | "poseSource"> & { number: number };

const posesSchema = z.record(
  z.string().regex(/^frame_\d+$/),
  z.object({
    intrinsic: z.array(z.array(z.number()).length(3)).length(3),
    aligned_pose: z.array(z.array(poseNumber).length(4)).length(4),
  }),
);

/** A ScanNet++ scene's iPhone recording, packed or unpacked, with the labelled laser scan beside it. */
export const scanNetPlusPlus: Format = {
  name: "ScanNet++ iPhone",
  poses: "c2w-opencv",
  roots: (files) =>
    files
      .foldersWith(MARKER)
      .map((folder) => (/^iphone$/i.test(basename(folder)) ? dirname(folder) : folder)),

  async read(files, root, platform) {
    const phone = files.list(root, MARKER).length ? root : join(root, "iphone");
    // Both sets of poses are in the scan's frame, but only COLMAP's are free of drift. nerfstudio/ is in another.
    const model = join(phone, "colmap");
    const fromColmap = hasColmapModel(files, model);
    const all: View[] = fromColmap
      ? (await readColmapViews(files, model)).map((view) => ({ ...view, number: numberIn(view.name) }))
      : await readPhonePoses(files, files.resolve(phone, POSES));
    const notes = fromColmap
      ? [`The poses are those of ${model}/, which has ${all.length} of the video's frames.`]
      : [];

    // The first release had an MP4.
    const video = files.find(phone, "rgb.mp4") && !files.find(phone, "rgb.mkv") ? "rgb.mp4" : "rgb.mkv";
    const colors = await openVideoFrames(files, phone, video, "rgb/frame_%06d.jpg", platform);
    // COLMAP's frames came out of the video, so there is no need to read it through and count.
    const count = fromColmap ? Infinity : await colors.count();
    const views = all.filter(({ number }) => number < count).sort((a, b) => a.number - b.number);
    const beyond = all.filter(({ number }) => !(number < count)).map(({ poseSource }) => poseSource);

    const unpacked = files.list(join(phone, "depth"), /\.png$/i).length > 0;
    const packed = files.find(phone, "depth.bin");
    if (!unpacked && !packed) throw new CaptureError(`${join(phone, "depth.bin")} is missing.`);
    const numbers = views.map(({ number }) => number);
    const stream = packed && !unpacked ? await openDepthStream(files, packed, numbers) : undefined;
    const frames = views.map(
      ({ number, lens, worldFromCamera, poseSource }): ListedFrame => ({
        color: colors.frame(number),
        depth: stream
          ? { place: `${packed}, frame ${number}`, read: () => stream(number) }
          : join(phone, `depth/frame_${String(number).padStart(6, "0")}.png`),
        depthUnitsPerMetre: 1000,
        lens,
        worldFromCamera,
        poseSource,
      }),
    );
    return {
      frames,
      notes: [...notes, ...leftOutNote("no picture in the video", beyond)],
      poses: fromColmap ? "w2c-opencv" : "c2w-opencv",
      labels: findLabels(files, join(phone, "../scans")),
    };
  },
};

async function readPhonePoses(files: FileTree, path: string): Promise<View[]> {
  const entries = Object.entries(await readJson(files, path, posesSchema));
  requireFrameCount(path, entries.length);
  return entries.map(([key, { intrinsic, aligned_pose }]) => ({
    number: numberIn(key),
    lens: fromMatrix(intrinsic.flat(), `${path}, ${key}`, SENSOR),
    worldFromCamera: fromRowMajor(aligned_pose.flat()),
    poseSource: `${path}, ${key}`,
  }));
}

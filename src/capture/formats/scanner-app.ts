import { basename, join } from "pathe";
import { z } from "zod";
import { requireFrameCount } from "../limits.ts";
import { poseNumber, readJson } from "../read-text.ts";
import type { Format, ListedFrame } from "./format.ts";
import { fromMatrix } from "./lenses.ts";
import { flipCameraAxes, fromRowMajor } from "./poses.ts";

const frameSchema = z.object({
  cameraPoseARFrame: z.array(poseNumber).length(16),
  intrinsics: z.array(z.number()).length(9),
  projectionMatrix: z.array(z.number()).length(16).optional(),
});

/** 3D Scanner App's "All Data" export: ARKit's poses, depth and confidence, in one flat folder. */
export const scannerApp: Format = {
  name: "3D Scanner App",
  poses: "c2w-opengl",
  roots: (files) => files.foldersWith(/^frame_\d+\.json$/i),

  async read(files, root) {
    const frames: ListedFrame[] = [];
    const notes: string[] = [];
    // The app keeps a JPEG for only some frames, and those are the capture.
    const colors = files.list(root, /^frame_\d+\.jpe?g$/i);
    requireFrameCount(files.name, colors.length);
    for (const path of colors.length ? colors : files.list(root, /^frame_\d+\.json$/i)) {
      const number = basename(path).replace(/\D/g, "");
      const json = files.find(root, `frame_${number}.json`);
      if (!json) {
        notes.push(`${path} is left out: ${join(root, `frame_${number}.json`)} is missing.`);
        continue;
      }
      const {
        cameraPoseARFrame,
        intrinsics,
        projectionMatrix: clip,
      } = await readJson(files, json, frameSchema);
      // The projection gives the sensor's size, which still holds if the JPEGs have been shrunk.
      const grid = clip && {
        width: Math.round((2 * intrinsics[0]) / clip[0]),
        height: Math.round((2 * intrinsics[4]) / clip[5]),
      };
      frames.push({
        color: colors.length ? path : join(root, `frame_${number}.jpg`),
        depth: join(root, `depth_${number}.png`),
        depthUnitsPerMetre: 1000,
        confidence: files.find(root, `conf_${number}.png`),
        lens: fromMatrix(intrinsics, json, grid ?? "color"),
        worldFromCamera: flipCameraAxes(fromRowMajor(cameraPoseARFrame)),
        poseSource: json,
      });
    }
    if (frames.some((frame) => !frame.confidence)) {
      notes.push(
        "Some frames have no conf_*.png, so the depth that the sensor only guessed is kept in them.",
      );
    }
    return { frames, notes, up: [0, 1, 0] };
  },
};

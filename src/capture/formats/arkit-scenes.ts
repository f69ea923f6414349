import { join } from "pathe";
import { mat4, vec3 } from "../../geometry/transform.ts";
import { CaptureError } from "../capture.ts";
import { leftOutNote } from "../left-out-note.ts";
import { numbersOf, readEach, readLines, readNumbers } from "../read-text.ts";
import type { Format, ListedFrame } from "./format.ts";
import { numberIn } from "./image-folders.ts";
import { fromOpenCv } from "./lenses.ts";
import { nearestInTime } from "./nearest-in-time.ts";

const TRAJECTORY = /^(lowres_wide|color)\.traj$/i;
/** As Apple's loader allows, with room for the rounding of names to milliseconds. */
const MAX_GAP_SECONDS = 0.006;

/** Apple's ARKitScenes. It has a pose for every sixth picture, and each file is named by its time. */
export const arkitScenes: Format = {
  name: "ARKitScenes",
  poses: "w2c-opencv",
  roots: (files) => files.foldersWith(TRAJECTORY),

  async read(files, root) {
    const stream = (folders: string[], needed = true): ((time: number) => string | undefined) => {
      const paths = folders.map((folder) => files.list(join(root, folder))).find((list) => list.length) ?? [];
      if (needed && !paths.length) throw new CaptureError(`${join(root, folders[0])}/ is missing.`);
      const timed = paths.map((path) => ({ path, time: numberIn(path) })).filter(({ time }) => time >= 0);
      timed.sort((a, b) => a.time - b.time);
      return (time) => nearestInTime(timed, time, MAX_GAP_SECONDS)?.path;
    };
    const [sharpColors, confidences] = [stream(["vga_wide"], false), stream(["confidence"], false)];
    const colors = stream(["lowres_wide", "wide", "vga_wide"]);
    const depths = stream(["lowres_depth", "depth_densified"]);
    const lenses = stream(["lowres_wide_intrinsics", "color_intrinsics", "vga_wide_intrinsics"]);

    const [path] = files.list(root, TRAJECTORY);
    const unpaired: string[] = [];
    const frames = await readEach(
      path,
      await readLines(files, path),
      async (line): Promise<ListedFrame[]> => {
        const [time, ...pose] = numbersOf(line, 7);
        const [color, depth, pincam] = [sharpColors(time) ?? colors(time), depths(time), lenses(time)];
        if (!color || !depth || !pincam) {
          unpaired.push(line.place);
          return [];
        }
        const [width, height, fx, fy, cx, cy] = await readNumbers(files, pincam, [6]);
        const [turn, translation] = [pose.slice(0, 3), pose.slice(3)];
        const angle = vec3.length(turn);
        const rotation = angle === 0 ? mat4.identity() : mat4.axisRotation(turn, angle);
        return [
          {
            color,
            depth,
            depthUnitsPerMetre: 1000,
            confidence: confidences(time),
            lens: fromOpenCv([fx, fy, cx, cy], pincam, { width, height }),
            worldFromCamera: mat4.inverse(mat4.setTranslation(rotation, translation)),
            poseSource: line.place,
          },
        ];
      },
    );
    return {
      frames: frames.flat(),
      notes: leftOutNote("no picture, depth or intrinsics at its time", unpaired),
    };
  },
};

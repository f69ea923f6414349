import { join } from "pathe";
import type { Mat4 } from "../../geometry/transform.ts";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { leftOutNote } from "../left-out-note.ts";
import { requireFrameCount } from "../limits.ts";
import { type Line, numbersOf, readLines } from "../read-text.ts";
import type { Format, Lens, ListedFrame } from "./format.ts";
import { assumeLens, findLens, type OpenCvLens, PRIMESENSE } from "./lenses.ts";
import { nearestInTime } from "./nearest-in-time.ts";
import { fromQuaternion } from "./poses.ts";

const MAX_GAP_SECONDS = 0.02;
const FREIBURG: Record<string, OpenCvLens> = {
  1: [517.3, 516.5, 318.6, 255.3],
  2: [520.9, 521.0, 325.1, 249.7],
  3: [535.4, 539.2, 320.1, 247.6],
};

type Timed<T> = { time: number; place: string; value: T };

/** TUM RGB-D: colour, depth and poses are three lists, each on its own clock. */
export const tum: Format = {
  name: "TUM RGB-D",
  poses: "c2w-opencv",
  loose: ["poses", "depthUnits"],
  roots: (files) => files.foldersWith(/^(rgb|depth)\.txt$/i),

  async read(files, root) {
    const colors = await readStream(files, root, "rgb.txt", imageOf);
    const depths = await readStream(files, root, "depth.txt", imageOf);
    const poses = await readStream(files, root, "groundtruth.txt", poseOf);
    requireFrameCount(join(root, "rgb.txt"), colors.length);
    const lens = (await findLens(files, root)) ?? (await knownLens(files, root));
    const frames: ListedFrame[] = [];
    const unpaired: string[] = [];
    for (const color of colors) {
      const depth = nearest(depths, color.time);
      const pose = depth && nearest(colors, depth.time) === color && nearest(poses, depth.time);
      if (!depth || !pose) {
        unpaired.push(color.value);
        continue;
      }
      frames.push({
        color: files.resolve(root, color.value),
        depth: files.resolve(root, depth.value),
        depthUnitsPerMetre: 5000,
        lens,
        worldFromCamera: pose.value,
        poseSource: pose.place,
      });
    }
    if (!frames.length) {
      const lists = "a line of depth.txt and one of groundtruth.txt";
      throw new CaptureError(`${join(root, "rgb.txt")} has no time, in seconds, within 20 ms of ${lists}.`);
    }
    return { frames, notes: leftOutNote("no depth or no pose within 20 ms", unpaired) };
  },
};

async function readStream<T>(
  files: FileTree,
  root: string,
  name: string,
  parse: (line: Line) => Timed<T>,
): Promise<Timed<T>[]> {
  const lines = await readLines(files, files.resolve(root, name));
  return lines
    .map(parse)
    .filter(({ time }) => Number.isFinite(time))
    .sort((a, b) => a.time - b.time);
}

function imageOf({ place, text }: Line): Timed<string> {
  const [, time, value] = text.match(/^(\S+)\s+(.+)$/) ?? [];
  if (!value) throw new CaptureError(`${place}: expected a time, a space and a file's path.`);
  return { time: numbersOf({ place, text: time }, 1)[0], place, value };
}

function poseOf(line: Line): Timed<Mat4> {
  const [time, x, y, z, ...rotation] = numbersOf(line, 8);
  return { time, place: line.place, value: fromQuaternion(rotation, [x, y, z]) };
}

function nearest<T>(stream: Timed<T>[], time: number): Timed<T> | undefined {
  return nearestInTime(stream, time, MAX_GAP_SECONDS);
}

/** The sequence's name tells its camera. The list's header keeps that name when the folder is renamed. */
async function knownLens(files: FileTree, root: string): Promise<Lens> {
  const header = (await files.text(files.find(root, "rgb.txt") ?? "")).slice(0, 200);
  const number = `${header} ${root} ${files.name}`.match(/(?:freiburg|(?<![a-z])fr)_?([123])(?!\d)/i)?.[1];
  if (!number) return assumeLens(PRIMESENSE, "a PrimeSense camera");
  return assumeLens(FREIBURG[number], `TUM's Freiburg ${number} camera`);
}

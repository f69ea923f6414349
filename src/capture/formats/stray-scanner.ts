import { join } from "pathe";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { leftOutNote } from "../left-out-note.ts";
import { requireFrameCount } from "../limits.ts";
import { numbersOf, readLines, readNumbers } from "../read-text.ts";
import type { Format, ListedFrame } from "./format.ts";
import { fromMatrix, fromOpenCv } from "./lenses.ts";
import { fromQuaternion } from "./poses.ts";
import { openVideoFrames } from "./video-frames.ts";

const ODOMETRY = /^odometry\.csv$/i;
/** Early versions wrote these alone, with no header. */
const POSE_COLUMNS = ["x", "y", "z", "qx", "qy", "qz", "qw"];

type Row = { place: string; value(column: string): number | undefined };

/** Stray Scanner: `odometry.csv`, `depth/`, `confidence/` and an HEVC video. It turns ARKit's poses into OpenCV's axes. */
export const strayScanner: Format = {
  name: "Stray Scanner",
  poses: "c2w-opencv",
  roots: (files) => files.foldersWith(ODOMETRY).filter((root) => files.list(join(root, "depth")).length),

  async read(files, root, platform) {
    const rows = await readOdometry(files, files.list(root, ODOMETRY)[0]);
    const matrixPath = files.find(root, "camera_matrix.csv");
    const shared = matrixPath
      ? fromMatrix(await readNumbers(files, matrixPath, [9]), matrixPath, "color")
      : undefined;
    const colors = await openVideoFrames(files, root, "rgb.mp4", "rgb/%06d.jpg", platform);
    const count = await colors.count();
    const beyond: string[] = [];
    const frames = rows.flatMap(({ place, value }, i): ListedFrame[] => {
      const number = value("frame") ?? i;
      if (!(Number.isInteger(number) && number >= 0 && number < count)) {
        beyond.push(place);
        return [];
      }
      const stem = String(number).padStart(6, "0");
      const [x, y, z, ...rotation] = POSE_COLUMNS.map((column) => value(column) ?? Number.NaN);
      const [fx, fy, cx, cy] = ["fx", "fy", "cx", "cy"].map(value);
      return [
        {
          color: colors.frame(number),
          depth: join(root, `depth/${stem}.png`),
          depthUnitsPerMetre: 1000,
          confidence: files.find(root, `confidence/${stem}.png`),
          lens: fx && fy && cx && cy ? fromOpenCv([fx, fy, cx, cy], place, "color") : shared,
          worldFromCamera: fromQuaternion(rotation, [x, y, z]),
          poseSource: place,
        },
      ];
    });
    return { frames, notes: leftOutNote("no picture in the video", beyond), up: [0, 1, 0] };
  },
};

async function readOdometry(files: FileTree, path: string): Promise<Row[]> {
  const lines = await readLines(files, path);
  const separator = [";", "\t"].find((mark) => lines.at(-1)?.text.includes(mark)) ?? ",";
  const cellsOf = (text: string): string[] =>
    text.split(separator).map((cell) =>
      cell
        .trim()
        .replace(/^"(.*)"$/, "$1")
        .trim(),
    );
  const header = lines.findIndex(({ text }) => /qw/i.test(text));
  const columns = header < 0 ? POSE_COLUMNS : cellsOf(lines[header].text.toLowerCase());
  const lacking = POSE_COLUMNS.find((column) => !columns.includes(column));
  if (lacking) throw new CaptureError(`${lines[header].place}: the column ${lacking} is missing.`);
  requireFrameCount(path, lines.length - header - 1);
  return lines.slice(header + 1).flatMap(({ place, text }): Row[] => {
    const cells = cellsOf(text);
    if (!cells.some(Boolean)) return [];
    // A line that ends with empty cells has lost them if its separator is a tab.
    const needed =
      header < 0 ? columns.length : Math.max(...POSE_COLUMNS.map((column) => columns.indexOf(column))) + 1;
    if (cells.length < needed || cells.slice(columns.length).some(Boolean)) {
      throw new CaptureError(`${place}: expected ${columns.length} columns, found ${cells.length}.`);
    }
    const value = (column: string): number | undefined => {
      const cell = cells[columns.indexOf(column)];
      // The space makes a comma in the cell a decimal one, which is refused.
      return cell ? numbersOf({ place, text: `${cell} 0` }, 2)[0] : undefined;
    };
    return [{ place, value }];
  });
}

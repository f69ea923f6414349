import { basename, dirname } from "pathe";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { requireFrameCount } from "../limits.ts";
import { numbersOf, readLines } from "../read-text.ts";
import type { Format } from "./format.ts";
import { foldersWithDepth, pairImages } from "./image-folders.ts";
import { assumeLens, findLens, PRIMESENSE } from "./lenses.ts";
import { fromRowMajor } from "./poses.ts";

const LINES_PER_POSE = 5;

/** Redwood and Open3D: `image/`, `depth/`, and a `.log` with three integers and a matrix a frame. */
export const redwood: Format = {
  name: "Redwood .log",
  poses: "c2w-opencv",
  loose: ["poses", "depthUnits"],
  roots: (files) => foldersWithDepth(files).filter((root) => nearestLogs(files, root).length),

  async read(files, root) {
    const logs = nearestLogs(files, root);
    const named = logs.filter((path) => /traj/i.test(basename(path)));
    const [path, rival] = named.length ? named : logs;
    if (rival) throw new CaptureError(`Either ${path} or ${rival} could hold the poses. Keep only one.`);
    const notes = logs.length > 1 ? [`Of ${logs.length} .log files, ${path} gives the poses.`] : [];
    const lens = (await findLens(files, root)) ?? assumeLens(PRIMESENSE, "a PrimeSense camera");
    const lines = await readLines(files, path);
    requireFrameCount(path, Math.floor(lines.length / LINES_PER_POSE));
    const rows = lines.map((line, i) => numbersOf(line, i % LINES_PER_POSE ? 4 : 3));
    if (rows.length % LINES_PER_POSE) throw new CaptureError(`${path} ends in the middle of a pose.`);
    const frames = pairImages(files, root, path, rows.length / LINES_PER_POSE).map((images, i) => ({
      ...images,
      depthUnitsPerMetre: 1000,
      lens,
      worldFromCamera: fromRowMajor(rows.slice(i * LINES_PER_POSE + 1, (i + 1) * LINES_PER_POSE).flat()),
      poseSource: lines[i * LINES_PER_POSE].place,
    }));
    return { frames, notes };
  },
};

/** Open3D puts the log in `scene/`, and Redwood's downloads leave it beside the images' folder. */
function nearestLogs(files: FileTree, root: string): string[] {
  const logs = files.paths.filter((path) => /\.log$/i.test(path));
  const places = [
    (folder: string): boolean => folder === root,
    (folder: string): boolean => dirname(folder) === root,
    (folder: string): boolean => folder === dirname(root) || dirname(folder) === dirname(root),
  ];
  return (
    places.map((isPlace) => logs.filter((path) => isPlace(dirname(path)))).find((list) => list.length) ?? []
  );
}

import { dirname, normalize } from "pathe";
import { CaptureError, NoCaptureError, SeveralCapturesError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import { arkitScenes } from "./formats/arkit-scenes.ts";
import { bop } from "./formats/bop.ts";
import { colmap } from "./formats/colmap.ts";
import { dpRecon } from "./formats/dp-recon.ts";
import type { Format } from "./formats/format.ts";
import { native } from "./formats/native.ts";
import { polycam } from "./formats/polycam.ts";
import { poseList } from "./formats/pose-list.ts";
import { record3d } from "./formats/record3d.ts";
import { redwood } from "./formats/redwood.ts";
import { niceSlam, vmap } from "./formats/replica.ts";
import { scannerApp } from "./formats/scanner-app.ts";
import { scanNet, scanNetStream } from "./formats/scannet.ts";
import { scanNetPlusPlus } from "./formats/scannet-plus-plus.ts";
import { sevenScenes } from "./formats/seven-scenes.ts";
import { strayScanner } from "./formats/stray-scanner.ts";
import { tum } from "./formats/tum.ts";

/** Where a folder fits several, the first wins. COLMAP is late, since people run it on any of the others. */
const FORMATS = [
  ...[scanNetPlusPlus, native, niceSlam, vmap, dpRecon, scanNet, scanNetStream, bop, arkitScenes],
  ...[polycam, record3d, strayScanner, scannerApp, sevenScenes, tum, poseList, colmap, redwood],
];
const LISTED_FOLDERS = 5;

/** The one capture among the files, or the one in `folder`. */
export function findCapture(files: FileTree, folder?: string): [root: string, format: Format] {
  const found = new Map<string, Format>();
  for (const format of FORMATS) {
    for (const root of format.roots(files)) if (!found.has(root)) found.set(root, format);
  }
  // A capture may hold a converted copy of itself.
  const inCapture = (root: string): boolean =>
    dirname(root) !== root && (found.has(dirname(root)) || inCapture(dirname(root)));
  const outermost = [...found].filter(([root]) => !inCapture(root));
  const wanted = folder ? normalize(folder).replace(/\/$/, "") : undefined;
  const chosen = [...found].find(([root]) => root === wanted);
  if (chosen) return chosen;
  if (outermost.length === 1 && !wanted) return outermost[0];
  if (outermost.length > 0) {
    const roots = outermost.map(([root]) => root);
    const list = `${roots.slice(0, LISTED_FOLDERS).join(", ")}${roots.length > LISTED_FOLDERS ? ", ..." : ""}`;
    const holds = wanted
      ? `no capture in ${wanted}, but ${roots.length} elsewhere`
      : `${roots.length} captures`;
    throw new SeveralCapturesError(`${files.name} holds ${holds} (${list}). Open one of them.`, roots);
  }
  if (files.problems[0]) throw new CaptureError(files.problems[0]);
  throw new NoCaptureError(`${files.name} holds no capture. ${whatIsLacking(files)}`);
}

/** Why files that are of no format cannot be used, and what to do. */
export function whatIsLacking({ paths }: FileTree): string {
  if (paths.some((path) => /\.(jpe?g|png|webp|heic|dng|mp4|mov|mkv|webm)$/i.test(path))) {
    return "There are pictures or video, but no camera poses. Scan the room with Polycam, Record3D, Stray Scanner or 3D Scanner App, or run COLMAP on the pictures: docs/scanning.md shows how.";
  }
  return "A capture is pictures with camera poses, such as a transforms.json, a COLMAP model, a Replica or ScanNet scene, or a scanning app's raw export: docs/captures.md lists the formats.";
}

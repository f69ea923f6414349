import { basename, dirname } from "pathe";
import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";
import {
  type Authority,
  blaming,
  type Capture,
  CaptureError,
  type CaptureFrame,
  NoCaptureError,
  type Reading,
  type Rereading,
  SeveralCapturesError,
  type StoredFrame,
} from "./capture.ts";
import type { CaptureOptions } from "./capture-options.ts";
import type { DecodeImage } from "./decode-image.ts";
import type { FileTree } from "./file-tree.ts";
import type { Format, ListedFrame } from "./formats/format.ts";
import { native } from "./formats/native.ts";
import { poseList } from "./formats/pose-list.ts";
import { rereadPose } from "./formats/poses.ts";
import { redwood } from "./formats/redwood.ts";
import { scannerApp } from "./formats/scanner-app.ts";
import { sevenScenes } from "./formats/seven-scenes.ts";
import { tum } from "./formats/tum.ts";
import { leftOutNote } from "./left-out-note.ts";
import { readStoredFrame } from "./read-stored-frame.ts";
import { resampleColor, resampleFrame } from "./resample-frame.ts";

/** Where a folder fits several, the first wins. */
const FORMATS = [native, scannerApp, sevenScenes, tum, poseList, redwood];
const IMAGE_KEYS = ["color", "depth", "confidence", "ids", "keep"] as const;
/** Trackers leave rotations a little off orthonormal. */
const RIGID_TOLERANCE = 0.02;

/** Finds the capture among the files and reads its poses. Images are decoded when a frame is loaded. */
export async function openCapture(
  files: FileTree,
  decodeImage: DecodeImage,
  options: CaptureOptions = {},
): Promise<Capture> {
  const [root, format] = findCapture(files, options.folder);
  const { frames: listed, notes, instanceNames = {}, up, masksAreFinal } = await format.read(files, root);
  const usable = usableFrames(files, listed, notes);
  const masked = usable.filter((frame) => frame.ids).length;
  if (masked && masked < usable.length) {
    notes.push(
      `Only ${masked} of ${usable.length} frames have instance masks; the rest count as background.`,
    );
  }
  const name = root === "." ? files.name : basename(root).replace(/\.zip$/i, "");
  const authority = (given: unknown, what: "poses" | "depthUnits"): Authority =>
    given ? "user" : format.loose?.includes(what) ? "assumed" : "format";
  const read = (rereading: Rereading): Capture => {
    const {
      poses = format.poses,
      depthUnitsPerMetre,
      depthIsRayLength = false,
    } = { ...options, ...rereading };
    const frames = usable.map((frame): CaptureFrame => {
      const { color } = frame;
      const worldFromCamera = rereadPose(frame.worldFromCamera, format.poses, poses);
      const stored = (): Promise<StoredFrame> =>
        readStoredFrame(files, {
          ...frame,
          depthUnitsPerMetre: depthUnitsPerMetre ?? frame.depthUnitsPerMetre,
        });
      const decode: DecodeImage = (...image) =>
        blaming(color, "is a damaged or incomplete image", () => decodeImage(...image));
      return {
        name: root === "." ? color : color.replace(`${root}/`, ""),
        worldFromCamera,
        stored,
        load: async (maxPixels) => resampleFrame(await stored(), worldFromCamera, maxPixels, decode),
        photo: async (width, height) => resampleColor(await stored(), width, height, decode),
      };
    });
    const reading: Reading = {
      poses,
      posesFrom: authority(options.poses, "poses"),
      depthUnitsPerMetre: depthUnitsPerMetre ?? usable[0].depthUnitsPerMetre,
      depthUnitsFrom: authority(options.depthUnitsPerMetre, "depthUnits"),
      depthIsRayLength,
      metric: !format.loose?.includes("metric"),
      reread: (more) => read({ ...rereading, ...more }),
    };
    const lacksDepth = !usable[0].depth;
    return {
      name,
      format: format.name,
      frames,
      hasMasks: masked > 0,
      masksAreFinal,
      instanceNames,
      up,
      notes: [...notes],
      lacksDepth,
      reading,
    };
  };
  return read({});
}

function findCapture(files: FileTree, folder?: string): [string, Format] {
  const found = new Map<string, Format>();
  for (const format of FORMATS) {
    for (const root of format.roots(files)) if (!found.has(root)) found.set(root, format);
  }
  // A capture may hold a converted copy of itself.
  const inCapture = (root: string): boolean =>
    dirname(root) !== root && (found.has(dirname(root)) || inCapture(dirname(root)));
  const outermost = [...found].filter(([root]) => (folder ? root === folder : !inCapture(root)));
  if (outermost.length === 1) return outermost[0];
  if (outermost.length > 1) {
    const roots = outermost.slice(0, 5).map(([root]) => root);
    const list = `${roots.join(", ")}${outermost.length > roots.length ? ", ..." : ""}`;
    throw new SeveralCapturesError(
      `${files.name} holds ${outermost.length} captures (${list}). Open one of them.`,
      outermost.map(([root]) => root),
    );
  }
  if (files.problems[0]) throw new CaptureError(files.problems[0]);
  throw new NoCaptureError(
    `${files.name} holds no capture. Expected transforms.json, rgb.txt, frame-*.pose.txt, frame_*.json, poses.txt, or a .log with a depth/ folder.`,
  );
}

/** Leaves out the frames with a missing image or a lost pose, and adds them to `notes`. */
function usableFrames(files: FileTree, listed: ListedFrame[], notes: string[]): ListedFrame[] {
  const missing: string[] = [];
  const lost: string[] = [];
  const usable = listed.flatMap((frame) => {
    const found = { ...frame };
    for (const key of IMAGE_KEYS) {
      const wanted = frame[key];
      if (!wanted) continue;
      const path = files.find(".", wanted);
      if (!path) {
        missing.push(wanted);
        return [];
      }
      found[key] = path;
    }
    if (isRigid(frame.worldFromCamera)) return [found];
    lost.push(frame.poseSource);
    return [];
  });
  if (!usable.length) {
    const cause = missing.length
      ? `${missing[0]} is missing.`
      : lost.length
        ? `${lost[0]} is not a finite rotation and translation, written row by row.`
        : (notes[0] ?? "It lists none.");
    throw new CaptureError(`${files.name} has no usable frame. ${cause}`);
  }
  notes.push(...leftOutNote("a missing file", missing), ...leftOutNote("a lost or invalid pose", lost));
  return usable;
}

function isRigid(pose: Mat4): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => mat4.getAxis(pose, axis));
  const errors = [
    ...[vec3.length(x) - 1, vec3.length(y) - 1, vec3.dot(x, y), vec3.distance(vec3.cross(x, y), z)],
    ...[pose[3], pose[7], pose[11], pose[15] - 1],
  ];
  return pose.every(Number.isFinite) && errors.every((error) => Math.abs(error) < RIGID_TOLERANCE);
}

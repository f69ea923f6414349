import { type Mat4, mat4, vec3 } from "../geometry/transform.ts";
import { CaptureError, MissingIntrinsicsError } from "./capture.ts";
import type { CaptureOptions } from "./capture-options.ts";
import type { FileTree } from "./file-tree.ts";
import { type Lens, type ListedFrame, placeOf } from "./formats/format.ts";
import { fromOpenCv } from "./formats/lenses.ts";
import { leftOutNote } from "./left-out-note.ts";
import { imageSize } from "./read-channel.ts";
import { haveSameShape, type UsableFrame } from "./read-stored-frame.ts";

const IMAGE_KEYS = ["color", "depth", "confidence", "ids", "keep"] as const;
/** Trackers leave rotations a little off orthonormal. */
const RIGID_TOLERANCE = 0.02;

/** Leaves out the frames with a missing image or a lost pose, and adds them to `notes`. */
export function completeFrames(
  files: FileTree,
  listed: readonly ListedFrame[],
  notes: string[],
): ListedFrame[] {
  const missing: string[] = [];
  const lost: string[] = [];
  const usable = listed.flatMap((frame) => {
    const found = { ...frame };
    for (const key of IMAGE_KEYS) {
      const wanted = frame[key];
      if (typeof wanted !== "string" || (!wanted && key !== "color")) continue;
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

/** Gives each frame the user's lens, or else its own. One that is assumed is added to `notes`. */
export async function withLenses(
  files: FileTree,
  frames: readonly ListedFrame[],
  given: CaptureOptions["intrinsics"],
  notes: string[],
): Promise<UsableFrame[]> {
  const users = given && fromOpenCv(given, "The intrinsics that were given", "color");
  const usable = frames.map((frame) => {
    const lens = users ? { ...users, distortion: frame.lens?.distortion } : frame.lens;
    if (!lens) throw missingIntrinsics(`${files.name} has no intrinsics for ${placeOf(frame.color)}.`);
    const { fx, fy, cx, cy, distortion } = lens;
    const numbers = [fx, fy, cx, cy, ...Object.values({ ...distortion, model: 0 })];
    if (!(fx > 0 && fy > 0 && numbers.every(Number.isFinite))) {
      throw new CaptureError(`${lens.source}: the intrinsics must be finite, with fx and fy above 0.`);
    }
    return { ...frame, lens };
  });
  const assumed = usable.find(({ lens }) => lens.assumed);
  if (assumed) notes.push(await assumptionNote(files, assumed.lens, assumed.color));
  return usable;
}

async function assumptionNote(files: FileTree, lens: Lens, color: ListedFrame["color"]): Promise<string> {
  const size = await imageSize(files, color);
  const grid = typeof lens.grid === "object" ? lens.grid : size;
  if (!haveSameShape(size, grid)) {
    throw missingIntrinsics(
      `${files.name} has no intrinsics, and its images (${size.width}x${size.height}) are not those of ${lens.source}.`,
    );
  }
  const numbers = [lens.fx, lens.fy, lens.cx - 0.5, lens.cy - 0.5].map((value) => Number(value.toFixed(3)));
  return `The capture has no intrinsics, so those of ${lens.source} are assumed (${numbers.join(", ")} at ${grid.width}x${grid.height}). A K.txt in its folder overrides them.`;
}

function missingIntrinsics(cause: string): MissingIntrinsicsError {
  return new MissingIntrinsicsError(`${cause} Give fx, fy, cx and cy, or put a 3x3 K.txt in its folder.`);
}

function isRigid(pose: Mat4): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => mat4.getAxis(pose, axis));
  const errors = [
    ...[vec3.length(x) - 1, vec3.length(y) - 1, vec3.dot(x, y), vec3.distance(vec3.cross(x, y), z)],
    ...[pose[3], pose[7], pose[11], pose[15] - 1],
  ];
  return pose.every(Number.isFinite) && errors.every((error) => Math.abs(error) < RIGID_TOLERANCE);
}

import type { Mat4, Vec3 } from "../../geometry/transform.ts";
import type { Capture, CaptureFrame, Channel, Distortion } from "../capture.ts";
import type { PoseConvention } from "../capture-options.ts";
import type { FileTree } from "../file-tree.ts";
import type { LabelledScan } from "../labels/find-labels.ts";
import type { CapturePlatform } from "../platform.ts";

/** A layout of files. It reads the index, and leaves the images until a frame is loaded. */
export interface Format extends Conventions {
  /** The folders that hold a capture in this format. */
  roots(files: FileTree): string[];
  read(files: FileTree, root: string, platform: CapturePlatform): Promise<Listing>;
}

interface Conventions {
  name: string;
  /** How its files write a pose. `read` gives them in the engine's convention. */
  poses: PoseConvention;
  /** What varies among those who write this layout, so that it is worth checking. */
  loose?: readonly ("poses" | "depthUnits" | "metric")[];
}

/** Its conventions, where it has any, replace the format's. */
export interface Listing
  extends Partial<Conventions>,
    Pick<Capture, "masksAreFinal" | "depthEstimatedBy" | "truth" | "sparsePoints"> {
  frames: ListedFrame[];
  notes: string[];
  instanceNames?: Record<number, string>;
  /** Gives the truth, and the ids where the frames have none. */
  labels?: LabelledScan;
  up?: Vec3;
}

/** A path from the top of the tree, which may name a missing file, or data that the reader unpacks itself. */
export type Source<T> = string | { place: string; read(): Promise<T> };

/** Values as a file holds them, in any type. */
export type RawChannel = Channel<ArrayLike<number>>;

export interface ListedFrame extends Pick<CaptureFrame, "sparsePoints" | "relativeDepth"> {
  color: Source<Uint8Array>;
  depth?: Source<RawChannel>;
  depthUnitsPerMetre: number;
  /** ARKit's three levels, as 0, 1 and 2 or out of 255. */
  confidence?: Source<RawChannel>;
  ids?: Source<RawChannel>;
  keep?: Source<RawChannel>;
  /** Absent where the files give none. */
  lens?: Lens;
  worldFromCamera: Mat4;
  /** Where the pose is written, for a message. */
  poseSource: string;
}

/** With pixel centres at +0.5. */
export interface Lens {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  /** The pixel grid that the numbers are for. Where the format does not say, it is the images' own. */
  grid?: { width: number; height: number } | "color";
  distortion?: Distortion;
  /** Where the numbers come from, for a message. */
  source: string;
  /** Whether they are those of the data set's known camera, since the files give none. */
  assumed?: boolean;
}

export function placeOf(source: Source<unknown>): string {
  return typeof source === "string" ? source : source.place;
}

import type { Mat4, Vec3 } from "../../geometry/transform.ts";
import type { Distortion } from "../capture.ts";
import type { PoseConvention } from "../capture-options.ts";
import type { FileTree } from "../file-tree.ts";

/** A layout of files. It reads the text, and leaves the images to `openCapture`. */
export interface Format {
  name: string;
  /** How its files write a pose. `read` gives them in the engine's convention. */
  poses: PoseConvention;
  /** What varies among those who write this layout, so that it is worth checking. */
  loose?: readonly ("poses" | "depthUnits" | "metric")[];
  /** The folders that hold a capture in this format. */
  roots(files: FileTree): string[];
  read(files: FileTree, root: string): Promise<Listing>;
}

export interface Listing {
  frames: ListedFrame[];
  notes: string[];
  instanceNames?: Record<number, string>;
  masksAreFinal?: boolean;
  up?: Vec3;
}

/** Paths are from the top of the tree, and may name files that are missing. */
export interface ListedFrame {
  color: string;
  depth?: string;
  depthUnitsPerMetre: number;
  /** ARKit's levels: 0, 1 and 2. */
  confidence?: string;
  ids?: string;
  keep?: string;
  lens: Lens;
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
}

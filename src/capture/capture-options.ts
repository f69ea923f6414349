import type { FileTree } from "./file-tree.ts";

export const POSE_CONVENTIONS = ["c2w-opencv", "c2w-opengl", "w2c-opencv", "w2c-opengl"] as const;
/** What a file's pose means: camera to world or its inverse, with the camera in OpenCV or OpenGL axes. */
export type PoseConvention = (typeof POSE_CONVENTIONS)[number];

/** What the user may set in place of what the files say. `Folder` is how the caller names a folder. */
export interface CaptureOptions<Folder = FileTree> {
  /** Which of several captures to open, by its path among the files. */
  folder?: string;
  /** Instance masks: a PNG a frame, paired by name or number; or a labelled mesh to render them from. */
  masks?: Folder;
  /** In the colour images' pixels, with pixel centres at whole numbers as in OpenCV. */
  intrinsics?: readonly [fx: number, fy: number, cx: number, cy: number];
  /** What a depth value is divided by: 1000 for millimetres. */
  depthUnitsPerMetre?: number;
  /** Whether depth is the distance from the camera, not that along its axis. */
  depthIsRayLength?: boolean;
  poses?: PoseConvention;
}

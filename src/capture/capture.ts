import type { RgbdImage } from "../frames/rgbd.ts";
import type { Mat4 } from "../geometry/transform.ts";

/** Posed RGB-D frames in the engine's convention, whatever format they came in. */
export interface Capture {
  name: string;
  /** The format's name, for people. */
  format: string;
  frames: CaptureFrame[];
  /** Whether the frames come with instance ids. */
  hasMasks: boolean;
  instanceNames: Record<number, string>;
  /** What the user should know: frames that were left out, values that were assumed. */
  notes: string[];
}

export interface CaptureFrame {
  name: string;
  worldFromCamera: Mat4;
  /** Decodes the frame, with colour and ids on the depth's grid, shrunk to at most `maxPixels`. */
  load(maxPixels: number): Promise<RgbdImage>;
}

/** The user's files cannot be used. The message names the file and the cause. */
export class CaptureError extends Error {
  override name = "CaptureError";
}

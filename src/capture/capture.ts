import type { RgbdImage } from "../frames/rgbd.ts";
import type { Intrinsics } from "../geometry/camera.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Mat4, Vec3 } from "../geometry/transform.ts";
import type { CaptureOptions, PoseConvention } from "./capture-options.ts";

/** Posed RGB-D frames in the engine's convention, whatever format they came in. */
export interface Capture {
  name: string;
  /** The format's name, for people. */
  format: string;
  frames: CaptureFrame[];
  /** Whether the frames come with instance ids. */
  hasMasks: boolean;
  /** Whether a person has checked the masks, so that no id is matched, split or dropped. */
  masksAreFinal?: boolean;
  instanceNames: Record<number, string>;
  /** Against gravity, where the format fixes it. */
  up?: Vec3;
  /** What the user should know: frames that were left out, values that were assumed. */
  notes: string[];
  /** Whether the frames are colour alone. They then load on the colour's grid, with every depth 0. */
  lacksDepth?: boolean;
  /** The model that made the depth, where no sensor did. */
  depthEstimatedBy?: string;
  /** How the files were understood. Absent when it was not read from files. */
  reading?: Reading;
  /** All of structure from motion's points, as world x, y, z. */
  sparsePoints?(): Promise<Float32Array>;
  /** The data set's true objects by id, in the poses' frame. For scoring only. */
  truth?(): Promise<Map<number, Mesh[]>>;
}

export interface Reading {
  poses: PoseConvention;
  /** Who decided `poses`. It is only "assumed" where writers of the layout differ. */
  posesFrom: Authority;
  /** What the first frame's depth values are divided by. */
  depthUnitsPerMetre: number;
  depthUnitsFrom: Authority;
  depthIsRayLength: boolean;
  /** Whether lengths are in metres for certain, which those of structure from motion are not. */
  metric: boolean;
  /** The same files under other options, which add to the user's. It reads nothing. */
  reread(options: Rereading): Capture;
}

export type Authority = "user" | "format" | "assumed";
export type Rereading = Pick<CaptureOptions, "poses" | "depthUnitsPerMetre" | "depthIsRayLength">;

export interface CaptureFrame {
  name: string;
  worldFromCamera: Mat4;
  /** Decodes the frame, with colour and ids on the depth's grid, shrunk to at most `maxPixels`. */
  load(maxPixels: number): Promise<LoadedImage>;
  /** Its colour alone, as RGBA at any size. */
  photo?(width: number, height: number): Promise<Uint8Array>;
  /** The frame as its files hold it. Absent when it was not read from files. */
  stored?(): Promise<StoredFrame>;
  /** Structure from motion's points as world x, y, z: those it saw, or all where the files do not say. */
  sparsePoints?(): Promise<Float32Array>;
  /** Depth that a network guessed, which is right up to a scale and a shift. */
  relativeDepth?(): Promise<Channel<Float32Array>>;
}

export interface LoadedImage extends RgbdImage {
  /** The width of the picture that the colour was shrunk from. */
  photoWidth?: number;
}

/** Each channel at its own size, and not undistorted. */
export interface StoredFrame {
  /** On the colour image's grid. */
  lens: Intrinsics;
  distortion?: Distortion;
  color: { bytes: Uint8Array; extension: string };
  /** Metres; 0 where unknown or unusable. */
  depth?: Channel<Float32Array>;
  /** From 0 to 255. */
  confidence?: Channel;
  ids?: Channel;
  /** 0 where the capture says to ignore the pixel. */
  keep?: Channel;
}

/** One value a pixel, row by row. */
export interface Channel<Values = Uint8Array | Uint16Array> {
  width: number;
  height: number;
  values: Values;
}

/** OPENCV's k1 to k4 are a series in the radius, and OPENCV_FISHEYE's in the angle. FULL_OPENCV's k4 to k6 divide. */
export interface Distortion extends Record<`k${1 | 2 | 3 | 4 | 5 | 6}` | "p1" | "p2", number> {
  model: "OPENCV" | "FULL_OPENCV" | "OPENCV_FISHEYE";
}

/** The user's files cannot be used. The message names the file and the cause. */
export class CaptureError extends Error {
  override name = "CaptureError";
}

/** The files are of no capture format at all. */
export class NoCaptureError extends CaptureError {}

/** The files give no intrinsics, and none are known for them. `CaptureOptions.intrinsics` opens them. */
export class MissingIntrinsicsError extends CaptureError {
  override name = "MissingIntrinsicsError";
}

/** The files hold several captures. `CaptureOptions.folder` opens one. */
export class SeveralCapturesError extends CaptureError {
  override name = "SeveralCapturesError";

  constructor(
    message: string,
    readonly folders: readonly string[],
  ) {
    super(message);
  }
}

/** Runs `read`, and blames a library's failure on the file. */
export async function blaming<T>(path: string, problem: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof CaptureError) throw cause;
    const detail = (cause instanceof Error ? cause.message : String(cause)).split("\n")[0];
    throw new CaptureError(`${path} ${problem} (${detail}).`, { cause });
  }
}

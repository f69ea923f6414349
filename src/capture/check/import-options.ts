import { z } from "zod";
import { POSE_CONVENTIONS } from "../capture-options.ts";

export const AXES: Record<string, number[] | undefined> = {
  "+X": [1, 0, 0],
  "-X": [-1, 0, 0],
  "+Y": [0, 1, 0],
  "-Y": [0, -1, 0],
  "+Z": [0, 0, 1],
  "-Z": [0, 0, -1],
};

const positive = z.number().positive();
const triple = z.array(z.number()).length(3);

/** All that the user may say about a capture, as it is saved with a result. The first six are `CaptureOptions`. */
export const importOptionsSchema = z
  .object({
    folder: z.string(),
    /** The name of their folder. */
    masks: z.string(),
    intrinsics: z.tuple([positive, positive, z.number(), z.number()]).readonly(),
    depthUnitsPerMetre: positive,
    depthIsRayLength: z.boolean(),
    poses: z.enum(POSE_CONVENTIONS),
    /** In the capture's frame, of any length. */
    up: triple.refine((up) => up.some(Boolean)),
    /** Only what lies in it is used. It is in the coordinates of the poses as written, or in a frame given from those. */
    crop: z
      .object({ min: triple, max: triple, boxFromCapture: z.array(z.number()).length(16).optional() })
      .refine(({ min, max }) => min.every((low, axis) => low < max[axis])),
    /** Metres from the camera, past which depth is not used. */
    range: positive,
    /** What estimates depth where there is none: a model's key, or the name of the user's file or folder. */
    depthModel: z.string(),
    /** What measures the first without this option is really the second, in metres. */
    knownLength: z.tuple([positive, positive]).readonly(),
  })
  .partial();

export type ImportOptions = z.infer<typeof importOptionsSchema>;

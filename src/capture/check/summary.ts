import { z } from "zod";
import type { Capture } from "../capture.ts";
import { POSE_CONVENTIONS } from "../capture-options.ts";
import { importOptionsSchema } from "./import-options.ts";

const size = z.array(z.number()).length(2);

/** What a capture turned out to be. */
export const summarySchema = z.object({
  /** The usable ones. */
  frames: z.number(),
  colorSize: size,
  depthSize: size.optional(),
  /** The model's name, where depth is not measured. */
  estimatedBy: z.string().optional(),
  /** How the files were read in the end. */
  poses: z.enum(POSE_CONVENTIONS).optional(),
  depthUnitsPerMetre: z.number().optional(),
  depthIsRayLength: z.boolean().optional(),
  /** What the positions in the files were multiplied by, to give metres. */
  poseScale: z.number(),
  /** The median, in metres. */
  typicalDepth: z.number().optional(),
  /** Of the points that two frames both see, the share whose depths agree. Absent where frames do not overlap. */
  agreement: z.number().optional(),
  /** In the capture's frame. Known once the room is. */
  up: z.array(z.number()).length(3).optional(),
  /** Frames by name. */
  badPoses: z.array(z.string()),
  blurred: z.array(z.string()),
  /** Why the result may be wrong, and what to set. */
  warnings: z.array(z.string()),
  options: importOptionsSchema,
});

export type Summary = z.infer<typeof summarySchema>;

export interface CheckedCapture extends Capture {
  summary: Summary;
}

export function isChecked(capture: Capture): capture is CheckedCapture {
  return "summary" in capture;
}

/** To three figures. */
export const rounded = (value: number): number => Number(value.toPrecision(3));
export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Names and values, for people. */
export function summaryFacts(summary: Summary, used = summary.frames): [name: string, value: string][] {
  const { frames, estimatedBy, depthUnitsPerMetre, poses, poseScale, typicalDepth, agreement, up } = summary;
  const facts: Record<string, string | undefined> = {
    "Frames used": used === frames ? `${used}` : `${used} of ${frames}`,
    Colour: summary.colorSize.join("x"),
    Depth: (summary.depthSize?.join("x") ?? "none") + (estimatedBy ? ", estimated" : ""),
    "Depth scale": depthUnitsPerMetre ? `${Number(depthUnitsPerMetre.toPrecision(5))} a metre` : undefined,
    "Typical depth": typicalDepth ? `${typicalDepth.toFixed(2)} m` : undefined,
    Poses: poses,
    "Pose scale": poseScale === 1 ? undefined : `x ${rounded(poseScale)}`,
    Up: up && directionLabel(up),
    Agreement: agreement === undefined ? undefined : percent(agreement),
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function directionLabel(unit: number[]): string {
  const along = Math.max(...unit.map(Math.abs));
  const axis = unit.findIndex((value) => Math.abs(value) === along);
  const degrees = Math.round((Math.acos(Math.min(along, 1)) * 180) / Math.PI);
  return `${unit[axis] > 0 ? "+" : "-"}${"XYZ"[axis]}${degrees ? `, tilted ${degrees}°` : ""}`;
}

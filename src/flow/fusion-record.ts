import { sum } from "d3-array";
import { z } from "zod";

const stepSchema = z.object({
  t: z.number(),
  /** Frames, as positions among the survey's views. */
  sources: z.array(z.union([z.int().nonnegative(), z.literal("all frames")])),
  /** How many times the flow model ran. */
  passes: z.int().nonnegative(),
  /** For each source, the share of its velocity's numbers that had the winning sign, and so were averaged (Eq. 9). */
  kept: z.array(z.number()),
});

/** How an object's views were fused: each stage's steps. */
export const fusionRecordSchema = z.array(z.array(stepSchema));

export type StepRecord = z.infer<typeof stepSchema>;
export type FusionRecord = z.infer<typeof fusionRecordSchema>;

export function passesIn(record: FusionRecord): number {
  return sum(record.flat(), ({ passes }) => passes);
}

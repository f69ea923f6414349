import { sum } from "d3-array";
import { z } from "zod";

/** A frame, as a position among the survey's views, or the evidence of all of them. */
export const sourceSchema = z.union([z.int().nonnegative(), z.literal("all frames")]);

export const stepSchema = z.object({
  t: z.number(),
  sources: z.array(sourceSchema),
  /** How many times the flow model ran. */
  passes: z.int().nonnegative(),
  /** For each source, its mean vote. Under sign consensus, that is the share of its numbers that were averaged (Eq. 9). */
  kept: z.array(z.number()),
});

/** How an object's views were fused: each stage's steps. */
export const fusionRecordSchema = z.array(z.array(stepSchema));

export type StepRecord = z.infer<typeof stepSchema>;
export type FusionRecord = z.infer<typeof fusionRecordSchema>;

export function passesIn(record: FusionRecord): number {
  return sum(record.flat(), ({ passes }) => passes);
}

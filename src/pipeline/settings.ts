import { z } from "zod";
import { FUSION_RULES, type FusionRule } from "../flow/fusion-rules.ts";

export const settingsSchema = z.object({
  preset: z.enum(["best", "paper"]),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1),
  /** M in Eq. 3. */
  helpers: z.int().min(0).max(9),
  fusion: z.enum(Object.keys(FUSION_RULES) as FusionRule[]),
  steps: z.int().min(1).max(200),
  /** T_mid in Eq. 5. */
  fusedSteps: z.int().min(0).max(200),
  /** Whether the evidence of all frames together takes the anchor's place. */
  mergedAnchor: z.boolean(),
  noiseScale: z.number().min(0).max(1),
  layoutIterations: z.int().min(0).max(2000),
  /** Whether measured depth replaces the generated surface wherever a frame saw the object. */
  measuredSurface: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Preset = Settings["preset"];

const paper: Settings = {
  preset: "paper",
  seed: 0,
  helpers: 3,
  fusion: "consensus",
  steps: 25,
  fusedSteps: 15,
  mergedAnchor: false,
  noiseScale: 1,
  layoutIterations: 200,
  measuredSurface: false,
};

export const PRESETS: Record<Preset, Settings> = {
  best: {
    ...paper,
    preset: "best",
    mergedAnchor: true,
    noiseScale: 0.3,
    layoutIterations: 30,
    measuredSurface: true,
  },
  paper,
};

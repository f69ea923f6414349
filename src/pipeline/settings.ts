import { z } from "zod";
import { FUSION_RULES, type FusionRule } from "../flow/fusion-rules.ts";
import { LAYOUT_PRESETS, layoutSettingsSchema } from "../layout/layout-settings.ts";
import { SELECTORS, type Selection } from "../selection/selectors.ts";

export const settingsSchema = z.object({
  preset: z.enum(["best", "paper"]),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1),
  /** Whether to take harmful drift out of the capture's poses. */
  refinePoses: z.boolean(),
  selection: z.enum(Object.keys(SELECTORS) as Selection[]),
  /** M in Eq. 3. */
  helpers: z.int().min(0).max(9),
  fusion: z.enum(Object.keys(FUSION_RULES) as FusionRule[]),
  /** The id of the converted pack that generates, or empty for the built-in one. `withPack` sets it. */
  pack: z.string(),
  /** Whether stage 1 takes SAM 3D's distilled steps, as a preview. */
  distilled: z.boolean(),
  steps: z.int().min(1).max(200),
  /** The step at which helpers join. */
  firstFusedStep: z.int().min(0).max(200),
  /** T_mid in Eq. 5. */
  fusedSteps: z.int().min(0).max(200),
  /** Whether the evidence of all frames together takes the anchor's place. */
  mergedAnchor: z.boolean(),
  /** Whether that evidence includes the object's mirror images, and equal objects. */
  likenesses: z.boolean(),
  noiseScale: z.number().min(0).max(1),
  ...layoutSettingsSchema.shape,
  /** Whether measured depth and colour replace the generated surface wherever a frame saw the object. */
  measuredSurface: z.boolean(),
  /** Whether to make the room's shell. It needs `measuredSurface`. */
  shell: z.boolean(),
  /** The most triangles that an object may have. */
  triangles: z.int().min(100).max(500_000),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Preset = Settings["preset"];

const paper: Settings = {
  preset: "paper",
  seed: 0,
  refinePoses: false,
  selection: "coverage",
  helpers: 3,
  fusion: "consensus",
  pack: "",
  distilled: false,
  steps: 25,
  firstFusedStep: 0,
  fusedSteps: 15,
  mergedAnchor: false,
  likenesses: false,
  noiseScale: 1,
  ...LAYOUT_PRESETS.paper,
  measuredSurface: false,
  shell: false,
  triangles: 20_000,
};

export const PRESETS: Record<Preset, Settings> = {
  best: {
    ...paper,
    preset: "best",
    refinePoses: true,
    steps: 10,
    // A helper knows less than all frames together, so it joins only once the shape is settled.
    firstFusedStep: 6,
    fusedSteps: 8,
    mergedAnchor: true,
    likenesses: true,
    noiseScale: 0.3,
    ...LAYOUT_PRESETS.best,
    measuredSurface: true,
    shell: true,
  },
  paper,
};

import { z } from "zod";
import { LAYOUT_PRESETS, layoutSettingsSchema } from "../layout/layout-settings.ts";

const preset = z.enum(["best", "paper"]);
const seed = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);
/** A position in `Survey.views`. */
const frame = z.int().nonnegative();

/** Where one object departs from the scene's settings. */
export const objectSettingsSchema = z
  .strictObject({
    /** Its selection, sampling and surface follow this preset. The layout is the scene's. */
    preset,
    seed,
    anchor: frame,
    /** Helpers that are chosen before any other. */
    pinned: z.array(frame),
    banned: z.array(frame),
  })
  .partial();

export const settingsSchema = z.object({
  preset,
  seed,
  /** How many pixels of frames are loaded, in units of 2^20. Fewer frames take less of the GPU's memory. */
  megapixels: z.int().min(1).max(32),
  /** Whether to take harmful drift out of the capture's poses. */
  refinePoses: z.boolean(),
  /** The name of a view selector. */
  selection: z.string(),
  /** M in Eq. 3. */
  helpers: z.int().min(0).max(9),
  fusion: z.string(),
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
  /** By the object's id. */
  objects: z.record(z.string().regex(/^[1-9]\d*$/), objectSettingsSchema),
});

export type Settings = z.infer<typeof settingsSchema>;
export type ObjectSettings = z.infer<typeof objectSettingsSchema>;
export type Preset = Settings["preset"];

const paper: Settings = {
  preset: "paper",
  seed: 0,
  megapixels: 32,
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
  objects: {},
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

/** All the settings that a generated shape depends on, beside its pack and its views. */
export function samplingOf(settings: Settings): Partial<Settings> {
  const { seed, fusion, distilled, steps, firstFusedStep, fusedSteps, mergedAnchor, likenesses, noiseScale } =
    settings;
  return { seed, fusion, distilled, steps, firstFusedStep, fusedSteps, mergedAnchor, likenesses, noiseScale };
}

/** Parsing puts the keys in one order. */
export const sameSettings = (a: Settings, b: Settings): boolean =>
  JSON.stringify(settingsSchema.parse(a)) === JSON.stringify(settingsSchema.parse(b));

/** The settings that a survey depends on. */
export const surveyKey = ({ megapixels, refinePoses, measuredSurface }: Settings): string =>
  `${megapixels} ${refinePoses} ${measuredSurface}`;

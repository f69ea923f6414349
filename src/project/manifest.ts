import { z } from "zod";
import { summarySchema } from "../capture/check/summary.ts";
import { fusionRecordSchema } from "../flow/fusion-record.ts";
import { STAGES } from "../pipeline/scene.ts";
import { PRESETS, settingsSchema } from "../pipeline/settings.ts";

export const PROJECT_FORMAT = "roomwright-project";
export const PROJECT_VERSION = 1;

/** The part of the manifest that every version has. */
export const headerSchema = z.object({ format: z.literal(PROJECT_FORMAT), version: z.int().positive() });

const numbers = (count: number): z.ZodArray<z.ZodNumber> => z.array(z.number()).length(count);
const index = z.int().nonnegative();
const positive = z.number().positive();
const plane = z.object({ normal: numbers(3), offset: z.number() });

const camera = z.object({
  width: positive,
  height: positive,
  fx: positive,
  fy: positive,
  cx: z.number(),
  cy: z.number(),
  worldFromCamera: numbers(16),
});

/** A setting that is newer than the file takes its preset's value. */
const settings = z
  .looseObject({ preset: settingsSchema.shape.preset })
  .transform((stored) => ({ ...PRESETS[stored.preset], ...stored }))
  .pipe(settingsSchema);

/** A scene without its typed arrays, which are entries of their own. */
export const manifestSchema = headerSchema.extend({
  survey: z.object({
    name: z.string(),
    format: z.string(),
    sceneFromCapture: numbers(16),
    views: z.array(z.object({ index, name: z.string(), camera })),
    room: z.object({ floor: plane.optional(), walls: z.array(plane) }),
    notes: z.array(z.string()),
    summary: summarySchema.optional(),
  }),
  objects: z.array(
    z.object({
      id: index,
      name: z.string(),
      anchor: index,
      helpers: z.array(index),
      fusion: fusionRecordSchema.optional(),
      textured: z.boolean(),
      sceneFromObject: z.object({ rotation: numbers(4), scale: positive, translation: numbers(3) }),
    }),
  ),
  shell: z.object({ textured: z.boolean() }).optional(),
  leftOut: z.array(z.object({ id: index, name: z.string(), reason: z.string() })),
  settings,
  adapter: z.string(),
  seconds: z.record(z.enum(STAGES), z.number()),
});

export type Manifest = z.output<typeof manifestSchema>;

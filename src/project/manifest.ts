import { z } from "zod";
import { summarySchema } from "../capture/check/summary.ts";
import { fusionRecordSchema } from "../flow/fusion-record.ts";
import { fusionTraceSchema } from "../flow/fusion-trace.ts";
import { layoutHistorySchema } from "../layout/history.ts";
import { physicsSchema } from "../physics/physics.ts";
import { STAGES } from "../pipeline/scene.ts";
import { PRESETS, settingsSchema } from "../pipeline/settings.ts";
import { thumbnailSchema } from "../pipeline/thumbnails.ts";
import { coverageSchema } from "../selection/coverage.ts";
import { type Project, ProjectError } from "./project.ts";

export const PROJECT_FORMAT = "roomwright-project";
export const PROJECT_VERSION = 1;

/** The part of the manifest that every version has. */
export const headerSchema = z.object({ format: z.literal(PROJECT_FORMAT), version: z.int().positive() });

const numbers = (count: number): z.ZodArray<z.ZodNumber> => z.array(z.number()).length(count);
const index = z.int().nonnegative();
const positive = z.number().positive();
const [bytes, words, floats] = [
  z.instanceof(Uint8Array),
  z.instanceof(Uint32Array),
  z.instanceof(Float32Array),
];
const names = z.record(z.string(), z.string());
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

const vertices = z
  .object({ positions: floats, colors: bytes })
  .refine(({ positions, colors }) => positions.length === colors.length, "its arrays differ in length")
  .refine(({ positions }) => positions.every(Number.isFinite), "a position is not a number");

const texture = z
  .object({ uvs: floats, width: index, height: index, texels: bytes })
  .refine(({ width, height, texels }) => texels.length === width * height * 4, "it does not fit its size");

const mesh = vertices
  .safeExtend({ indices: words, texture: texture.optional() })
  .refine(
    ({ positions, indices }) => indices.length % 3 === 0 && indices.every((i) => i * 3 < positions.length),
    "its triangles do not fit its vertices",
  )
  .refine(
    ({ positions, texture }) => !texture || texture.uvs.length * 3 === positions.length * 2,
    "its texture does not fit its vertices",
  );

const objectMesh = mesh
  .safeExtend({ measured: bytes })
  .refine(
    ({ positions, measured }) => measured.length * 3 === positions.length,
    "its arrays differ in length",
  );

const survey = z.object({
  name: z.string(),
  format: z.string(),
  sceneFromCapture: numbers(16),
  views: z.array(z.object({ index, name: z.string(), camera, thumbnail: thumbnailSchema.optional() })),
  points: vertices
    .safeExtend({ ids: z.instanceof(Uint16Array) })
    .refine(({ positions, ids }) => ids.length * 3 === positions.length, "its arrays differ in length"),
  room: z.object({ floor: plane.optional(), walls: z.array(plane) }),
  notes: z.array(z.string()),
  summary: summarySchema.optional(),
});

const object = z.object({
  id: index,
  name: z.string(),
  anchor: index,
  helpers: z.array(index),
  mesh: objectMesh,
  sceneFromObject: z.object({ rotation: numbers(4), scale: positive, translation: numbers(3) }),
  fusion: fusionRecordSchema.optional(),
  trace: fusionTraceSchema.optional(),
  physics: physicsSchema.optional(),
  coverage: coverageSchema.optional(),
  refit: layoutHistorySchema.optional(),
  madeFrom: z.string().optional(),
  moved: z.boolean().optional(),
  bakedScale: positive.optional(),
  hidden: z.boolean().optional(),
  locked: z.boolean().optional(),
  gaussians: z.object({ packed: floats, objectFromOwn: numbers(16) }).optional(),
});

const model = z.object({
  name: z.string(),
  ids: z.array(index),
  candidates: z.array(index),
  isNamed: z.boolean(),
  mesh,
  origin: numbers(3),
  captureFromFile: numbers(16),
  original: z.union([
    z.object({ glb: bytes, nodes: z.array(index) }),
    z.object({ splats: z.map(z.string(), z.union([floats, z.instanceof(Float64Array)])) }),
  ]),
  notes: z.array(z.string()),
});

const corrections = z.object({
  names,
  masks: z.map(z.string(), z.object({ width: index, height: index, runs: words })),
});

const settings = settingsSchema.partial().required({ preset: true });

const run = z
  .object({
    survey,
    objects: z.array(object),
    deleted: z.array(object).optional(),
    layout: layoutHistorySchema.optional(),
    rulers: z.array(z.tuple([numbers(3), numbers(3)])).optional(),
    unfinished: z.boolean().optional(),
    shell: objectMesh.optional(),
    leftOut: z.array(z.object({ id: index, name: z.string(), reason: z.string() })),
    settings,
    adapter: z.string(),
    seconds: z.record(z.enum(STAGES), z.number()),
    corrections: corrections.optional(),
    models: z.array(model).optional(),
    stretches: z.record(z.string(), z.object({ axes: numbers(4), factors: numbers(3) })).optional(),
  })
  .refine(
    ({ objects }) => new Set(objects.map(({ id }) => id)).size === objects.length,
    "two objects share an id",
  )
  .refine(
    ({ objects, survey }) =>
      objects.every(({ anchor, helpers }) => Math.max(anchor, ...helpers) < survey.views.length),
    "an object names a missing view",
  );

const projectSchema = z
  .object({
    runs: z.array(run),
    shown: index,
    corrections: corrections.optional(),
    given: z.object({ models: z.array(model), instanceNames: names }).optional(),
  })
  .refine(({ runs, shown }) => shown < Math.max(1, runs.length), "the run on view is missing");

export function requireKnownVersion(version: number): void {
  if (version <= PROJECT_VERSION) return;
  throw new ProjectError(
    `A newer Roomwright saved this project (version ${version}; this one reads up to ${PROJECT_VERSION}). Update Roomwright to open it.`,
  );
}

/** Throws where `data` is no project. It returns `data`'s own records, since zod's copies would share nothing. */
export function checkedProject(data: unknown): Project {
  const issue = projectSchema.safeParse(data).error?.issues[0];
  if (issue) {
    const where = issue.path.join(".") || "the project";
    throw new Error(
      issue.code === "custom" && !issue.message.startsWith("Invalid")
        ? `in ${where}, ${issue.message}`
        : `${where} is not valid`,
    );
  }
  const project = data as Project;
  // A setting that is newer than the project takes its preset's value.
  for (const run of project.runs) run.settings = { ...PRESETS[run.settings.preset], ...run.settings };
  return project;
}

import { z } from "zod";
import { sourceSchema, stepSchema } from "./fusion-record.ts";

const matrix = z.array(z.number()).length(16);
const triple = z.array(z.number()).length(3);
const count = z.int().nonnegative();
const positive = z.number().positive();
const bytes: z.ZodType<Uint8Array> = z.instanceof(Uint8Array);

/** What a view shows at a cell. All but `surface` (Eq. 7) are of the cell's centre. Of several frames, the latest here counts. */
export const SIGHTS = ["outside", "no depth", "behind another", "behind itself", "empty", "surface"] as const;
export type Sight = (typeof SIGHTS)[number];

/** A tally's vote where the view was kept whole. It is a multiple of the 8 channels of stage 1, whose votes are thus exact. */
export const FULL_VOTE = 16;
/** A tally's distances are stored as this times their square root, which keeps small ones apart. */
export const DISTANCE_SCALE = 20;

/** A simplified mesh in the scene, in meshoptimizer's encodings. `inspection/fusion/packed-shape.ts` reads it. */
const shapeSchema = z.object({
  origin: triple,
  /** The metres in a step of its coordinates. */
  unit: z.number(),
  vertexCount: count.max(2 ** 20),
  indexCount: count.max(2 ** 22),
  vertices: bytes,
  indices: bytes,
});

/** A fused step in each cell, as a byte. Velocities count times 1 - t, which is how far they would take the latent. */
const tallySchema = z.object({
  /** A plane: the standard deviation of the views' velocities. */
  disagreement: bytes,
  /** A plane for each of the trace's sources: its root mean square distance from the fused velocity. */
  dissent: bytes,
  /** The same planes: how much of its velocity was rejected, up to `FULL_VOTE`. */
  rejected: bytes,
});

/** Where the latent's cells lay. Only a pack that predicts a pose moves them during a stage. */
const placingSchema = z.object({
  sceneFromCells: matrix,
  /** A plane for each source, of places in `SIGHTS`. */
  sights: bytes,
  /** For each source's picture: 1 more than the cell that each pixel's point fell in, or 0. */
  pixelCells: z.array(z.instanceof(Uint16Array)),
});

const stageSchema = z.object({
  /** 1 for each cell that has a row of the latent. */
  live: bytes,
  placings: z.array(placingSchema),
  steps: z
    .array(
      stepSchema.extend({
        /** A place in `placings`. */
        placing: count,
        /** Where the step was heading: x + (1 - t)v, decoded. After the last step, that is the stage's result. */
        shape: shapeSchema,
        /** Where it fused several views. */
        tally: tallySchema.optional(),
      }),
    )
    .min(1),
  /** The mean of the steps' tallies. */
  tally: tallySchema.optional(),
});

const viewSchema = z.object({
  source: sourceSchema,
  /** The square of its frame that holds the object, in sRGB. All frames together have the anchor's. */
  picture: z.object({
    frame: count,
    camera: z.object({
      width: count,
      height: count,
      fx: positive,
      fy: positive,
      cx: z.number(),
      cy: z.number(),
      worldFromCamera: matrix,
    }),
    /** Alpha is 255 on the object, and less around it. */
    pixels: bytes,
  }),
  /** What it generates by itself from the same seed. */
  alone: shapeSchema.optional(),
});

const unchecked = z.object({
  /** The rule's label, since a trace is shown where its rule is not loaded too. */
  rule: z.string(),
  /** The object's pose when it was generated, before any layout. All else here is in the scene as it was then. */
  sceneFromObject: matrix,
  /** Cells along each axis. In a plane of cells, x varies fastest. */
  cells: z.array(z.int().min(1).max(32)).length(3),
  /** The anchor, then the helpers. */
  views: z.array(viewSchema).min(1),
  stages: z.array(stageSchema).length(2),
});

/** How an object was sampled, in enough detail to be inspected with no GPU and no frames. */
export const fusionTraceSchema = unchecked.refine(fitsTogether, "its arrays do not fit its cells and views");

export type FusionTrace = z.infer<typeof unchecked>;
export type TracedView = z.infer<typeof viewSchema>;
export type TracedStage = z.infer<typeof stageSchema>;
export type TracedStep = TracedStage["steps"][number];
export type Placing = z.infer<typeof placingSchema>;
export type Tally = z.infer<typeof tallySchema>;
export type PackedShape = z.infer<typeof shapeSchema>;

function fitsTogether({ cells: [x, y, z], views, stages }: FusionTrace): boolean {
  const [plane, planes] = [x * y * z, x * y * z * views.length];
  const areas = views.map(({ picture: { camera } }) => camera.width * camera.height);
  const tallyFits = ({ tally }: { tally?: Tally }): boolean =>
    !tally ||
    (tally.disagreement.length === plane &&
      tally.dissent.length === planes &&
      tally.rejected.length === planes);
  const placingFits = ({ sights, pixelCells }: Placing): boolean =>
    sights.length === planes &&
    sights.every((sight) => sight < SIGHTS.length) &&
    areas.every((area, view) => pixelCells[view]?.length === area);
  return (
    views.every(({ picture }, view) => areas[view] > 0 && picture.pixels.length === areas[view] * 4) &&
    stages.every(
      (stage) =>
        stage.live.length === plane &&
        [stage, ...stage.steps].every(tallyFits) &&
        stage.placings.every(placingFits) &&
        stage.steps.every(({ placing }) => placing < stage.placings.length),
    )
  );
}

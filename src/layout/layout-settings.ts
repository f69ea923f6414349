import { z } from "zod";

/** The default, the paper's own (its GS), and the two that it compares that with. */
export const LAYOUT_METHODS = ["gauss-newton", "adam", "bp", "icp"] as const;
export type LayoutMethod = (typeof LAYOUT_METHODS)[number];

export const MAX_LOSS_WEIGHT = 1e6;

export const layoutSettingsSchema = z.object({
  layoutMethod: z.enum(LAYOUT_METHODS),
  /** Adam takes so many, and the others stop sooner. With 0, objects stay as they came. */
  layoutIterations: z.int().min(0).max(2000),
  /** Whether Gauss-Newton may scale a user's mesh along each of its axes on its own. */
  stretch: z.boolean(),
  /** By the name of a loss term, in place of its default. An extension's term acts only if it has one here. */
  lossWeights: z
    .record(z.string(), z.number().min(0).max(MAX_LOSS_WEIGHT))
    .overwrite((weights) => Object.fromEntries(Object.entries(weights).sort(([a], [b]) => (a < b ? -1 : 1))))
    .default({}),
});

export type LayoutSettings = z.infer<typeof layoutSettingsSchema>;

export const LAYOUT_PRESETS: Record<"best" | "paper", LayoutSettings> = {
  best: { layoutMethod: "gauss-newton", layoutIterations: 200, stretch: false, lossWeights: {} },
  paper: { layoutMethod: "adam", layoutIterations: 200, stretch: false, lossWeights: {} },
};

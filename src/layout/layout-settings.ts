import { z } from "zod";

/** The default, the paper's own (its GS), and the two that it compares that with. */
export const LAYOUT_METHODS = ["gauss-newton", "adam", "bp", "icp"] as const;

export const layoutSettingsSchema = z.object({
  layoutMethod: z.enum(LAYOUT_METHODS),
  /** Adam takes so many, and the others stop sooner. With 0, objects stay as they came. */
  layoutIterations: z.int().min(0).max(2000),
  /** Whether Gauss-Newton may scale a user's mesh along each of its axes on its own. */
  stretch: z.boolean(),
});

export type LayoutSettings = z.infer<typeof layoutSettingsSchema>;

export const LAYOUT_PRESETS: Record<"best" | "paper", LayoutSettings> = {
  best: { layoutMethod: "gauss-newton", layoutIterations: 200, stretch: false },
  paper: { layoutMethod: "adam", layoutIterations: 200, stretch: false },
};

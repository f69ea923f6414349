import { z } from "zod";

export const layoutSettingsSchema = z.object({
  layoutIterations: z.int().min(0).max(2000),
});

export type LayoutSettings = z.infer<typeof layoutSettingsSchema>;

export const LAYOUT_PRESETS: Record<"best" | "paper", LayoutSettings> = {
  best: { layoutIterations: 30 },
  paper: { layoutIterations: 200 },
};

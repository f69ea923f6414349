import { z } from "zod";

/** What a user has chosen for an object in a simulator. The rest is estimated from its shape. */
export const physicsSchema = z.object({
  /** In kilograms. */
  mass: z.number().min(0.001).max(100_000).optional(),
  /** The coefficient of sliding friction. */
  friction: z.number().min(0).max(10).optional(),
  fixed: z.boolean().optional(),
});

export type Physics = z.infer<typeof physicsSchema>;

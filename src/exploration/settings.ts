import { z } from "zod";
import { STRATEGIES, type StrategyName } from "../planning/strategies.ts";

export const exploreSettingsSchema = z.object({
  /** The most frames to take. The agent stops sooner if it finds nothing more to do. */
  frames: z.int().min(1).max(20_000),
  width: z.int().min(32).max(1920),
  height: z.int().min(18).max(1440),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1),
  strategy: z.enum(Object.keys(STRATEGIES) as StrategyName[]),
  /** Steps of the optimiser toward earlier keyframes, for each frame. */
  replays: z.int().min(0).max(100),
  /** The depth's standard deviation at one metre, in metres. It grows with the square of the distance. */
  depthNoise: z.number().min(0).max(0.01),
  /** The camera's height over the floor, for an agent that drives. Without it, the agent flies. */
  driveHeight: z.number().min(0.35).max(3).optional(),
  /** In the world's own frame. */
  start: z.array(z.number()).length(3).optional(),
  /** For a world that gives too little sign of it. The nearest axis is taken. */
  up: z.array(z.number()).length(3).optional(),
});

export type ExploreSettings = z.infer<typeof exploreSettingsSchema>;

export const DEFAULT_EXPLORE_SETTINGS: ExploreSettings = {
  frames: 1000,
  width: 320,
  height: 180,
  seed: 0,
  strategy: "best",
  replays: 1,
  depthNoise: 0,
};

/** About that of a structured-light camera. */
export const TYPICAL_DEPTH_NOISE = 0.0012;

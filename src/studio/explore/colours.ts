import { interpolateRdYlBu, interpolateViridis } from "d3-scale-chromatic";
import { PALETTE } from "../palette.ts";

/** What the viewport and its legends share. */
export const EXPLORE_COLOURS = {
  agent: PALETTE.anchor,
  trail: PALETTE.helper,
  tree: "#c9ced8",
  gap: "#ff3fb4",
  scan: "#35d07f",
} as const;

/** From 0 to 1. Each leaves out its scale's darkest end, which a dark page would swallow. */
export const gainRamp = (share: number): string => interpolateViridis(0.15 + 0.85 * share);
export const deficitRamp = (share: number): string => interpolateRdYlBu(0.88 - 0.8 * share);

/** A deficit is a product of four shares, so it is shown by its logarithm. */
export const DEFICIT_RANGE = [0.001, 0.1];

export function deficitColour(deficit: number): string {
  const [low, high] = DEFICIT_RANGE;
  return deficitRamp(Math.min(1, Math.log(Math.max(deficit, low) / low) / Math.log(high / low)));
}

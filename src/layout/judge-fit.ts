import type { Terms } from "./terms.ts";

/** In radii and radians a step. */
const MAX_RATE = 0.08;
const RATE_PER_MISFIT = 0.3;
/** The share of the misfit that a new pose must remove. Less than this may be the proxy's own error. */
const MIN_GAIN = 0.1;

/** Colour is left out: under other light, even a perfect pose has much of it. */
function misfit({ mask, depth, boundary }: Terms): number {
  return mask + depth + boundary;
}

/** An object that already fits takes small steps, and so is not shaken loose. */
export function firstRate(start: Terms): number {
  return Math.min(MAX_RATE, RATE_PER_MISFIT * misfit(start));
}

export function isBetter(end: Terms, start: Terms): boolean {
  return misfit(end) < (1 - MIN_GAIN) * misfit(start);
}

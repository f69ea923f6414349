import { PAPER_WEIGHTS, type Terms } from "./terms.ts";

// These take unweighted terms, so that a run with other weights is judged alike.

export interface Assessment extends Terms {
  /** The weighted loss of the terms that extensions add. */
  added: number;
}

/** In radii and radians a step. */
const MAX_RATE = 0.11;
const RATE_PER_MISFIT = 0.4;
/** The share of the misfit that a new pose must remove. Less than this may be the proxy's own error. */
const MIN_GAIN = 0.2;
/** An object that has left the view altogether scores 1, which may be less than it started with. */
const MAX_MASK_LOSS = 0.75;

/** Colour is left out: under other light, even a perfect pose has much of it. */
function misfit({ mask, depth, boundary, added }: Assessment): number {
  return PAPER_WEIGHTS.mask * mask + PAPER_WEIGHTS.depth * depth + PAPER_WEIGHTS.boundary * boundary + added;
}

/** An object that already fits takes small steps, and so is not shaken loose. One that is held has no misfit, and takes none. */
export function firstRate(start: Assessment): number {
  return Math.min(MAX_RATE, RATE_PER_MISFIT * misfit(start));
}

/** A better outline never pays for worse depth, or a wrong hidden side would drag the seen one off. An added term may. */
export function isBetter(fit: Assessment, than: Assessment): boolean {
  const keepsDepth = PAPER_WEIGHTS.depth * (fit.depth - than.depth) <= Math.max(0, than.added - fit.added);
  return misfit(fit) < (1 - MIN_GAIN) * misfit(than) && keepsDepth && fit.mask < MAX_MASK_LOSS;
}

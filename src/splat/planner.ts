import { STRETCH_PAIRS } from "./kernels.ts";
import type { BatchSize } from "./view-batch.ts";
import { HEADROOM } from "./workspace.ts";

/** How a rendering is cut into dispatches. It changes the time and memory taken, and never the result. */
export interface Plan {
  rounds: number;
  /** The most that a round takes. */
  roundSplats: number;
  roundPairs: number;
  /** The dispatches that blend a round. */
  stretches: number;
}

/** As in `shaders/splat/splat.wgsl`. */
export interface Shortfall {
  undrawnSplats: number;
  roundPairs: number;
  tilePairs: number;
}

/** Each round keeps its pairs for the backward pass, so this bounds the memory. */
const MAX_ROUNDS = 32;
/** Tiles close only between rounds, so shorter rounds skip more of what is hidden, and cost more dispatches. */
const MAX_ROUND_SPLATS = 2 ** 18;
/** The first guess. */
const PAIRS_PER_SPLAT = 8;

/** Only the GPU knows how much work a rendering is. This guesses, and learns from the guesses that fell short. */
export class Planner {
  #roundPairs = 0;
  #extraRounds = 0;
  #stretches = 1;

  constructor(private readonly maxRoundPairs: number) {}

  plan({ splatCount, tileCount }: BatchSize): Plan {
    const fewestRounds = Math.max(1, Math.ceil(splatCount / MAX_ROUND_SPLATS));
    const roundSplats = Math.ceil(splatCount / fewestRounds);
    const pairs = Math.min(this.maxRoundPairs, Math.max(this.#roundPairs, roundSplats * PAIRS_PER_SPLAT));
    const rounds = Math.min(MAX_ROUNDS, fewestRounds + this.#extraRounds);
    // Any one splat must fit.
    return { rounds, roundSplats, roundPairs: Math.max(pairs, tileCount), stretches: this.#stretches };
  }

  /** Makes later plans larger. */
  learn({ undrawnSplats, roundPairs, tilePairs }: Shortfall): void {
    this.#stretches = Math.max(this.#stretches, Math.ceil((tilePairs * HEADROOM) / STRETCH_PAIRS));
    if (undrawnSplats === 0) return;
    this.#roundPairs = Math.max(this.#roundPairs, Math.ceil(roundPairs * HEADROOM));
    if (roundPairs <= this.maxRoundPairs) return;
    if (this.#extraRounds >= MAX_ROUNDS - 1) {
      this.#extraRounds = 0;
      throw new RangeError(
        `One rendering takes about ${MAX_ROUNDS * this.maxRoundPairs} unhidden overlaps of a Gaussian with a tile; this one has more.`,
      );
    }
    this.#extraRounds = 2 * this.#extraRounds + 1;
  }
}

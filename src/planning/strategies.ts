/** The paper's three phases. Without polarity reversal the first two are only a coarse and a fine search. */
export const PHASES = ["structure", "objects", "refinement"] as const;
export type Phase = (typeof PHASES)[number];

/** How views are proposed and scored in one phase. */
export interface Search {
  /** Between sites. Without it they are drawn from all of the free space, and from near the frontier. */
  spacing?: number;
  directions: number;
  /** Alpha in Eq. 13, for structural and for object planes. */
  planeWeights: [number, number];
  /** Omega in Eq. 14. */
  structuralWeight: number;
  /** The cap on rho in Eq. 14. */
  maxDiscount: number;
  /** Whether finished structural planes count twice toward the discount: the polarity reversal. */
  suppresses: boolean;
  /** A candidate with less gain leaves the pool, and an empty pool ends the phase. */
  minGain: number;
}

export interface Strategy {
  label: string;
  searches: [Search, Search];
  /** Whether a plane's deficit includes its three anomalies (Eq. 10). */
  anomalies: boolean;
  /** Omega_d in Eq. 13. */
  gapWeight: number;
  /** The PSNR that nine keyframes in ten must reach, if there is a third phase. */
  refinesTo?: number;
  /**
   * Whether gain counts the unseen and blurred area in view, per frame of travel, beside the empty pixels.
   * A hole with a mapped surface behind it has no empty pixel.
   */
  byArea: boolean;
}

const coarse: Search = {
  spacing: 1,
  directions: 5,
  planeWeights: [1, 1],
  structuralWeight: 0,
  maxDiscount: 0,
  suppresses: false,
  minGain: 0.005,
};
const fine: Search = { ...coarse, spacing: 0.5, directions: 15 };
const withGraph = { structuralWeight: 0.02, maxDiscount: 0.3 };
const reversed: Partial<Search>[] = [
  { ...withGraph, planeWeights: [1, 0.3] },
  { ...withGraph, planeWeights: [0.2, 1], maxDiscount: 0.7, suppresses: true },
];

const A: Strategy = {
  label: "Pixel counts only",
  searches: [coarse, fine],
  anomalies: false,
  gapWeight: 0,
  byArea: false,
};
const B: Strategy = {
  ...A,
  label: "Add the graph's gain",
  searches: [
    { ...coarse, ...withGraph },
    { ...fine, ...withGraph },
  ],
};
const C: Strategy = { ...B, label: "Add anomalies", anomalies: true };
const D: Strategy = { ...C, label: "Add gap targets", gapWeight: 0.25 };
const E: Strategy = {
  ...D,
  label: "The paper's full method",
  searches: [
    { ...coarse, ...reversed[0] },
    { ...fine, ...reversed[1] },
  ],
  refinesTo: 34,
};
const anywhere = { ...fine, spacing: undefined, directions: 40 };
const best: Strategy = {
  ...E,
  label: "Add gain by unseen area",
  searches: [
    { ...anywhere, ...reversed[0], maxDiscount: 0.1, minGain: 1.5 },
    { ...anywhere, ...reversed[1], maxDiscount: 0.25, minGain: 0.02 },
  ],
  refinesTo: 45,
  byArea: true,
};

/** The paper's cumulative ablation, A to E, and our own last step. */
export const STRATEGIES = { A, B, C, D, E, best };
export type StrategyName = keyof typeof STRATEGIES;

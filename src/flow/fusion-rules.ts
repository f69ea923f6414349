/** Where the anchor's sign decides (Eq. 8) and not the vote (Eq. 10). `mean` ignores signs (Eq. 4). */
export const COMBINATIONS = ["mean", "anchor nowhere", "anchor where observed", "anchor everywhere"] as const;
export type Combination = (typeof COMBINATIONS)[number];

export interface RuleDefinition {
  /** Which views a step evaluates. `early` is all of them until T_mid, then the anchor (Eq. 5). */
  views: "anchor" | "one at random" | "all" | "early";
  combination: Combination;
}

/** How the views' velocities become one, by the name that settings and the command use. */
export const FUSION_RULES = {
  consensus: "Sign consensus",
  "anchor-only": "Anchor only",
  stochastic: "Stochastic",
  multidiffusion: "MultiDiffusion",
  "vote-everywhere": "Vote everywhere (A)",
  "anchor-everywhere": "Anchor everywhere (B)",
} as const;

export type FusionRule = keyof typeof FUSION_RULES;

export const RULE_DEFINITIONS: Record<FusionRule, RuleDefinition> = {
  consensus: { views: "early", combination: "anchor where observed" },
  "anchor-only": { views: "anchor", combination: "mean" },
  stochastic: { views: "one at random", combination: "mean" },
  multidiffusion: { views: "all", combination: "mean" },
  "vote-everywhere": { views: "early", combination: "anchor nowhere" },
  "anchor-everywhere": { views: "early", combination: "anchor everywhere" },
};

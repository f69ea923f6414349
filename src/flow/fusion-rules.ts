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

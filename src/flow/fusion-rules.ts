import { range } from "d3-array";
import signConsensusWgsl from "#shaders/flow/sign-consensus.wgsl?raw";
import { type Named, Registry } from "../extensions/registry.ts";
import type { Random } from "../geometry/random.ts";

/** The step that a rule chooses views for. */
export interface ScheduledStep {
  /** From 0, in each stage. */
  step: number;
  steps: number;
  /** How many views there are. View 0 is the anchor. */
  views: number;
  /** Whether the settings' window holds the step: from `firstFusedStep` until T_mid. */
  inWindow: boolean;
  /** Seeded, so that a run replays. */
  random: Random;
}

/** How the views' velocities become one. */
export interface RuleDefinition extends Named {
  /** The views that a step evaluates. Without it: all of them in the window, and else the anchor (Eq. 5). */
  schedule?(step: ScheduledStep): number[];
  /**
   * WGSL that defines `fn weight(ballot: Ballot, view: u32) -> f32`, as `shaders/flow/fuse.wgsl` describes. The fused
   * velocity is the weighted mean, so 0 rejects a view. Without it, all weigh the same (Eq. 4).
   */
  wgsl?: string;
  /** Set it where the schedule never names a helper, so that a pack need not prepare them. */
  anchorAlone?: boolean;
}

/** The paper's rule, those that it compares it with, and those of extensions. */
export const RULES = new Registry<Required<RuleDefinition>>("fusion rule");

/** Adds a rule to the settings, the command, the inspector and the ablations. */
export function defineFusionRule(rule: RuleDefinition): void {
  RULES.define({
    ...rule,
    schedule: rule.schedule ?? (({ inWindow, views }) => range(inWindow ? views : 1)),
    wgsl: rule.wgsl ?? "fn weight(ballot: Ballot, view: u32) -> f32 { return 1.0; }",
    anchorAlone: rule.anchorAlone ?? false,
  });
}

const signConsensus = (anchorDecides: string): string =>
  `${signConsensusWgsl}\nfn anchor_decides(ballot: Ballot) -> bool { return ${anchorDecides}; }`;

defineFusionRule({
  name: "consensus",
  label: "Sign consensus",
  wgsl: signConsensus("observed_by(ballot, 0u)"),
});
defineFusionRule({ name: "anchor-only", label: "Anchor only", schedule: () => [0], anchorAlone: true });
defineFusionRule({
  name: "stochastic",
  label: "Stochastic",
  schedule: ({ views, random }) => [random.integer(0, views - 1)],
});
defineFusionRule({ name: "multidiffusion", label: "MultiDiffusion", schedule: ({ views }) => range(views) });
defineFusionRule({ name: "vote-everywhere", label: "Vote everywhere (A)", wgsl: signConsensus("false") });
defineFusionRule({ name: "anchor-everywhere", label: "Anchor everywhere (B)", wgsl: signConsensus("true") });

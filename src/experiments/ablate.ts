import { deviation, mean, range } from "d3-array";
import { reconstructSurveyed } from "../pipeline/reconstruct.ts";
import { Run } from "../pipeline/run.ts";
import { PRESETS, type Settings } from "../pipeline/settings.ts";
import { surveyCapture } from "../pipeline/survey-capture.ts";
import { type EvaluateOptions, prepareScoring } from "./evaluate.ts";
import { meanScores, placedObjects, type Scores } from "./scorer.ts";

type Variant = [label: string, change: Partial<Settings>];

const ours: Variant = ["Sign consensus, 4 views by coverage", {}];
const fused = (fusion: "multidiffusion" | "stochastic", selection: Settings["selection"]): Variant => [
  `${fusion === "stochastic" ? "Stochastic" : "MultiDiffusion"}, 4 views by ${selection}`,
  { fusion, selection },
];

/** The paper's experiments, as changes to the `paper` preset. */
export const ABLATIONS: Record<string, Variant[]> = {
  "Table 1: views": [
    ["1 view by random", { helpers: 0, selection: "random" }],
    ["1 view by coverage", { helpers: 0 }],
    fused("multidiffusion", "random"),
    fused("multidiffusion", "coverage"),
    ours,
  ],
  "Table 3: the anchor's privilege": [
    ["A: nowhere", { fusion: "vote-everywhere" }],
    ["B: everywhere", { fusion: "anchor-everywhere" }],
    ["Where it observed", {}],
  ],
  "Table 4: cost at 10 views": [
    ["MultiDiffusion", { helpers: 9, fusion: "multidiffusion" }],
    ["Sign consensus", { helpers: 9 }],
  ],
  "Table 5: selection and fusion": [
    ...(["random", "k-means++", "coverage"] as const).flatMap((selection) => [
      fused("stochastic", selection),
      fused("multidiffusion", selection),
    ]),
    ours,
  ],
  "Figure 6: the fusion window": [
    [0, 5],
    [0, 15],
    [0, 25],
    [5, 15],
    [5, 25],
    [15, 25],
  ].map(([firstFusedStep, fusedSteps]) => [
    `Steps ${firstFusedStep} to ${fusedSteps}`,
    { firstFusedStep, fusedSteps },
  ]),
};

/** Means over the seeds. */
export interface AblationRow {
  experiment: string;
  variant: string;
  /** Of the mean over the objects. */
  scores: Scores;
  /** The standard deviation of the Chamfer distance between seeds. */
  chamferSpread?: number;
  modelPasses: number;
  generateSeconds: number;
}

export interface AblateOptions extends EvaluateOptions {
  seeds: number;
  experiments?: typeof ABLATIONS;
  onVariant?: (label: string, fraction: number) => void;
}

/** Reruns the paper's Tables 1 and 3 to 5 and its Figure 6. They are about objects alone, so layout is left out. */
export async function ablate(options: AblateOptions): Promise<AblationRow[]> {
  const { scorer, capture } = await prepareScoring(options);
  const base = { ...PRESETS.paper, layoutIterations: 0, seed: options.settings.seed };
  const runWith = (change: Partial<Settings>): Run =>
    new Run({ ...options, capture, settings: { ...base, ...change } });
  const variants = Object.entries(options.experiments ?? ABLATIONS).flatMap(([experiment, rows]) =>
    rows.map(([variant, change]) => ({ experiment, variant, change })),
  );
  return options.gpu.scoped(async (scope) => {
    const surveyed = await surveyCapture(runWith({}), scope);
    const measure = async (
      change: Partial<Settings>,
    ): Promise<Omit<AblationRow, "experiment" | "variant">> => {
      const runs = range(options.seeds).map((i) => runWith({ ...change, seed: base.seed + i }));
      const scores: Scores[] = [];
      for (const run of runs)
        scores.push((await scorer.score(placedObjects(await reconstructSurveyed(run, surveyed)))).mean);
      return {
        scores: meanScores(scores),
        chamferSpread: deviation(scores, ({ chamfer }) => chamfer),
        modelPasses: mean(runs, (run) => run.modelPasses) ?? 0,
        generateSeconds: mean(runs, (run) => run.seconds.generate) ?? 0,
      };
    };
    // Several tables share a row, which runs once.
    const measured = new Map<string, Awaited<ReturnType<typeof measure>>>();
    const rows: AblationRow[] = [];
    for (const [i, { experiment, variant, change }] of variants.entries()) {
      options.onVariant?.(experiment, i / variants.length);
      const key = JSON.stringify({ ...base, ...change });
      const result = measured.get(key) ?? (await measure(change));
      measured.set(key, result);
      rows.push({ experiment, variant, ...result });
    }
    return rows;
  });
}

import { deviation, mean, range } from "d3-array";
import { reconstructSurveyed } from "../pipeline/reconstruct.ts";
import { Run } from "../pipeline/run.ts";
import { PRESETS, type Settings } from "../pipeline/settings.ts";
import { surveyCapture } from "../pipeline/survey-capture.ts";
import { type EvaluateOptions, prepareScoring } from "./evaluate.ts";
import { type Evaluation, meanScores, placedObjects, type Scores } from "./scorer.ts";

type Variant = [label: string, change: Partial<Settings>];

const ours: Variant = ["Sign consensus, 4 views by coverage", {}];
const fused = (fusion: "multidiffusion" | "stochastic", selection: Settings["selection"]): Variant => [
  `${fusion === "stochastic" ? "Stochastic" : "MultiDiffusion"}, 4 views by ${selection}`,
  { fusion, selection },
];

const LAID_OUT = { bp: "BP", icp: "ICP", adam: "GS by Adam", "gauss-newton": "Gauss-Newton" };
const laidOut = ([label, change]: Variant, methods: Settings["layoutMethod"][]): Variant[] =>
  methods.map((layoutMethod) => [
    `${label}, ${LAID_OUT[layoutMethod]}`,
    { ...change, layoutMethod, layoutIterations: PRESETS.paper.layoutIterations },
  ]);
const oneRandomView: Variant = ["1 view by random", { helpers: 0, selection: "random" }];

/** The paper's experiments, as changes to the `paper` preset. */
export const ABLATIONS: Record<string, Variant[]> = {
  "Table 1: views": [
    oneRandomView,
    ["1 view by coverage", { helpers: 0 }],
    fused("multidiffusion", "random"),
    fused("multidiffusion", "coverage"),
    ours,
  ],
  "Table 2: layout": [
    ...[oneRandomView, fused("multidiffusion", "random"), fused("multidiffusion", "coverage")].flatMap(
      (variant) => laidOut(variant, ["bp", "icp"]),
    ),
    ...laidOut(ours, ["bp", "icp", "adam", "gauss-newton"]),
    [`${ours[0]}, as generated`, {}],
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
  "Table 6: layout of the strongest": [
    ...laidOut(fused("multidiffusion", "coverage"), ["bp", "icp"]),
    ...laidOut(ours, ["icp", "adam"]),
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

/** The experiments that are the paper's tables of those numbers. */
export function ablationsNumbered(numbers: readonly string[]): typeof ABLATIONS {
  return Object.fromEntries(
    numbers.map((number) => {
      const found = Object.entries(ABLATIONS).find(([title]) => title.startsWith(`Table ${number}:`));
      if (!found) throw new RangeError(`There is no table ${number}: the paper has Tables 1 to 6.`);
      return found;
    }),
  );
}

/** Means over the seeds. */
export interface AblationRow {
  experiment: string;
  variant: string;
  /** An experiment on layout scores all objects as one, and any other takes the mean over them. */
  scoredAs: "scene" | "objects";
  scores: Scores;
  /** The standard deviation of the Chamfer distance between seeds. */
  chamferSpread?: number;
  modelPasses: number;
  /** Of the stage that the experiment is about: layout, or else generation. */
  seconds: number;
}

interface Outcome {
  run: Run;
  evaluation: Evaluation;
}

export interface AblateOptions extends EvaluateOptions {
  seeds: number;
  experiments?: typeof ABLATIONS;
  onVariant?: (label: string, fraction: number) => void;
}

/** Reruns the paper's Tables 1 to 6 and its Figure 6. Only Tables 2 and 6 are about scenes, so the rest run no layout. */
export async function ablate(options: AblateOptions): Promise<AblationRow[]> {
  const { scorer, capture } = await prepareScoring(options);
  const base = { ...PRESETS.paper, layoutIterations: 0, seed: options.settings.seed };
  const runWith = (change: Partial<Settings>): Run =>
    new Run({ ...options, capture, settings: { ...base, ...change } });
  const variants = Object.entries(options.experiments ?? ABLATIONS).flatMap(([experiment, rows]) => {
    const isOfLayout = rows.some(([, change]) => change.layoutMethod);
    return rows.map(([variant, change]) => ({ experiment, variant, change, isOfLayout }));
  });
  return options.gpu.scoped(async (scope) => {
    const surveyed = await surveyCapture(runWith({}), scope);
    const measure = async (change: Partial<Settings>): Promise<Outcome[]> => {
      const outcomes: Outcome[] = [];
      for (const i of range(options.seeds)) {
        const run = runWith({ ...change, seed: base.seed + i });
        const evaluation = await scorer.score(
          placedObjects(await reconstructSurveyed(run, surveyed, options)),
        );
        outcomes.push({ run, evaluation });
      }
      return outcomes;
    };
    // Several tables share a row, which runs once.
    const measured = new Map<string, Outcome[]>();
    const rows: AblationRow[] = [];
    for (const [i, { experiment, variant, change, isOfLayout }] of variants.entries()) {
      options.onVariant?.(experiment, i / variants.length);
      const key = JSON.stringify({ ...base, ...change });
      const outcomes = measured.get(key) ?? (await measure(change));
      measured.set(key, outcomes);
      const scores = outcomes.map(({ evaluation }) => (isOfLayout ? evaluation.scene : evaluation.mean));
      rows.push({
        experiment,
        variant,
        scoredAs: isOfLayout ? "scene" : "objects",
        scores: meanScores(scores),
        chamferSpread: deviation(scores, ({ chamfer }) => chamfer),
        modelPasses: mean(outcomes, ({ run }) => run.modelPasses) ?? 0,
        seconds: mean(outcomes, ({ run }) => run.seconds[isOfLayout ? "layout" : "generate"]) ?? 0,
      });
    }
    return rows;
  });
}

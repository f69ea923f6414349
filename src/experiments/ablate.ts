import { deviation, mean, range } from "d3-array";
import { RULES } from "../flow/fusion-rules.ts";
import { LOSS_TERMS } from "../layout/loss-terms.ts";
import { addedTo } from "../pipeline/extensions.ts";
import { reconstructSurveyed } from "../pipeline/reconstruct.ts";
import { Run } from "../pipeline/run.ts";
import { PRESETS, type Settings } from "../pipeline/settings.ts";
import { surveyCapture } from "../pipeline/survey-capture.ts";
import { SELECTORS } from "../selection/selectors.ts";
import { type EvaluateOptions, prepareScoring } from "./evaluate.ts";
import { placedObjects } from "./placed-objects.ts";
import { type Evaluation, meanScores, type Scores } from "./scorer.ts";

type Variant = [label: string, change: Partial<Settings>];

/** By title. */
type Experiments = Record<string, Variant[]>;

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
const PAPERS: Experiments = {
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

/** The paper's experiments, and those that set each extension beside the paper's method. */
export function ablations(): Experiments {
  const generating = [
    ...addedTo(RULES).map(({ name, label }): Variant => [`${label}, 4 views by coverage`, { fusion: name }]),
    ...addedTo(SELECTORS).map(
      ({ name, label }): Variant => [`Sign consensus, 4 views by ${label}`, { selection: name }],
    ),
  ];
  const terms = addedTo(LOSS_TERMS).map(
    ({ name, label, weight = 1 }): Variant => [`With ${label}`, { lossWeights: { [name]: weight } }],
  );
  return {
    ...PAPERS,
    ...(generating.length > 0 && { "Extensions: fusion and selection": [ours, ...generating] }),
    ...(terms.length > 0 && {
      "Extensions: loss terms": [ours, ...terms].flatMap((variant) =>
        laidOut(variant, ["adam", "gauss-newton"]),
      ),
    }),
  };
}

/** The experiments with those keys: a number of one of the paper's tables, `window` for its Figure 6, or `extensions`. */
export function ablationsNamed(keys: readonly string[]): Experiments {
  const starts: Record<string, string> = { window: "Figure 6:", extensions: "Extensions:" };
  return Object.fromEntries(
    keys.flatMap((key) => {
      const found = Object.entries(ablations()).filter(([title]) =>
        title.startsWith(starts[key] ?? `Table ${key}:`),
      );
      if (found.length > 0) return found;
      throw new RangeError(
        `There is no table ${key}. Choose among 1 to 6, window and, with one loaded, extensions.`,
      );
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
  experiments?: Experiments;
  onVariant?: (label: string, fraction: number) => void;
}

/** Reruns the experiments. One that is not about layout runs none. */
export async function ablate(options: AblateOptions): Promise<AblationRow[]> {
  const { scorer, capture } = await prepareScoring(options);
  const base = { ...PRESETS.paper, layoutIterations: 0, seed: options.settings.seed };
  const runWith = (change: Partial<Settings>): Run =>
    new Run({ ...options, capture, settings: { ...base, ...change } });
  const variants = Object.entries(options.experiments ?? ablations()).flatMap(([experiment, rows]) => {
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

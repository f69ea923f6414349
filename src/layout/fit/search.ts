import { Random } from "../../geometry/random.ts";
import type { Body } from "./body.ts";
import { bestOfEach, type Descent, type Fit, gapBetween, type Phase, trialAt } from "./descent.ts";
import { POINTS, RIMS } from "./kernels.ts";
import type { Neighbour } from "./neighbours.ts";
import { amongNeighbours, inRoom, roughness } from "./priors.ts";
import { excessMisfit, score } from "./score.ts";
import { backProjected, firstStarts, furtherStarts } from "./starts.ts";

const narrowing = (count: number): undefined[] => Array(count).fill(undefined);

/** From many starts and few samples to one pose and many. */
const WIDE: Phase = {
  name: "Wide",
  detail: { points: 64, rims: 24, probes: 48, isExact: false },
  widths: [8, 6, 5, 4, 3, 2, 2],
  damping: 0.02,
  addPriors: inRoom,
};
const NARROW: Phase = {
  name: "Narrow",
  detail: { points: 256, rims: 96, probes: 256, isExact: false },
  widths: [3, 2, 2, 1.5, 1.5, 1, 1],
  damping: 0.003,
  stretches: true,
  addPriors: inRoom,
};
const EXACT: Phase = {
  name: "Exact",
  detail: { points: 384, rims: 96, probes: 384, isExact: true },
  widths: [1.5, 1, 1, 0.7],
  damping: 0.002,
  stretches: true,
  addPriors: inRoom,
};
const POLISH: Phase = {
  name: "Polish",
  detail: { points: POINTS, rims: RIMS, probes: 512, isExact: true },
  widths: narrowing(8),
  damping: 0.001,
  stretches: true,
};
const ICP: Phase = {
  detail: { points: POINTS, rims: 0, probes: 0, isExact: false },
  widths: [8, 4, 2].flatMap((width) => Array(10).fill(width)),
  damping: 0.003,
};

const [NARROWED, CAST, POLISHED] = [8, 3, 2];
/** A fit whose score is this far above its body's best is dropped. */
const [NARROW_MARGIN, CAST_MARGIN, POLISH_MARGIN] = [0.35, 0.1, 0.04];
const ROUNDS = 4;
/** In tolerances. */
const LIKENESS_WIDTH = 1.5;
/** With this much more misfit than noise explains, a fit is the answer, and its search ends. Each round asks less. */
const GOOD_MISFIT = 0.1;
/** With this much, a generated shape is where its generator meant it to be. */
const GUESS_MISFIT = 0.4;
const DOUBTFUL_DEVIATIONS = 0.6;
/** A new pose must remove this share of the cost of the given one. */
const [MIN_GAIN, MIN_DOUBTFUL_GAIN] = [0.05, 0.4];

/** The best pose of each body, which is the given one unless another is clearly better. */
export async function search(
  descent: Descent,
  bodies: readonly Body[],
  held: readonly Neighbour[],
  seed: number,
): Promise<Fit[]> {
  const given = await descent.start(bodies, NARROW);
  const lost = given.filter(
    (fit) => !fit.body.object.isGuess || excessMisfit(fit) > GUESS_MISFIT || fit.equations.addedCost > 0,
  );
  if (lost.length === 0) return given;
  await descent.objective.prepareRays(lost.map(({ body }) => body));

  let best: Fit[] = [];
  let open = lost;
  const needed = [WIDE, NARROW, EXACT, POLISH].reduce((sum, { widths }) => sum + widths.length, 0);
  for (let round = 0; round < ROUNDS && open.length > 0; round++) {
    const starts = open.flatMap(({ body, pose }) =>
      (round === 0
        ? firstStarts(body)
        : furtherStarts(body, pose, new Random(seed, body.object.sighting.id, round))
      ).map((start) => trialAt(body, start)),
    );
    const wide = bestOfEach(await descent.run(starts, WIDE), score, NARROWED, NARROW_MARGIN);
    const narrow = bestOfEach(await descent.run(wide, NARROW), score, CAST, CAST_MARGIN);
    best = bestOfEach([...best, ...(await descent.run(narrow, EXACT))], score, POLISHED, POLISH_MARGIN);
    open =
      descent.iterationsLeft < needed
        ? []
        : bestOfEach(best, score, 1).filter((fit) => excessMisfit(fit) > GOOD_MISFIT * (round + 1));
  }

  // A narrow width would lock a mere likeness onto whichever faces happen to match, so it keeps a wide one.
  const finalists = best.map((fit) => {
    const minWidth = LIKENESS_WIDTH * roughness(fit) * fit.body.evidence.tolerance;
    return { ...fit, minWidth };
  });
  const addPriors = amongNeighbours(bestOfEach(best, score, 1), descent.objective.trees, held);
  const rivals = await descent.run(finalists, { ...POLISH, addPriors });
  // Only at one narrow width can a cupboard's handles tell its front from its back.
  const narrowest = ({ body }: Fit): number =>
    Math.min(...rivals.filter((fit) => fit.body === body).map(({ width }) => width));
  const ends = [...rivals, ...lost].map((fit) => ({ ...fit, width: narrowest(fit) }));
  const verdicts = await descent.evaluate(ends, { ...POLISH, addPriors });
  const winners = bestOfEach(verdicts.slice(0, rivals.length), (fit) => score(fit, fit.equations.cost), 1);
  return given.map((fit) => {
    const [moved, kept] = [winners, verdicts.slice(rivals.length)].map((fits) =>
      fits.find(({ body }) => body === fit.body),
    );
    return moved && kept ? (isClearlyBetter(moved, kept) ? moved : kept) : fit;
  });
}

/** A move that is small beside the noise may only follow the capture's own errors, so it has more to prove. */
function isClearlyBetter(moved: Fit, given: Fit): boolean {
  const { object, evidence } = given.body;
  // A guess's hidden sides may touch anything, which is no reason to drag its seen ones off their depth.
  if (object.isGuess) {
    const [after, before] = [moved, given].map(({ equations }) => equations.dataCost + equations.addedCost);
    const isAsked = moved.equations.addedCost < (1 - MIN_DOUBTFUL_GAIN) * given.equations.addedCost;
    return after < (1 - (isAsked ? MIN_GAIN : MIN_DOUBTFUL_GAIN)) * before;
  }
  const isDoubtful = gapBetween(moved.pose, given.pose) < DOUBTFUL_DEVIATIONS * evidence.noise;
  return moved.equations.cost < (1 - (isDoubtful ? MIN_DOUBTFUL_GAIN : MIN_GAIN)) * given.equations.cost;
}

/** The paper's baselines: back-projection, and from there point-to-plane ICP with scale onto the masked depth. */
export async function baseline(
  descent: Descent,
  bodies: readonly Body[],
  method: "bp" | "icp",
): Promise<Fit[]> {
  await descent.start(bodies, ICP);
  const starts = bodies.map((body) => trialAt(body, backProjected(body)));
  return method === "bp" ? descent.evaluate(starts, ICP) : descent.run(starts, ICP);
}

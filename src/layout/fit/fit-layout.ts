import { mean } from "d3-array";
import { Random } from "../../geometry/random.ts";
import type { LayoutOptions, Placement } from "../placement.ts";
import { type Body, makeBody, placementOf } from "./body.ts";
import { bestOfEach, Descent, type Fit } from "./descent.ts";
import { gatherEvidence } from "./evidence.ts";
import { Objective } from "./objective.ts";
import { score } from "./score.ts";
import { baseline, search } from "./search.ts";

/** A search that ends after one round has taken about so many. */
const USUAL_ITERATIONS = 20;

/** Places objects by Gauss-Newton on sampled pixels: the default's search, or one of the paper's two baselines. */
export function fitLayout(
  options: LayoutOptions,
  method: "gauss-newton" | "bp" | "icp",
): Promise<Placement[]> {
  const { stack, room, objects, settings, signal, onIteration } = options;
  const { seed, layoutIterations: iterations, stretch } = settings;
  return stack.gpu.scoped(async (scope) => {
    const evidence = await gatherEvidence(
      scope,
      stack,
      objects.map(({ sighting }) => sighting),
      seed,
    );
    const bodies: Body[] = [];
    for (const [i, object] of objects.entries()) {
      const body =
        evidence[i] &&
        makeBody(bodies.length, object, evidence[i], room, new Random(seed, object.sighting.id));
      if (body) bodies.push(body);
    }
    const shown = new Map<Body, Fit>();
    const placements = (): Placement[] =>
      objects.map((object) => {
        const fit = [...shown.values()].find(({ body }) => body.object === object);
        return fit
          ? { ...placementOf(fit.body, fit.pose), explained: fit.equations.explained }
          : { sceneFromObject: object.sceneFromObject };
      });
    const show = (fits: readonly Fit[], iteration: number, fraction: number): void => {
      for (const fit of bestOfEach(fits, score, 1)) shown.set(fit.body, fit);
      const loss = mean(shown.values(), ({ equations }) => equations.misfit) ?? 0;
      onIteration?.({
        iteration,
        fraction,
        loss,
        terms: { depth: loss },
        poses: placements().map(({ sceneFromObject }) => sceneFromObject),
      });
    };
    if (bodies.length === 0) return placements();

    const descent: Descent = new Descent(
      new Objective(scope, stack, bodies),
      { iterations, stretch, signal },
      (fits) => {
        if (onIteration)
          show(fits, descent.iteration, 1 - 2 ** ((-2 * descent.iteration) / USUAL_ITERATIONS));
      },
    );
    const fits = await (method === "gauss-newton"
      ? search(descent, bodies, seed)
      : baseline(descent, bodies, method));
    show(fits, descent.iteration + 1, 1);
    return placements();
  });
}

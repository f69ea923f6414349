import { mean, sum } from "d3-array";
import { Random } from "../../geometry/random.ts";
import { AddedTerms } from "../added-terms.ts";
import { weightsOf } from "../loss-terms.ts";
import type { LayoutOptions, Placement } from "../placement.ts";
import { type Body, makeBody, meshMatrix, placementOf } from "./body.ts";
import { bestOfEach, Descent, type Fit } from "./descent.ts";
import { gatherEvidence } from "./evidence.ts";
import { heldNeighbour } from "./neighbours.ts";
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
  const { stack, room, objects, held = [], settings, signal, onIteration } = options;
  const { seed, layoutIterations: iterations, stretch } = settings;
  const [weights, added] = [weightsOf(settings), new AddedTerms(options)];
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
    /** The best trial of each. */
    const shown = new Map<LayoutOptions["objects"][number], Fit>();
    const placements = (): Placement[] =>
      objects.map((object) => {
        const fit = shown.get(object);
        return fit
          ? { ...placementOf(fit.body, fit.pose), explained: fit.equations.explained }
          : { sceneFromObject: object.sceneFromObject };
      });
    const show = (fits: readonly Fit[], iteration: number, fraction: number, phase?: string): void => {
      for (const fit of bestOfEach(fits, score, 1)) {
        shown.set(fit.body.object, fit);
        added.stand(fit.body.object.sighting.id, meshMatrix(fit.body, fit.pose));
      }
      const meanOf = (name: string): number =>
        mean(shown.values(), (fit) => fit.equations.terms.get(name) ?? 0) ?? 0;
      const terms = Object.fromEntries(Object.keys(weights).map((name) => [name, meanOf(name)]));
      const poses = placements().map(({ sceneFromObject }) => sceneFromObject);
      onIteration?.({ iteration, fraction, loss: sum(Object.values(terms)), terms, phase, poses });
    };
    if (bodies.length === 0) return placements();

    const descent: Descent = new Descent(
      new Objective(scope, stack, bodies, weights),
      { iterations, stretch, added, signal },
      (fits, phase) => {
        if (onIteration || added.names.length > 0)
          show(fits, descent.iteration, 1 - 2 ** ((-2 * descent.iteration) / USUAL_ITERATIONS), phase);
      },
    );
    const fits = await (method === "gauss-newton"
      ? search(descent, bodies, held.map(heldNeighbour), seed)
      : baseline(descent, bodies, method));
    show(fits, descent.iteration + 1, 1);
    return placements();
  });
}

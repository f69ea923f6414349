import { prepareScoring } from "../../experiments/evaluate.ts";
import type { PlacedObjects } from "../../experiments/placed-objects.ts";
import { evaluationTables, type Table } from "../../experiments/tables.ts";
import { paintResiduals } from "../../inspection/compare/paint-residuals.ts";
import type { Painting, Placed } from "../../inspection/compare/painting.ts";
import type { Context, Questions } from "../engine/question.ts";

export const compareQuestions = {
  paintResiduals: ({ bench }: Context, objects: Placed[], limit: number): Promise<Painting[]> =>
    paintResiduals(bench.surveyed.stack, objects, limit),

  /** The true meshes that came with the capture, as a sample's and some data sets' do. */
  async ownTruth({ bench }: Context): Promise<PlacedObjects | undefined> {
    const truth = await bench.surveyed.capture.truth?.();
    return truth?.size ? truth : undefined;
  },

  /** The objects' table of each result. */
  async score({ bench, signal }: Context, results: PlacedObjects[], truth?: PlacedObjects): Promise<Table[]> {
    const { capture, stack } = bench.surveyed;
    const { scorer } = await prepareScoring({ gpu: stack.gpu, capture, truth, result: results[0] });
    const tables: Table[] = [];
    for (const result of results) {
      signal.throwIfAborted();
      tables.push(evaluationTables(await scorer.score(result)).objects);
    }
    return tables;
  },
} satisfies Questions;

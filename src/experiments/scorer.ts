import { least, mean } from "d3-array";
import type { Capture } from "../capture/capture.ts";
import type { RgbdImage } from "../frames/rgbd.ts";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { type Mesh, mergeMeshes } from "../geometry/mesh.ts";
import { vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import {
  compareMeshes,
  type MeshComparison,
  type Sampled,
  sampledResult,
  sampledTruth,
} from "../metrics/compare-meshes.ts";
import { compareViews, type ViewComparison } from "../metrics/compare-views.ts";
import { isClosed } from "../metrics/is-closed.ts";
import type { Lpips } from "../metrics/lpips.ts";
import type { PlacedObjects } from "./placed-objects.ts";

/** Lengths are in metres. */
export type Scores = Partial<MeshComparison> & ViewComparison;

export interface Evaluation {
  objects: { id: number; name: string; status: "closed" | "open" | "missing"; scores: Scores }[];
  /** The mean over the objects. */
  mean: Scores;
  /** All the objects as one. */
  scene: Scores;
}

/** What an object of the truth scores when the result lacks it. */
const MISSING: MeshComparison = {
  accuracy: 0.2,
  completeness: 0.2,
  chamfer: 0.2,
  normalConsistency: 0,
  fScore1cm: 0,
  fScore5cm: 0,
};

/** Scores any number of results against one set of frames and, where there is one, one truth. */
export class Scorer {
  readonly #truth?: { objects: Map<number, Sampled>; whole: Sampled };

  constructor(
    private readonly gpu: Gpu,
    private readonly capture: Capture,
    private readonly images: readonly RgbdImage[],
    private readonly reference: { truth?: PlacedObjects; lpips?: Lpips },
  ) {
    const { truth } = reference;
    this.#truth = truth && {
      objects: new Map([...truth].map(([id, parts]) => [id, sampledTruth(mergeMeshes(parts))])),
      whole: sampledTruth(mergeMeshes([...truth.values()].flat())),
    };
  }

  async score(found: PlacedObjects): Promise<Evaluation> {
    const { truth, lpips } = this.reference;
    const result = truth && !this.capture.hasMasks ? withTruthsIds(found, truth) : found;
    const labelled = [...result].flatMap(([id, parts]) => parts.map((mesh) => ({ id, mesh })));
    const views = await compareViews(this.gpu, this.images, labelled, lpips);
    const geometry = (parts: Mesh[], against?: Sampled): Scores | undefined =>
      against && (parts.length > 0 ? compareMeshes(sampledResult(mergeMeshes(parts)), against) : MISSING);

    const ids = [...(truth ?? result).keys()].sort((a, b) => a - b);
    const objects = ids.map((id): Evaluation["objects"][number] => {
      const parts = result.get(id) ?? [];
      return {
        id,
        name: this.capture.instanceNames[id] ?? "",
        status: parts.length === 0 ? "missing" : isClosed(mergeMeshes(parts)) ? "closed" : "open",
        scores: { ...geometry(parts, this.#truth?.objects.get(id)), ...views.objects.get(id) },
      };
    });
    const whole = geometry(
      ids.flatMap((id) => result.get(id) ?? []),
      this.#truth?.whole,
    );
    return {
      objects,
      mean: meanScores(objects.map(({ scores }) => scores)),
      scene: { ...whole, ...views.scene },
    };
  }
}

export function meanScores(all: readonly Scores[]): Scores {
  const keys = new Set(all.flatMap((scores) => Object.keys(scores) as (keyof Scores)[]));
  return Object.fromEntries([...keys].map((key) => [key, mean(all, (scores) => scores[key])]));
}

/** Ids that were not given by masks mean nothing, so each true object takes the nearest result that lies within it. */
function withTruthsIds(result: PlacedObjects, truth: PlacedObjects): PlacedObjects {
  const unclaimed = new Map(
    [...result.values()].map((parts) => [parts, boxCentre(boundsOf(mergeMeshes(parts).positions))]),
  );
  const renamed: PlacedObjects = new Map();
  for (const [id, parts] of truth) {
    const box = boundsOf(mergeMeshes(parts).positions);
    const gap = ([, centre]: [Mesh[], number[]]): number => vec3.distance(centre, boxCentre(box));
    const nearest = least(unclaimed, gap);
    if (!nearest || gap(nearest) > vec3.length(boxSize(box)) / 4) continue;
    renamed.set(id, nearest[0]);
    unclaimed.delete(nearest[0]);
  }
  return renamed;
}

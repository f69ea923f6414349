import { max, sum } from "d3-array";
import { vec3 } from "../../geometry/transform.ts";
import type { FootprintMeasures } from "./measure-footprint.ts";
import type { PlaneNode } from "./plane-node.ts";

/** Each signal's weight in the quality of a structural plane, and in that of an object's. */
const WEIGHTS = {
  coverage: [0.25, 0.1],
  density: [0.05, 0.2],
  fit: [0.05, 0.05],
  observations: [0.05, 0.2],
  boundary: [0.1, 0.25],
  normals: [0.15, 0.05],
  stability: [0.1, 0.05],
  interior: [0.25, 0.1],
};

/** The paper's eight signals, each from 0 (poor) to 1. */
export type Signals = Record<keyof typeof WEIGHTS, number>;

const AMPLE_OBSERVATIONS = 5;
/** The disagreement of the points' normals, the swing of the plane's normal and the gap ratio that score 0. */
const WORST_AGREEMENT = Math.cos((20 * Math.PI) / 180);
const WORST_SWING = (3 * Math.PI) / 180;
const WORST_GAP_RATIO = 0.25;

export function signalsOf(
  node: PlaneNode,
  { coverage, density, boundary, gapRatio }: FootprintMeasures,
): Signals {
  const swing = max(node.history, (normal) => vec3.distance(normal, node.normal)) ?? 0;
  const shortOf = (worst: number, value: number): number => Math.min(1, Math.max(0, 1 - value / worst));
  return {
    coverage,
    density,
    fit: shortOf(1, node.residual),
    observations: Math.min(1, node.observations / AMPLE_OBSERVATIONS),
    boundary,
    normals: shortOf(1 - WORST_AGREEMENT, 1 - node.agreement),
    // One good fit is not yet convergence.
    stability: shortOf(WORST_SWING, swing) * Math.min(1, (node.history.length - 1) / 2),
    interior: shortOf(WORST_GAP_RATIO, gapRatio),
  };
}

export function qualityOf(signals: Signals, structural: boolean): number {
  const names = Object.keys(WEIGHTS) as (keyof Signals)[];
  return Math.min(
    1,
    sum(names, (name) => signals[name] * WEIGHTS[name][structural ? 0 : 1]),
  );
}

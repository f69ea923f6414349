import { type Vec3, vec3 } from "../geometry/transform.ts";
import type { AssessedGraph } from "../structure/plane-graph/plane-graph.ts";
import type { Search, Strategy } from "./strategies.ts";
import type { Target } from "./target.ts";

const RANGE_METRES = 4;
/** Off the plane, and so out of its own voxels. */
const LIFT_METRES = 0.04;
/** Three anomalies multiply to about this much for an ordinary plane. Dividing by it keeps steps B and C alike in scale. */
const TYPICAL_ANOMALY = 1 / 30;
/** A plane of this quality needs no more views. */
const SETTLED_QUALITY = 0.85;
const SAMPLES_PER_SQUARE_METRE = 4;
/** What is left of a target's pull after the agent has gone to look at it. Some deficits never close. */
const PULL_AFTER_VISIT = 0.25;

/** Eq. 13 as points: each plane's deficit is shared among its samples, so a view gains by the part that it sees. */
export function graphTargets(
  { planes }: AssessedGraph,
  { anomalies, gapWeight }: Strategy,
  { planeWeights, structuralWeight, suppresses }: Search,
  visits: ReadonlyMap<string, number>,
): Target[] {
  if (structuralWeight === 0) return [];
  const pull = (key: string): number => PULL_AFTER_VISIT ** (visits.get(key) ?? 0);
  return planes.flatMap(({ id, normal, area, samples, structural, quality, deficit, gaps }) => {
    const need = anomalies ? Math.min(1, deficit / TYPICAL_ANOMALY) : 1 - quality;
    const settledArea = quality > SETTLED_QUALITY ? area * (suppresses && structural ? 2 : 1) : 0;
    const stride = Math.ceil(samples.length / Math.ceil(area * SAMPLES_PER_SQUARE_METRE));
    const points = samples.filter((_, i) => i % stride === 0);
    const key = `plane ${id}`;
    const gain = planeWeights[structural ? 0 : 1] * need * pull(key);
    const at = (point: Vec3): Omit<Target, "gains"> => ({
      position: vec3.addScaled(point, normal, LIFT_METRES),
      normal,
      range: RANGE_METRES,
    });
    const onPlane = points.map(
      (position): Target => ({
        ...at(position),
        key,
        gains: [0, 0, gain / points.length, settledArea / points.length],
      }),
    );
    const inGaps = (gapWeight > 0 ? gaps : []).map((position): Target => {
      const key = `gap ${position.map((metres) => Math.round(metres * 2))}`;
      return { ...at(position), key, gapOf: id, gains: [0, 0, gapWeight * pull(key), 0] };
    });
    return [...onPlane, ...inGaps];
  });
}

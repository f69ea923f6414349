import { greatest, sum } from "d3-array";
import { boxAround } from "../geometry/box.ts";
import type { Intrinsics } from "../geometry/camera.ts";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import type { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import type { VoxelMap } from "../mapping/voxel-map.ts";
import type { FreeSpace } from "./free-space.ts";
import { sampleFrontier } from "./frontier.ts";
import { facing, STEP_METRES, STEP_RADIANS, type Stance, turnBetween } from "./motion.ts";
import { latticeSites, scatteredSites } from "./propose-sites.ts";
import { pixelRays, scoreViews } from "./score-views.ts";
import type { Search } from "./strategies.ts";
import type { Gains, Target } from "./target.ts";
import { Wavefront } from "./wavefront.ts";

export interface Candidate extends Stance {
  /** Eq. 14. */
  gain: number;
}

export interface Choice {
  goal: Stance;
  /** A clear way there. */
  guide: Stance["position"][];
  /** The best direction at each site. */
  candidates: Candidate[];
  /** The targets that nothing hides from the goal. */
  targets: Target[];
}

export interface Situation {
  voxels: VoxelMap;
  space: FreeSpace;
  lens: Intrinsics;
  stance: Stance;
  random: Random;
}

/** A view that is a frame away is not worth many times one that is five away: the agent sees as it goes. */
const FRAMES_OF_PATIENCE = 15;

const FRONTIER_SAMPLES = 768;
/** Targets count this far beyond where the agent may go. */
const TARGET_MARGIN_METRES = 2;

/** The best view within `metres` of travel, or nothing if none gains `search.minGain`. */
export async function chooseView(
  { voxels, space, lens, stance, random }: Situation,
  search: Search,
  { byArea, fromGraph, metres }: { byArea: boolean; fromGraph: readonly Target[]; metres: number },
): Promise<Choice | undefined> {
  const wavefront = new Wavefront(space, stance.position, metres);
  const reach = metres + TARGET_MARGIN_METRES;
  const turn = random.between(0, 2 * Math.PI);
  const unseen = byArea
    ? await sampleFrontier(voxels, boxAround(stance.position, reach), FRONTIER_SAMPLES, random)
    : [];
  const targets = [
    ...pixelRays(lens, turn),
    ...unseen,
    ...fromGraph.filter(({ position }) => vec3.distance(position, stance.position) < reach),
  ];
  const cells = search.spacing
    ? latticeSites(wavefront, search.spacing, random)
    : scatteredSites(wavefront, unseen, random);
  const sites = [stance.position, ...cells.map((cell) => space.positionOf(cell))];
  const distances = [0, ...cells.map((cell) => wavefront.metresTo(cell))];
  const directions = fibonacciSphere(search.directions, turn);
  const scores = await scoreViews(voxels, lens, targets, sites, directions);

  const nearness = softmax(distances).map((share) => 1 - share);
  const headings = directions.map((direction) => facing(stance.position, direction));
  const turns = headings.map((heading) => turnBetween(stance, heading) / STEP_RADIANS);
  const bests = sites.map((position, site) => {
    const options = headings.map(({ yaw, pitch }, direction) => {
      const gain = totalGain(scores.gainsOf(site, direction), search);
      const frames = Math.max(distances[site] / STEP_METRES, turns[direction]);
      // The paper's softmax of log gains is each gain over their sum, which changes no ranking.
      const utility = byArea ? gain / (frames + FRAMES_OF_PATIENCE) : gain * nearness[site];
      return { position, yaw, pitch, gain, site, utility: gain < search.minGain ? -1 : utility };
    });
    return greatest(options, ({ utility, gain }) => (utility < 0 ? -1 / gain : utility)) ?? options[0];
  });
  const best = greatest(bests, ({ utility }) => utility);
  if (!best || best.utility < 0) return undefined;
  return {
    goal: best,
    guide: best.site === 0 ? [stance.position] : wavefront.routeTo(cells[best.site - 1]),
    candidates: bests.map(({ position, yaw, pitch, gain }) => ({ position, yaw, pitch, gain })),
    targets: scores.seenFrom(best.site),
  };
}

/** Eq. 14. A square metre of unseen area, where that is counted, is worth a whole image of empty pixels. */
export function totalGain([pixels, area, structural, settled]: Gains, search: Search): number {
  return (
    (1 - search.maxDiscount * Math.min(1, settled)) * (pixels + area) + search.structuralWeight * structural
  );
}

function softmax(values: readonly number[]): number[] {
  const largest = Math.max(...values);
  const total = sum(values, (value) => Math.exp(value - largest));
  return values.map((value) => Math.exp(value - largest) / total);
}

import { greatest, sum } from "d3-array";
import { type Camera, cameraPosition, frustumPlanes, maySee } from "../geometry/camera.ts";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import { distanceToPlane } from "../geometry/plane.ts";
import type { Random } from "../geometry/random.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { DistanceField } from "../mapping/distance-field.ts";
import { gridBox } from "../mapping/voxel-grid.ts";
import type { VoxelMap } from "../mapping/voxel-map.ts";
import type { AssessedGraph } from "../structure/plane-graph/plane-graph.ts";
import { totalGain } from "./choose-view.ts";
import { sampleFrontier } from "./frontier.ts";
import { graphTargets } from "./graph-targets.ts";
import { facing, poseOf } from "./motion.ts";
import { scoreViews } from "./score-views.ts";
import { STRATEGIES } from "./strategies.ts";
import type { Target } from "./target.ts";

/** A view worth taking, and what it would fill. */
export interface NextScan {
  camera: Camera;
  /** Of the edge of what was seen, and of surfaces seen only from afar, in square metres. */
  area: number;
  /** Samples of that area. */
  points: Vec3[];
  /** The gaps in planes that it shows, and the ids of those planes. */
  gaps: Vec3[];
  planes: number[];
}

const SCANS = 5;
const [SITES, TRIES] = [400, 20_000];
/** A hand holds a camera this clear of things, and this near the heights at which the capture was taken. */
const [HAND_CLEARANCE, HAND_REACH] = [0.25, 0.5];
const FRONTIER_SAMPLES = 3000;
/** A camera was pointed at what lay this near it, and this far inside its view. */
const [INTEREST_METRES, WELL_IN_VIEW_METRES] = [3.5, 0.2];
/** What no camera was pointed at counts this little, and what this share of them were counts in full. */
const [LEAST_INTEREST, FULL_INTEREST_SHARE] = [0.05, 0.25];
const SITE_SCATTER_METRES = 2;

/** The few views that would add most to a recorded capture. Each is chosen for what those before it leave. */
export async function nextScans(
  voxels: VoxelMap,
  graph: AssessedGraph,
  cameras: readonly Camera[],
  random: Random,
): Promise<NextScan[]> {
  const { best: strategy } = STRATEGIES;
  const [, search] = strategy.searches;
  const [lens] = cameras;
  const sites = await handSites(voxels, cameras, random);
  const directions = fibonacciSphere(2 * search.directions);
  const eyes = cameras.map(cameraPosition);
  const frusta = cameras.map(frustumPlanes);
  const frontier = await sampleFrontier(voxels, gridBox(voxels.grid), FRONTIER_SAMPLES, random);
  const gapTargets = graphTargets(graph, strategy, search, new Map()).filter(
    ({ gapOf }) => gapOf !== undefined,
  );
  // What the cameras kept pointing at matters most: the back of the subject, not the edge of the capture.
  let targets = [...frontier, ...gapTargets].map((target): Target & { area: number } => {
    const {
      position,
      gains: [, area, structural, settled],
    } = target;
    const looks = frusta.filter(
      (planes, i) =>
        vec3.distance(eyes[i], position) < INTEREST_METRES &&
        planes.every((plane) => distanceToPlane(plane, position) > WELL_IN_VIEW_METRES),
    );
    const interest = Math.min(1, LEAST_INTEREST + looks.length / (FULL_INTEREST_SHARE * cameras.length));
    return { ...target, area, gains: [0, area * interest, structural * interest, settled] };
  });
  const scans: NextScan[] = [];
  while (scans.length < SCANS) {
    const scores = await scoreViews(voxels, lens, targets, sites, directions);
    const options = sites.flatMap((_, site) =>
      directions.map((_, direction) => ({
        site,
        direction,
        gain: totalGain(scores.gainsOf(site, direction), search),
      })),
    );
    const best = greatest(options, ({ gain }) => gain);
    if (!best || best.gain < search.minGain) break;
    const camera = { ...lens, worldFromCamera: poseOf(facing(sites[best.site], directions[best.direction])) };
    const seen = new Set(
      scores.seenFrom(best.site).filter(({ position }) => maySee(camera, Float32Array.from(position))),
    );
    targets = targets.filter((target) => !seen.has(target));
    const unseen = [...seen].filter(({ area }) => area > 0);
    const gaps = [...seen].filter(({ gapOf }) => gapOf !== undefined);
    scans.push({
      camera,
      area: sum(unseen, ({ area }) => area),
      points: unseen.map(({ position }) => position),
      gaps: gaps.map(({ position }) => position),
      planes: [...new Set(gaps.flatMap(({ gapOf }) => gapOf ?? []))],
    });
  }
  return scans;
}

/** Places known to be free, and those of the cameras themselves. */
async function handSites(voxels: VoxelMap, cameras: readonly Camera[], random: Random): Promise<Vec3[]> {
  const field = new DistanceField();
  await field.refresh(voxels);
  const sites = Array.from({ length: SITES / 8 }, () => cameraPosition(random.pick(cameras)));
  for (let i = 0; i < TRIES && sites.length < SITES; i++) {
    const [x, y, z] = cameraPosition(random.pick(cameras));
    const site = [
      x + SITE_SCATTER_METRES * random.normal(),
      y + random.between(-1, 1) * HAND_REACH,
      z + SITE_SCATTER_METRES * random.normal(),
    ];
    if (field.at(site) > HAND_CLEARANCE) sites.push(site);
  }
  return sites;
}

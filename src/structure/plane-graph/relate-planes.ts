import { range } from "d3-array";
import { boundsOf } from "../../geometry/box.ts";
import { DisjointSets } from "../../geometry/disjoint-sets.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import { distanceBetweenRectangles } from "./rectangle.ts";

/** Each is from `ANOMALY_FLOOR` to 1. */
export interface Anomalies {
  /** It has few edges in the tree. */
  connectivity: number;
  /** Planes near it have no edge with it: they nearly meet, but were not seen to. */
  neighbourhood: number;
  /** It is neither parallel nor square to its neighbours. */
  geometry: number;
}

export interface Relations {
  /** The minimum spanning tree's edges; a forest, where parts of the map are far apart. */
  tree: [number, number][];
  planes: { degree: number; betweenness: number; anomalies: Anomalies }[];
}

interface Outlined {
  normal: Vec3;
  corners: Vec3[];
  area: number;
}

interface Pair {
  ends: [number, number];
  /** Less for a more reliable relation. */
  weight: number;
  /** From the nearer of parallel and square, in radians. */
  skew: number;
}

/** In a room's metres. */
const NEIGHBOURHOOD = 0.75;
/** Parallel neighbours always have an edge, and square ones only within a fifth of `NEIGHBOURHOOD`. */
const MAX_EDGE_WEIGHT = 0.6;
const ANOMALY_FLOOR = 0.1;
const FULL_SKEW = (15 * Math.PI) / 180;

export function relatePlanes(planes: readonly Outlined[], scale: number): Relations {
  const pairs = neighbouringPairs(planes, NEIGHBOURHOOD * scale);
  const edges = pairs.filter(({ weight }) => weight < MAX_EDGE_WEIGHT);
  const tree = spanningTree(planes.length, edges);
  const branches = planes.map((): number[] => []);
  for (const [a, b] of tree) {
    branches[a].push(b);
    branches[b].push(a);
  }
  // A neighbour counts by its width, so that a wall says more than the many facets of a vase.
  const sums = planes.map(() => ({ all: 0, unlinked: 0, skew: 0 }));
  for (const { ends, weight, skew } of pairs) {
    for (let end = 0; end < 2; end++) {
      const [sum, width] = [sums[ends[end]], Math.sqrt(planes[ends[1 - end]].area)];
      sum.all += width;
      sum.skew += width * Math.min(1, skew / FULL_SKEW);
      if (weight >= MAX_EDGE_WEIGHT) sum.unlinked += width;
    }
  }
  const floored = (score: number): number => ANOMALY_FLOOR + (1 - ANOMALY_FLOOR) * score;
  const betweenness = betweennessIn(branches);
  return {
    tree,
    planes: sums.map(({ all, unlinked, skew }, i) => ({
      degree: branches[i].length,
      betweenness: betweenness[i],
      anomalies: {
        connectivity: floored(Math.exp(-branches[i].length / 2)),
        neighbourhood: floored(all ? unlinked / all : 1),
        geometry: floored(all ? skew / all : 1),
      },
    })),
  };
}

/** Sweeps along x, so that most distant pairs are never looked at. */
function neighbouringPairs(planes: readonly Outlined[], reach: number): Pair[] {
  const boxes = planes.map(({ corners }) => boundsOf(corners.flat()));
  const order = range(planes.length).sort((a, b) => boxes[a].min[0] - boxes[b].min[0]);
  const pairs: Pair[] = [];
  order.forEach((a, place) => {
    const { min, max } = boxes[a];
    for (let next = place + 1; next < order.length && boxes[order[next]].min[0] < max[0] + reach; next++) {
      const b = order[next];
      if (boxes[b].min[1] > max[1] + reach || boxes[b].max[1] < min[1] - reach) continue;
      if (boxes[b].min[2] > max[2] + reach || boxes[b].max[2] < min[2] - reach) continue;
      const distance = distanceBetweenRectangles(planes[a].corners, planes[b].corners);
      if (distance > reach) continue;
      const alignment = Math.min(1, Math.abs(vec3.dot(planes[a].normal, planes[b].normal)));
      pairs.push({
        ends: [a, b],
        weight: (1 - alignment + distance / reach) / 2,
        skew: Math.min(Math.acos(alignment), Math.asin(alignment)),
      });
    }
  });
  return pairs;
}

/** Kruskal's algorithm. */
function spanningTree(count: number, edges: Pair[]): [number, number][] {
  const sets = new DisjointSets(count);
  return edges
    .sort((a, b) => a.weight - b.weight)
    .map(({ ends }) => ends)
    .filter((ends) => sets.join(...ends));
}

/** The share of all pairs of other nodes whose path passes through each node. */
function betweennessIn(branches: readonly number[][]): number[] {
  const count = branches.length;
  const parents = new Map<number, number>();
  const [sizes, paths] = [1, 0].map((start) => branches.map(() => start));
  for (let root = 0; root < count; root++) {
    if (parents.has(root)) continue;
    parents.set(root, -1);
    const reached = [root];
    for (const node of reached) {
      for (const child of branches[node].filter((other) => !parents.has(other))) {
        parents.set(child, node);
        reached.push(child);
      }
    }
    for (const node of reached.reverse()) {
      paths[node] += (sizes[node] - 1) * (reached.length - sizes[node]);
      if (node === root) continue;
      const parent = parents.get(node) as number;
      paths[parent] += sizes[node] * (sizes[parent] - 1);
      sizes[parent] += sizes[node];
    }
  }
  return paths.map((through) => through / Math.max(1, ((count - 1) * (count - 2)) / 2));
}

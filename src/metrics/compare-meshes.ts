import { mean } from "d3-array";
import { type BufferAttribute, DoubleSide, Ray, Triangle, Vector3 } from "three";
import type { HitPointInfo, MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";
import { treeOf } from "../geometry/triangle-tree.ts";

/** Distances are unsquared point-to-surface means, in metres. */
export interface MeshComparison {
  /** From the result to the truth. */
  accuracy: number;
  /** From the truth's outer surface to the result. */
  completeness: number;
  chamfer: number;
  /** The mean absolute cosine between a sample's normal and the nearest triangle's, over both directions. */
  normalConsistency: number;
  /** The harmonic mean of the two shares of samples within that distance. */
  fScore1cm: number;
  fScore5cm: number;
}

const SAMPLES = 10_000;
const ESCAPE_RAYS = 48;

/** A mesh made ready for comparing, which for a truth is worth doing once. @internal */
export interface Sampled {
  tree: MeshBVH;
  /** Each a point and its normal. */
  samples: Ray[];
}

/** @internal */
export function sampledResult(mesh: Mesh): Sampled {
  return { tree: treeOf(mesh), samples: samplesOf(mesh, SAMPLES, new Random(0)) };
}

/** @internal */
export function sampledTruth(mesh: Mesh): Sampled {
  const tree = treeOf(mesh);
  return { tree, samples: outerSamples(mesh, tree, new Random(1)) };
}

/** Both meshes are taken as they stand: nothing is aligned or culled. @internal */
export function compareMeshes(result: Sampled, truth: Sampled): MeshComparison {
  const directions = [nearest(result.samples, truth.tree), nearest(truth.samples, result.tree)];
  const means = (value: (match: Match) => number): number[] =>
    directions.map((matches) => mean(matches, value) ?? 0);
  const fScore = (metres: number): number => {
    const [precision, recall] = means(({ distance }) => Number(distance < metres));
    return (2 * precision * recall) / (precision + recall || 1);
  };
  const [accuracy, completeness] = means(({ distance }) => distance);
  return {
    accuracy,
    completeness,
    chamfer: (accuracy + completeness) / 2,
    normalConsistency: mean(means(({ cosine }) => cosine)) ?? 0,
    fScore1cm: fScore(0.01),
    fScore5cm: fScore(0.05),
  };
}

interface Match {
  distance: number;
  cosine: number;
}

function nearest(samples: Ray[], tree: MeshBVH): Match[] {
  const { index, attributes } = tree.geometry;
  const [triangle, normal] = [new Triangle(), new Vector3()];
  return samples.map(({ origin, direction }) => {
    const { distance, faceIndex } = tree.closestPointToPoint(origin) as HitPointInfo;
    const [a, b, c] = [0, 1, 2].map((k) => (index as BufferAttribute).getX(faceIndex * 3 + k));
    triangle.setFromAttributeAndIndices(attributes.position, a, b, c).getNormal(normal);
    return { distance, cosine: Math.abs(normal.dot(direction)) };
  });
}

function samplesOf(mesh: Mesh, count: number, random: Random): Ray[] {
  const { positions, normals } = sampleSurface(mesh, count, random);
  return Array.from(
    { length: count },
    (_, i) => new Ray(new Vector3().fromArray(positions, i * 3), new Vector3().fromArray(normals, i * 3)),
  );
}

/** Points from which some ray escapes: faces buried inside a mesh are no part of its shape. */
function outerSamples(mesh: Mesh, tree: MeshBVH, random: Random): Ray[] {
  const directions = Array.from({ length: ESCAPE_RAYS }, () =>
    new Vector3(random.normal(), random.normal(), random.normal()).normalize(),
  );
  const outer = (count: number): Ray[] =>
    samplesOf(mesh, count, random).filter(({ origin }) =>
      directions.some((direction) => !tree.raycastFirst(new Ray(origin, direction), DoubleSide, 1e-4)),
    );
  const first = outer(SAMPLES);
  return [
    ...first,
    ...outer(Math.round((SAMPLES - first.length) * (SAMPLES / Math.max(first.length, SAMPLES / 20)))),
  ];
}

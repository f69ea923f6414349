import { mean } from "d3-array";
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { Mesh } from "../geometry/mesh.ts";
import { Random } from "../geometry/random.ts";
import { sampleSurface } from "../geometry/sample-surface.ts";

/** Distances are unsquared point-to-surface means, in metres. */
export interface MeshComparison {
  /** From the result to the truth. */
  accuracy: number;
  /** From the truth's outer surface to the result. */
  completeness: number;
  chamfer: number;
  /** The harmonic mean of the two shares within a centimetre. */
  fScore: number;
}

const SAMPLES = 10_000;
const F_SCORE_METRES = 0.01;
const ESCAPE_RAYS = 48;

/** Both meshes are taken as they stand: nothing is aligned or culled. */
export function compareMeshes(result: Mesh, truth: Mesh): MeshComparison {
  const random = new Random(0);
  const [resultTree, truthTree] = [result, truth].map(treeOf);
  const distances = (points: Vector3[], tree: MeshBVH): number[] =>
    points.map((point) => tree.closestPointToPoint(point)?.distance ?? Infinity);
  const toTruth = distances(samplesOf(result, SAMPLES, random), truthTree);
  const toResult = distances(outerSamples(truth, truthTree, random), resultTree);
  const [accuracy, completeness] = [toTruth, toResult].map((all) => mean(all) ?? 0);
  const [precision, recall] = [toTruth, toResult].map(
    (all) => mean(all, (distance) => Number(distance < F_SCORE_METRES)) ?? 0,
  );
  return {
    accuracy,
    completeness,
    chamfer: (accuracy + completeness) / 2,
    fScore: (2 * precision * recall) / (precision + recall || 1),
  };
}

function treeOf({ positions, indices }: Mesh): MeshBVH {
  // The tree reorders the indices that it is given.
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry.setAttribute("position", new BufferAttribute(positions, 3)));
}

function samplesOf(mesh: Mesh, count: number, random: Random): Vector3[] {
  const { positions } = sampleSurface(mesh, count, random);
  return Array.from({ length: count }, (_, i) => new Vector3().fromArray(positions, i * 3));
}

/** Points from which some ray escapes: faces buried inside a mesh are no part of its shape. */
function outerSamples(mesh: Mesh, tree: MeshBVH, random: Random): Vector3[] {
  const directions = Array.from({ length: ESCAPE_RAYS }, () =>
    new Vector3(random.normal(), random.normal(), random.normal()).normalize(),
  );
  const outer = (count: number): Vector3[] =>
    samplesOf(mesh, count, random).filter((point) =>
      directions.some((direction) => !tree.raycastFirst(new Ray(point, direction), DoubleSide, 1e-4)),
    );
  const first = outer(SAMPLES);
  return [
    ...first,
    ...outer(Math.round((SAMPLES - first.length) * (SAMPLES / Math.max(first.length, SAMPLES / 20)))),
  ];
}

import type { MeshBVH } from "three-mesh-bvh";
import type { FrameStack } from "../../frames/frame-stack.ts";
import type { Kernel } from "../../gpu/kernel.ts";
import type { Scope } from "../../gpu/scope.ts";
import type { Weights } from "../loss-terms.ts";
import type { Body, Pose } from "./body.ts";
import { Equations } from "./equations.ts";
import * as kernels from "./kernels.ts";
import { nearestLattices } from "./lattices.ts";
import { triangleTree, uploadTrees } from "./triangle-trees.ts";

const { POINTS, RIMS, SURFELS, SAMPLE_FLOATS, SURFEL_FLOATS, SUMS_FLOATS, TRIAL_FLOATS } = kernels;

export interface Trial {
  body: Body;
  pose: Pose;
  /** In metres: residuals much larger are outliers. */
  width: number;
  /** What a descent may narrow it to. */
  minWidth?: number;
}

/** How closely to look: the numbers of measured points, of places on the outlines, and of probes on the surface. */
export interface Detail {
  points: number;
  rims: number;
  probes: number;
  /** Whether points and rims are rays against the triangles, which is exact but does not reach far. */
  isExact: boolean;
}

/** Samples a thread. */
const [MATCHES_EACH, RAYS_EACH] = [160, 32];
/** Threads a submission, which keeps each one short. */
const MAX_THREADS = 8192;
const COLOR_POINTS = 256;
/** A sphere's area over its RMS radius squared, doubled since about half of an object is seen. */
const AREA_PER_SQUARE_RADIUS = 8 * Math.PI;

/** The data's cost for any number of trials at once, and its normal equations, summed for each on the GPU. */
export class Objective {
  /** By the index of the body, once `prepareRays` has made them. */
  readonly trees = new Map<number, MeshBVH>();
  #buffers: Record<string, GPUBuffer>;

  constructor(
    private readonly scope: Scope,
    stack: FrameStack,
    bodies: readonly Body[],
    private readonly weights: Weights,
  ) {
    const { lattices, cells } = nearestLattices(
      scope,
      bodies.flatMap(({ index, surfels, box, evidence }) => [
        { floats: surfels, stride: SURFEL_FLOATS, box, firstSite: index * SURFELS },
        {
          floats: evidence.samples,
          stride: SAMPLE_FLOATS,
          weightAt: 7,
          box: evidence.box,
          firstSite: index * (POINTS + RIMS),
        },
      ]),
    );
    const described = bodies.map(({ index, area, evidence: { frames, radius } }) => ({
      surface: lattices[2 * index],
      measured: lattices[2 * index + 1],
      areaRatio: area / (AREA_PER_SQUARE_RADIUS * radius ** 2),
      spacing: Math.sqrt(area / SURFELS),
      frames,
    }));
    const joined = (part: (body: Body) => Float32Array): GPUBuffer => {
      const buffer = scope.buffer(bodies.length * part(bodies[0]).byteLength);
      for (const body of bodies) scope.gpu.write(buffer, part(body), body.index * part(body).byteLength);
      return buffer;
    };
    this.#buffers = {
      ...stack.buffers,
      cells,
      bodies: scope.upload(kernels.packBodies(described)),
      samples: joined(({ evidence }) => evidence.samples),
      surfels: joined(({ surfels }) => surfels),
      trials: scope.buffer(MAX_THREADS * TRIAL_FLOATS * 4),
      results: scope.buffer(MAX_THREADS * SUMS_FLOATS * 4),
      totals: scope.buffer(MAX_THREADS * SUMS_FLOATS * 4),
    };
  }

  /** Exact trials need this first. */
  async prepareRays(bodies: readonly Body[]): Promise<void> {
    for (const body of bodies) this.trees.set(body.index, await triangleTree(body));
    Object.assign(this.#buffers, uploadTrees(this.scope, this.trees));
  }

  async evaluate(all: readonly Trial[], detail: Detail): Promise<Equations[]> {
    const { gpu } = this.scope;
    const matches = detail.isExact
      ? { ...detail, points: COLOR_POINTS, rims: 0, pointWeight: 0 }
      : { ...detail, pointWeight: 1 };
    const matchBlocks = Math.ceil((matches.points + matches.rims + matches.probes) / MATCHES_EACH);
    const rayBlocks = detail.isExact ? Math.ceil(detail.points / RAYS_EACH) : 0;
    const blockStride = matchBlocks + rayBlocks;
    const batch = Math.floor(MAX_THREADS / blockStride);
    const termWeights = kernels.DATA_TERMS.map((term) => this.weights[term] ?? 0);
    const equations: Equations[] = [];
    for (let first = 0; first < all.length; first += batch) {
      const trials = all.slice(first, first + batch);
      const shared = { trialCount: trials.length, blockStride, termWeights };
      const dispatch = (kernel: Kernel, params: object, threadsEach: number): void =>
        gpu.dispatch(
          kernel,
          { ...this.#buffers, params: { ...shared, ...params, blockCount: threadsEach } },
          trials.length * threadsEach,
        );
      gpu.write(this.#buffers.trials, packTrials(trials));
      dispatch(kernels.matchNearest, matches, matchBlocks);
      if (detail.isExact) dispatch(kernels.castRays, { ...detail, firstBlock: matchBlocks }, rayBlocks);
      if (blockStride > 1) dispatch(kernels.reduce, {}, SUMS_FLOATS / 4);
      const totals = this.#buffers[blockStride > 1 ? "totals" : "results"];
      const sums = new Float32Array(await gpu.read(totals, trials.length * SUMS_FLOATS * 4));
      for (let i = 0; i < trials.length; i++)
        equations.push(new Equations(sums.subarray(i * SUMS_FLOATS), this.weights));
    }
    return equations;
  }
}

function packTrials(trials: readonly Trial[]): Float32Array {
  const floats = new Float32Array(trials.length * TRIAL_FLOATS);
  const words = new Uint32Array(floats.buffer);
  trials.forEach(({ body, pose: { rotation, translation, scale }, width }, i) => {
    floats.set([...rotation, ...translation, 0, ...scale, width, body.evidence.tolerance], i * TRIAL_FLOATS);
    words[i * TRIAL_FLOATS + 7] = body.index;
  });
  return floats;
}

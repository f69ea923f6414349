import type { Bindings } from "../gpu/gpu.ts";
import type { Kernel } from "../gpu/kernel.ts";
import type { PrefixSum } from "../gpu/scan.ts";
import { RadixSort } from "../gpu/sort.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS } from "./gaussians.ts";
import { PAIR_GRADIENT_BYTES, SPLAT_BYTES, type SplatKernels, TILE_BYTES } from "./kernels.ts";
import type { Plan } from "./planner.ts";
import type { BatchSize } from "./view-batch.ts";
import type { Workspace } from "./workspace.ts";

export interface Job {
  workspace: Workspace;
  kernels: SplatKernels;
  size: BatchSize;
  plan: Plan;
  dilation: number;
  inputs: Record<"gaussians" | "views" | "shortfall", GPUBuffer>;
}

/** The bindings of one round, which hold all that its backward pass needs. */
type Round = Bindings & { params: object };

/** Sorts the splats by depth, and draws them from the front, a round at a time. */
export function recordForward(job: Job): { image: GPUBuffer; rounds: Round[] } {
  const { workspace, kernels, size, plan, dilation } = job;
  const { gpu } = workspace;
  const { splatCount, tileCount, pixelCount } = size;
  const flagBytes = (tileCount + 1) * 4;
  const shared = {
    ...job.inputs,
    params: { ...size, ...plan, dilation },
    queue: workspace.zeroed("queue", 8),
    closed: workspace.zeroed("closed", flagBytes),
    closedBefore: workspace.zeroed("closedBefore", flagBytes),
    drawnIn: workspace.zeroed("drawnIn", flagBytes),
    image: workspace.zeroed("image", pixelCount * PIXEL_FLOATS * 4),
    carried: workspace.buffer("carried", pixelCount * 8),
    splats: workspace.buffer("splats", splatCount * SPLAT_BYTES),
  };
  const longestScan = Math.max(splatCount, tileCount + 1);
  const prefixSum = workspace.prefixSum(longestScan);
  const order = sortByDepth(job, shared, prefixSum);
  const byTile = sorter(job, "byTile", plan.roundPairs);

  const rounds = Array.from({ length: plan.rounds }, (_, i) => {
    const round = {
      ...shared,
      params: { ...shared.params, isLastRound: Number(i === plan.rounds - 1) },
      order,
      thisRound: workspace.buffer(`round ${i}`, 12),
      slotEnds: workspace.buffer(`slotEnds ${i}`, plan.roundSplats * 4),
      owners: workspace.buffer(`owners ${i}`, plan.roundPairs * 4),
      pairSlots: workspace.buffer(`pairSlots ${i}`, plan.roundPairs * 4),
      tiles: workspace.buffer(`tiles ${i}`, tileCount * TILE_BYTES),
    };
    if (i > 0) {
      gpu.copy(round.closed, round.closedBefore, flagBytes);
      prefixSum.scan(round.closedBefore, tileCount + 1);
    }
    gpu.dispatch(kernels.project, round, plan.roundSplats);
    prefixSum.scan(round.slotEnds, plan.roundSplats, round.queue);
    gpu.dispatch(kernels.startRound, round, 1);
    gpu.dispatch(kernels.emit, { ...round, pairTiles: byTile.keys }, plan.roundSplats);
    byTile.sort(round.thisRound, 32 - Math.clz32(tileCount), round.pairSlots);
    gpu.dispatch(kernels.findTiles, { ...round, pairTiles: byTile.keys }, tileCount);
    blendRound(job, kernels.blend, round);
    return round;
  });
  return { image: shared.image, rounds };
}

/** Goes through the rounds in the same order, and returns the gradient of each splat's Gaussian. */
export function recordBackward(job: Job, rounds: readonly Round[], v_image: GPUBuffer): GPUBuffer {
  const { workspace, kernels, size, plan } = job;
  const v_pairs = workspace.buffer("v_pairs", plan.roundPairs * PAIR_GRADIENT_BYTES);
  const v_splats = workspace.zeroed("v_splats", size.splatCount * GAUSSIAN_FLOATS * 4);
  for (const round of rounds) {
    blendRound(job, kernels.blendBackward, { ...round, v_image, v_pairs });
    workspace.gpu.dispatch(kernels.projectBackward, { ...round, v_pairs, v_splats }, plan.roundSplats);
  }
  return v_splats;
}

/** Returns the indices of the splats in view, nearest first, and puts their number in the queue. */
function sortByDepth(job: Job, shared: Bindings & { queue: GPUBuffer }, prefixSum: PrefixSum): GPUBuffer {
  const { workspace, kernels } = job;
  const { splatCount } = job.size;
  const byDepth = sorter(job, "byDepth", splatCount);
  const bindings = {
    ...shared,
    depths: workspace.buffer("depths", splatCount * 4),
    visible: workspace.buffer("visible", splatCount * 4),
    depthKeys: byDepth.keys,
    order: byDepth.values,
  };
  workspace.gpu.dispatch(kernels.cull, bindings, splatCount);
  prefixSum.scan(bindings.visible, splatCount);
  workspace.gpu.dispatch(kernels.compact, bindings, splatCount);
  byDepth.sort(shared.queue);
  return byDepth.values;
}

/** Each stretch is submitted by itself, since a watchdog times each submission. */
function blendRound({ workspace: { gpu }, kernels, size, plan }: Job, kernel: Kernel, round: Round): void {
  for (let stretch = 0; stretch < plan.stretches; stretch++) {
    const params = { ...round.params, stretch };
    gpu.dispatch(kernel, { ...round, params }, size.tileCount * kernels.threadsPerTile);
    gpu.submit();
  }
}

function sorter({ workspace, kernels }: Job, name: string, keys: number): RadixSort {
  return workspace.hold(name, keys, (scope, n) => new RadixSort(scope, n, kernels.threadsPerTile > 1));
}

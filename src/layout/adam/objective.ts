import type { FrameStack } from "../../frames/frame-stack.ts";
import { packPlanes } from "../../geometry/pack-planes.ts";
import type { Scope } from "../../gpu/scope.ts";
import { GAUSSIAN_FLOATS } from "../../splat/gaussians.ts";
import type { Render } from "../../splat/rasterizer.ts";
import type { Room } from "../../structure/room.ts";
import type { Body } from "./body.ts";
import * as kernels from "./kernels.ts";
import type { Target } from "./prepare-targets.ts";
import { makeTerms, type Terms } from "./terms.ts";

const { PROXY_SIZE, PROBES, BLOCK_SIZE, MAX_CROP_SIDE, EVERY_OBJECT, LOSS_FLOATS } = kernels;

export const VIEWS_PER_STEP = 3;

export interface Problem {
  stack: FrameStack;
  room: Room;
  bodies: readonly Body[];
  distances: GPUBuffer;
  weights: Terms;
}

/** Eq. 13 and its gradient to every pose, on the GPU. It knows nothing of the optimiser. */
export class Objective {
  /** `losses` is the result, an `array<Loss>` by object. */
  readonly buffers: Record<"losses" | "bodies" | "crops", GPUBuffer> & Record<string, GPUBuffer>;

  constructor(
    scope: Scope,
    private readonly problem: Problem,
  ) {
    const { stack, room, bodies, distances } = problem;
    const proxyBytes = PROXY_SIZE * GAUSSIAN_FLOATS * 4;
    const proxies = scope.buffer(bodies.length * proxyBytes);
    for (const [i, { proxy }] of bodies.entries()) scope.gpu.write(proxies, proxy, i * proxyBytes);
    const maxViews = bodies.length * VIEWS_PER_STEP + 1;
    const maxSplats = bodies.length * (VIEWS_PER_STEP + 1) * PROXY_SIZE;
    this.buffers = {
      ...stack.buffers,
      distances,
      proxies,
      bodies: scope.upload(kernels.packBodies(bodies)),
      planes: scope.upload(packPlanes(room.floor ? [room.floor, ...room.walls] : room.walls)),
      gaussians: scope.buffer(proxies.size),
      crops: scope.buffer(maxViews * kernels.CROP_BYTES),
      rowLosses: scope.buffer(maxViews * MAX_CROP_SIDE * 16),
      v_blocks: scope.buffer((maxSplats / BLOCK_SIZE) * kernels.TWIST_BYTES),
      contacts: scope.buffer(bodies.length * PROBES * kernels.CONTACT_BYTES),
      losses: scope.buffer(bodies.length * LOSS_FLOATS * 4),
    };
  }

  /**
   * Records the loss at the poses in `states`, summed over `targets`: at most `VIEWS_PER_STEP` for each object,
   * and one of the scene. A step of an optimiser gives its `progress`, from 0 to 1. Without that there is
   * no gradient, the loss is that of the last step, and only the terms that come from images mean anything.
   */
  record(render: Render, states: GPUBuffer, targets: readonly Target[], progress?: number): void {
    const { stack, bodies, weights } = this.problem;
    const { gpu } = stack;
    const objectCount = bodies.length;
    const views = targets.map(({ camera, object }) =>
      object === EVERY_OBJECT
        ? { camera, firstGaussian: 0, gaussianCount: objectCount * PROXY_SIZE }
        : { camera, firstGaussian: object * PROXY_SIZE, gaussianCount: PROXY_SIZE },
    );
    const splatCount = views.reduce((sum, view) => sum + view.gaussianCount, 0);
    const own = [weights.mask, weights.color, weights.depth, weights.boundary];
    const params = {
      weights: { ...weights, own },
      objectCount,
      viewCount: views.length,
      splatCount,
      progress: progress ?? 1,
    };
    const inputs = { ...this.buffers, params, states };

    gpu.write(this.buffers.crops, kernels.packCrops(targets));
    gpu.dispatch(kernels.place, inputs, objectCount * PROXY_SIZE);
    const rendering = render(this.buffers.gaussians, views);
    const bindings = { ...inputs, ...rendering };
    gpu.dispatch(kernels.imageLoss, bindings, [MAX_CROP_SIDE, views.length]);
    if (progress !== undefined) {
      gpu.dispatch(kernels.reduce, { ...bindings, v_splats: rendering.backward() }, splatCount / BLOCK_SIZE);
      gpu.dispatch(kernels.penetration, bindings, objectCount * PROBES);
    }
    gpu.dispatch(kernels.gather, bindings, objectCount);
  }

  /** Each object's terms, without their weights, as last recorded. */
  async readTerms(): Promise<Terms[]> {
    const { stack, bodies } = this.problem;
    const losses = new Float32Array(await stack.gpu.read(this.buffers.losses));
    return bodies.map((_, object) => makeTerms((_, k) => losses[object * LOSS_FLOATS + k]));
  }
}

import type { Gpu } from "../gpu/gpu.ts";
import { suitsTeams } from "../gpu/team.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS } from "./gaussians.ts";
import { ALONE, IN_TEAMS, type SplatKernels } from "./kernels.ts";
import { Planner } from "./planner.ts";
import { recordBackward, recordForward } from "./record-passes.ts";
import { batchViews, type SplatView } from "./view-batch.ts";
import { Workspace } from "./workspace.ts";

/** What fits WebGPU's default 128 MiB binding. A splat is a Gaussian in a view. */
export const MAX_SPLATS = 2 ** 21;
export const MAX_PIXELS = 2 ** 22;
/** A thread walks all of its splat's rows of tiles, so this bounds the time that it takes. */
const MAX_SIDE = 8192;

export interface RasterizerOptions {
  /** Added to each splat's variance, in square pixels. It must be positive. */
  dilation?: number;
  /** The most overlaps of a splat with a tile that are drawn at once. More take several rounds. */
  roundPairs?: number;
  /** Whether a workgroup shares a large tile, or each thread has a small one. By default the adapter decides. */
  teams?: boolean;
}

/** A rendered batch of views. It lasts until the next is rendered. */
export interface Rendering {
  /** `array<View>`, which says where each view's pixels and splats start. */
  views: GPUBuffer;
  /** `array<Pixel>`: the views one after another, each row-major. */
  image: GPUBuffer;
  /** `array<Pixel>`, for the caller to fill with the gradient of its loss. */
  v_image: GPUBuffer;
  /** Returns an `array<Gaussian>` of gradients, one a splat: each view's Gaussians, one view after another. */
  backward(): GPUBuffer;
}

export type Render = (gaussians: GPUBuffer, views: readonly SplatView[]) => Rendering;

/** The differentiable Gaussian rasterizer. Its buffers grow to fit, and `dispose` frees them. */
export class SplatRasterizer {
  readonly #dilation: number;
  readonly #kernels: SplatKernels;
  readonly #planner: Planner;
  readonly #workspace: Workspace;

  constructor(
    readonly gpu: Gpu,
    { dilation = 0.3, roundPairs = 2 ** 21, teams = suitsTeams(gpu) }: RasterizerOptions = {},
  ) {
    this.#dilation = dilation;
    this.#kernels = teams ? IN_TEAMS : ALONE;
    this.#planner = new Planner(roundPairs);
    this.#workspace = new Workspace(gpu);
  }

  /**
   * Calls `record`, which may render any number of times and never waits for the GPU. Only the GPU knows how
   * much there is to draw. If some was left, this allows for more and calls `record` again, so `record` must not
   * overwrite its own inputs.
   */
  async run<T>(record: (render: Render) => T): Promise<T> {
    for (;;) {
      const shortfall = this.#workspace.zeroed("shortfall", 12);
      const result = record((gaussians, views) => this.#render(gaussians, views, shortfall));
      const [undrawnSplats, roundPairs, tilePairs] = new Uint32Array(await this.gpu.read(shortfall, 12));
      if (undrawnSplats === 0 && tilePairs === 0) return result;
      this.#planner.learn({ undrawnSplats, roundPairs, tilePairs });
    }
  }

  dispose(): void {
    this.#workspace.dispose();
  }

  #render(gaussians: GPUBuffer, splatViews: readonly SplatView[], shortfall: GPUBuffer): Rendering {
    const [workspace, kernels] = [this.#workspace, this.#kernels];
    const { size, packed } = batchViews(splatViews, kernels.tile);
    refuseAbove(MAX_SPLATS, size.splatCount, "Gaussians, counted once in each view");
    refuseAbove(MAX_PIXELS, size.pixelCount, "pixels");
    for (const { camera } of splatViews)
      refuseAbove(MAX_SIDE, Math.max(camera.width, camera.height), "pixels along a side");
    const held = gaussians.size / (GAUSSIAN_FLOATS * 4);
    if (splatViews.some((view) => view.firstGaussian + view.gaussianCount > held))
      throw new RangeError("A view names more Gaussians than the buffer holds.");

    const views = workspace.buffer("views", packed.length);
    this.gpu.write(views, packed);
    // An empty list of Gaussians is too small to bind.
    const inputs = { gaussians: held < 1 ? workspace.buffer("none", 0) : gaussians, views, shortfall };
    const plan = this.#planner.plan(size);
    const job = {
      workspace,
      kernels,
      size,
      plan,
      dilation: this.#dilation,
      inputs,
    };
    const { image, rounds } = recordForward(job);
    const v_image = workspace.buffer("v_image", size.pixelCount * PIXEL_FLOATS * 4);
    return { views, image, v_image, backward: () => recordBackward(job, rounds, v_image) };
  }
}

function refuseAbove(limit: number, count: number, what: string): void {
  if (count > limit)
    throw new RangeError(`One rendering takes at most ${limit} ${what}; this one has ${count}.`);
}

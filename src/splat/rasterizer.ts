import type { Gpu } from "../gpu/gpu.ts";
import { PrefixSum } from "../gpu/scan.ts";
import { Scope } from "../gpu/scope.ts";
import { RadixSort } from "../gpu/sort.ts";
import { GAUSSIAN_FLOATS, PIXEL_FLOATS } from "./gaussians.ts";
import * as kernels from "./kernels.ts";
import { batchViews, type SplatView } from "./view-batch.ts";

/** What fits WebGPU's default 128 MiB binding. A splat is a Gaussian in a view; a pair is a splat in a tile. */
export const MAX_SPLATS = 2 ** 21;
export const MAX_PIXELS = 2 ** 22;
export const MAX_PAIRS = 2 ** 25;

export interface RasterizerOptions {
  /** Added to each splat's variance, in square pixels. It must be positive. */
  dilation?: number;
  /** The pairs whose gradients are held at once. The backward pass takes more in several bands. */
  bandPairs?: number;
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

/** The first guess at the pairs; `run` corrects it. */
const PAIRS_PER_SPLAT = 4;
/** Spare room, so that a scene that changes slowly does not reallocate on every pass. */
const HEADROOM = 1.25;
/** Where `Counts.demand` lies. */
const DEMAND_OFFSET = 8;

/** The differentiable Gaussian rasterizer. Its buffers grow to fit, and `dispose` frees them. */
export class SplatRasterizer {
  readonly #options: Required<RasterizerOptions>;
  readonly #held = new Map<string, { scope: Scope; capacity: number; value: unknown }>();
  #pairDemand = 0;

  constructor(
    readonly gpu: Gpu,
    { dilation = 0.3, bandPairs = 2 ** 21 }: RasterizerOptions = {},
  ) {
    this.#options = { dilation, bandPairs };
  }

  /**
   * Calls `record`, which may render any number of times and never waits for the GPU. Only the GPU knows how
   * many pairs there are. If they did not fit, this makes room and calls `record` again, so `record` must not
   * overwrite its own inputs.
   */
  async run<T>(record: (render: Render) => T): Promise<T> {
    const counts = this.#buffer("counts", 16);
    for (;;) {
      let room = MAX_PAIRS;
      this.gpu.clear(counts);
      const result = record((gaussians, views) => {
        const { pairCapacity, ...rendering } = this.#render(gaussians, views, counts);
        room = Math.min(room, pairCapacity);
        return rendering;
      });
      const [demand] = new Uint32Array(await this.gpu.read(counts, 4, DEMAND_OFFSET));
      if (demand <= room) return result;
      refuseAbove(MAX_PAIRS, demand, "overlaps of a Gaussian with a tile");
      this.#pairDemand = demand;
    }
  }

  dispose(): void {
    for (const { scope } of this.#held.values()) scope.dispose();
    this.#held.clear();
  }

  #render(
    gaussians: GPUBuffer,
    views: readonly SplatView[],
    counts: GPUBuffer,
  ): Rendering & { pairCapacity: number } {
    const { gpu } = this;
    const { size, packed } = batchViews(views);
    const { splatCount, tileCount, pixelCount } = size;
    refuseAbove(MAX_SPLATS, splatCount, "Gaussians, counted once in each view");
    refuseAbove(MAX_PIXELS, pixelCount, "pixels");
    if (
      views.some((view) => (view.firstGaussian + view.gaussianCount) * GAUSSIAN_FLOATS * 4 > gaussians.size)
    )
      throw new RangeError("A view names more Gaussians than the buffer holds.");

    const pairs = Math.max(this.#pairDemand, splatCount * PAIRS_PER_SPLAT);
    const byTile = this.#hold("byTile", pairs, MAX_PAIRS, (scope, n) => new RadixSort(scope, n));
    const byDepth = this.#hold("byDepth", splatCount, MAX_SPLATS, (scope, n) => new RadixSort(scope, n));
    const prefixSum = this.#hold("prefixSum", splatCount, MAX_SPLATS, (scope, n) => new PrefixSum(scope, n));
    const pairCapacity = byTile.capacity;
    const buffers = {
      params: { ...size, pairCapacity, dilation: this.#options.dilation },
      gaussians,
      counts,
      views: this.#buffer("views", packed.length),
      splats: this.#buffer("splats", splatCount * kernels.SPLAT_BYTES),
      tileCounts: this.#buffer("tileCounts", splatCount * 4),
      visible: this.#buffer("visible", splatCount * 4),
      visibleCount: this.#buffer("visibleCount", 4),
      slotEnds: this.#buffer("slotEnds", splatCount * 4),
      owners: this.#buffer("owners", pairCapacity * 4),
      tiles: this.#buffer("tiles", tileCount * kernels.TILE_BYTES),
      image: this.#buffer("image", pixelCount * PIXEL_FLOATS * 4),
      v_image: this.#buffer("v_image", pixelCount * PIXEL_FLOATS * 4),
    };
    // The sorts swap their buffers, so these are looked up for each dispatch.
    const bindings = (): typeof buffers & Record<string, object> => ({
      ...buffers,
      depthKeys: byDepth.keys,
      order: byDepth.values,
      pairTiles: byTile.keys,
      pairSlots: byTile.values,
    });

    gpu.write(buffers.views, packed);
    gpu.clear(buffers.visibleCount);
    gpu.dispatch(kernels.project, bindings(), splatCount);
    prefixSum.scan(buffers.visible, splatCount);
    gpu.dispatch(kernels.compact, bindings(), splatCount);
    byDepth.sort(buffers.visibleCount);
    gpu.dispatch(kernels.orderCounts, bindings(), splatCount);
    prefixSum.scan(buffers.slotEnds, splatCount, buffers.visibleCount);
    gpu.dispatch(kernels.countPairs, bindings(), 1);
    gpu.dispatch(kernels.emit, bindings(), splatCount);
    gpu.submit();
    byTile.sort(counts, 32 - Math.clz32(tileCount));
    gpu.submit();
    gpu.dispatch(kernels.findTiles, bindings(), tileCount);
    gpu.dispatch(kernels.blend, bindings(), tileCount);

    const backward = (): GPUBuffer => {
      const bandPairs = Math.min(this.#options.bandPairs, pairCapacity);
      const gradients = {
        ...bindings(),
        carried: this.#buffer("carried", pixelCount * 8),
        v_pairs: this.#buffer("v_pairs", bandPairs * kernels.PAIR_GRADIENT_BYTES),
        v_splats: this.#buffer("v_splats", splatCount * GAUSSIAN_FLOATS * 4),
      };
      gpu.clear(gradients.v_splats);
      for (let first = 0; first < pairCapacity; first += bandPairs) {
        gpu.submit();
        const params = { ...buffers.params, band: [first, first + bandPairs] };
        gpu.dispatch(kernels.blendBackward, { ...gradients, params }, tileCount);
        gpu.dispatch(kernels.projectBackward, { ...gradients, params }, splatCount);
      }
      return gradients.v_splats;
    };
    return { views: buffers.views, image: buffers.image, v_image: buffers.v_image, backward, pairCapacity };
  }

  #buffer(name: string, bytes: number): GPUBuffer {
    // A binding must hold at least one of its structs, and the largest is a View.
    return this.#hold(name, Math.max(bytes, 128), 2 ** 27, (scope, capacity) => scope.buffer(capacity));
  }

  /** What `create` last made under this name, or a larger one if that is too small. */
  #hold<T>(name: string, needed: number, limit: number, create: (scope: Scope, capacity: number) => T): T {
    let held = this.#held.get(name);
    if (!held || held.capacity < needed) {
      held?.scope.dispose();
      const scope = new Scope(this.gpu);
      const capacity = Math.min(limit, Math.ceil(needed * HEADROOM) + 1);
      held = { scope, capacity, value: create(scope, capacity) };
      this.#held.set(name, held);
    }
    return held.value as T;
  }
}

function refuseAbove(limit: number, count: number, what: string): void {
  if (count > limit)
    throw new RangeError(`One rendering takes at most ${limit} ${what}; this one has ${count}.`);
}

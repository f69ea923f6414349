import type { FrameStack } from "../frames/frame-stack.ts";
import { frustumPlanes } from "../geometry/camera.ts";
import type { Gpu } from "../gpu/gpu.ts";
import { Scope } from "../gpu/scope.ts";
import { GAUSSIAN_FLOATS } from "../splat/gaussians.ts";
import { MAX_SPLATS, type Rendering, SplatRasterizer } from "../splat/rasterizer.ts";
import { Workspace } from "../splat/workspace.ts";
import { CHUNK, KERNELS, TILE } from "./kernels.ts";

/** One frame of a stack. */
export interface FrameRef {
  stack: FrameStack;
  frame: number;
  /** From `guessDepth`. Without it, a pixel with no depth seeds nothing. */
  guessed?: GPUBuffer;
}

/** The Gaussians that were drawn, and their indices in the map. */
export interface Drawn {
  visible: GPUBuffer;
  sources: GPUBuffer;
  count: number;
}

interface Storage {
  scope: Scope;
  capacity: number;
  gaussians: GPUBuffer;
  training: GPUBuffer;
  spheres: GPUBuffer;
}

export const MAX_GAUSSIANS = MAX_SPLATS;
/** A `Training` is as large. */
const GAUSSIAN_BYTES = GAUSSIAN_FLOATS * 4;
/** Splitting stops at this share of the limit, which leaves the rest for new surfaces. */
const SPLITTING_SHARE = 0.75;
const SPARE_GAUSSIANS = 2 ** 15;

/** A growing set of Gaussians on the GPU, which can be drawn from any frame at the cost of those in view. */
export class GaussianMap {
  readonly gpu: Gpu;
  readonly workspace: Workspace;
  count = 0;
  /** How many were ever appended. */
  seeded = 0;
  readonly #rasterizer: SplatRasterizer;
  #storage: Storage;

  constructor(scope: Scope) {
    this.gpu = scope.gpu;
    this.workspace = new Workspace(this.gpu);
    this.#rasterizer = new SplatRasterizer(this.gpu);
    this.#storage = this.#allocate(0);
    scope.defer(() => {
      for (const held of [this.workspace, this.#rasterizer, this.#storage.scope]) held.dispose();
    });
  }

  /** Spread these into a kernel's bindings. They are replaced when the map grows. */
  get buffers(): Pick<Storage, "gaussians" | "training" | "spheres"> {
    return this.#storage;
  }

  async read(): Promise<Float32Array> {
    return new Float32Array(await this.gpu.read(this.#storage.gaussians, this.count * GAUSSIAN_BYTES));
  }

  /** Makes room for up to `count` more Gaussians, which `write` puts after the others. */
  append(count: number, write: (firstGaussian: number, capacity: number) => void): void {
    const [first, old] = [this.count, this.#storage];
    this.count = Math.min(first + count, MAX_GAUSSIANS);
    this.seeded += this.count - first;
    if (this.count > old.capacity) {
      this.#storage = this.#allocate(this.count);
      for (const name of ["gaussians", "training", "spheres"] as const)
        this.gpu.copy(old[name], this.#storage[name]);
      old.scope.dispose();
    }
    write(first, this.count);
    this.#bound(first);
  }

  /** Prunes faint Gaussians, splits those with more than `splitError` under them, and clones those in gaps. */
  async densify(splitError: number, mayGrow = this.count < SPLITTING_SHARE * MAX_GAUSSIANS): Promise<void> {
    if (this.count === 0) return;
    const { gpu, count } = this;
    const old = this.#storage;
    const ends = this.workspace.buffer("offspring", count * 4);
    const params = { count, splitError, mayGrow: Number(mayGrow) };
    const bindings = { params, before: old.gaussians, trainingBefore: old.training, ends };
    const countOffspring = (): Promise<number> => {
      gpu.dispatch(KERNELS.countOffspring, bindings, count);
      return this.workspace.scanToTotal(ends, count);
    };
    this.count = await countOffspring();
    if (this.count > MAX_GAUSSIANS) {
      params.mayGrow = 0;
      this.count = await countOffspring();
    }
    this.#storage = this.#allocate(this.count);
    gpu.dispatch(KERNELS.rewrite, { ...bindings, ...this.buffers }, count);
    old.scope.dispose();
    this.#bound(0);
  }

  prune(): Promise<void> {
    return this.densify(0, false);
  }

  /**
   * Draws the map from a frame's camera, and lets `record` use the rendering, as `SplatRasterizer.run` does.
   * With a `range`, what lies beyond it, or well behind the frame's own depth, is left out.
   */
  async draw<T>(view: FrameRef, record: (rendering: Rendering, drawn: Drawn) => T, range = 0): Promise<T> {
    const drawn = await this.#selectVisible(view, range);
    const views = [{ camera: view.stack.cameras[view.frame], firstGaussian: 0, gaussianCount: drawn.count }];
    return this.#rasterizer.run((render) => record(render(drawn.visible, views), drawn));
  }

  async #selectVisible({ stack, frame }: FrameRef, range: number): Promise<Drawn> {
    const { gpu, workspace } = this;
    const camera = stack.cameras[frame];
    const [chunks, tiles] = [
      Math.ceil(this.count / CHUNK),
      [camera.width, camera.height].map((side) => Math.ceil(side / TILE)),
    ];
    const params = {
      frame: stack.uniformOf(frame),
      borders: frustumPlanes(camera).map(({ normal, offset }) => [...normal, offset]),
      count: this.count,
      range,
    };
    const bindings = {
      ...stack.buffers,
      ...this.buffers,
      params,
      farthest: workspace.buffer("farthest", tiles[0] * tiles[1] * 8),
      masks: workspace.buffer("masks", chunks * 4),
      ends: workspace.buffer("chunkEnds", chunks * 4),
    };
    for (const kernel of range > 0 ? [KERNELS.findFarthest, KERNELS.spreadFarthest] : [])
      gpu.dispatch(kernel, bindings, tiles);
    gpu.dispatch(KERNELS.markVisible, bindings, chunks);
    const count = await workspace.scanToTotal(bindings.ends, chunks);
    const listed = {
      sources: workspace.buffer("sources", count * 4),
      visible: workspace.buffer("visible", count * GAUSSIAN_BYTES),
    };
    gpu.dispatch(KERNELS.listVisible, { ...bindings, ...listed }, chunks);
    gpu.dispatch(KERNELS.gatherVisible, { ...bindings, ...listed, params: { count } }, count);
    return { ...listed, count };
  }

  #bound(firstGaussian: number): void {
    const firstChunk = Math.floor(firstGaussian / CHUNK);
    const params = { firstChunk, count: this.count };
    this.gpu.dispatch(
      KERNELS.boundChunks,
      { ...this.buffers, params },
      Math.ceil(this.count / CHUNK) - firstChunk,
    );
  }

  #allocate(count: number): Storage {
    const scope = new Scope(this.gpu);
    const capacity = Math.min(Math.ceil(count * 1.2) + SPARE_GAUSSIANS, MAX_GAUSSIANS);
    const [gaussians, training] = [0, 1].map(() => scope.buffer(capacity * GAUSSIAN_BYTES));
    return { scope, capacity, gaussians, training, spheres: scope.buffer(Math.ceil(capacity / CHUNK) * 16) };
  }
}

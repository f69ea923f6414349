import type { Capture } from "../capture/capture.ts";
import type { Pack } from "../flow/pack.ts";
import type { Gpu } from "../gpu/gpu.ts";
import type { Corrections } from "../segmentation/corrections.ts";
import type { FinishedShapes } from "./finished-shapes.ts";
import { type LeftOut, type RunEvent, type SceneObject, STAGES, type Stage } from "./scene.ts";
import type { Settings } from "./settings.ts";

export interface PacklessOptions {
  gpu: Gpu;
  capture: Capture;
  settings: Settings;
  /** They replace the capture's masks, or the objects that are found. */
  corrections?: Corrections;
  /** Objects of an earlier run that stay as they are. The layout keeps the others out of them. */
  locked?: readonly Pick<SceneObject, "id" | "mesh" | "sceneFromObject" | "madeFrom">[];
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

export interface PackOptions {
  pack: Pack;
  finished?: FinishedShapes;
  /** Whether objects keep the Gaussians that the pack decodes. */
  gaussians?: boolean;
}

export type RunOptions = PacklessOptions & PackOptions;

/** How long a run may compute before it lets its thread hear a cancellation. */
const LISTEN_EVERY_MILLISECONDS = 100;

/** The book-keeping of one run: its events, its timings, and what it left out. */
export class Run {
  readonly seconds = Object.fromEntries(STAGES.map((stage) => [stage, 0])) as Record<Stage, number>;
  readonly leftOut: LeftOut[] = [];
  /** Evaluations of a flow model so far. */
  modelPasses = 0;
  #stage: Stage = STAGES[0];
  #listened = 0;

  /** By id. The survey brings them up to date with the masks. */
  names: Record<number, string>;

  constructor(readonly options: PacklessOptions) {
    this.names = options.capture.instanceNames;
  }

  async stage<T>(stage: Stage, work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    this.#stage = stage;
    await this.checkpoint(0);
    const result = await work();
    await this.options.gpu.finish();
    this.seconds[stage] = (performance.now() - start) / 1000;
    await this.checkpoint(1);
    return result;
  }

  emit(event: RunEvent): void {
    this.options.onEvent?.(event);
  }

  progress(fraction: number): void {
    this.emit({ type: "progress", stage: this.#stage, fraction });
  }

  /** Reports progress, and throws if the run was cancelled. */
  async checkpoint(fraction: number): Promise<void> {
    if (performance.now() - this.#listened > LISTEN_EVERY_MILLISECONDS) {
      // Waiting for the GPU lets messages in, and keeps a fast thread from queueing work that cannot be cancelled.
      await this.options.gpu.finish();
      this.#listened = performance.now();
    }
    this.options.signal?.throwIfAborted();
    this.progress(fraction);
  }

  nameOf(id: number): string {
    return this.names[id] ?? "";
  }

  leaveOut(id: number, reason: string): void {
    const object = { id, name: this.nameOf(id), reason };
    this.leftOut.push(object);
    this.emit({ type: "leftOut", object });
  }
}

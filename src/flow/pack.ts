import type { Mat4 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import type { Source, Subject } from "./subject.ts";

/** One of a state's tensors: a row for each cell of a dense grid, each voxel of a sparse one, or a pose token. */
export interface TensorLayout {
  rows: number;
  channels: number;
  /** The cell of the observed region's grid that holds each row, a word a row. Pose tokens have none, and follow the anchor. */
  cells?: GPUBuffer;
}

/** Floats, by the tensor's name. */
export type State = Record<string, GPUBuffer>;

/** One flow model, set up for one object. The sampler and the fusion rules know nothing else of a pack. */
export interface FlowStage<Result> {
  tensors: Record<string, TensorLayout>;
  /** Step k of n is at u / (1 + (timeShift - 1)(1 - u)), with u = k / n. */
  timeShift: number;
  /**
   * Writes each source's velocity into `into`, one after another. Taking them together lets a
   * pack share work among them, such as the unconditional pass of its guidance.
   */
  velocities(state: State, t: number, sources: readonly Source[], into: State): Promise<void>;
  /** Eq. 7: a bit for each cell that the source saw. A pack that predicts a pose takes it from the state. */
  observed(source: Source, state: State, t: number): Promise<GPUBuffer>;
  decode(state: State): Promise<Result>;
}

export interface GeneratedShape {
  /** In the world. */
  field: ShapeField;
  /** The object's own frame: rigid, upright, with its origin under the object's middle. */
  worldFromObject: Mat4;
}

/** Stage 1 gives the coarse shape and the placement, and so sets up stage 2, which adds detail and colour. */
export type ShapeStage = FlowStage<FlowStage<GeneratedShape>>;

export interface Pack {
  name: string;
  /** Everything that the stages make lasts as long as `scope`. */
  begin(scope: Scope, subject: Subject): Promise<ShapeStage>;
  release(): Promise<void>;
}

/** A pack cannot be used. The message names the file and the cause. */
export class PackError extends Error {
  override name = "PackError";
}

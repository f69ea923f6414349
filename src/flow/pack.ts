import type { Mat4 } from "../geometry/transform.ts";
import type { Scope } from "../gpu/scope.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import type { Observed } from "./observed.ts";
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
  /** One of them has cells, and is the one that is fused. */
  tensors: Record<string, TensorLayout>;
  /** Step k of n is at u / (1 + (timeShift - 1)(1 - u)), with u = k / n. */
  timeShift: number;
  /**
   * Writes each source's velocity into `into`, one after another. Taking them together lets a
   * pack share work among them, such as the unconditional pass of its guidance. It gives the
   * number of times that it ran the model.
   */
  velocities(state: State, t: number, sources: readonly Source[], into: State): Promise<number>;
  /** Eq. 7, for sources that are the same at every step. A pack that predicts a pose takes it from where the state is going. */
  observed(sources: readonly Source[], state: State, t: number, velocities: State): Promise<Observed>;
  /** The shape that a state stands for, to look at. It changes nothing, and may have to load another network. */
  preview(scope: Scope, state: State): Promise<ShapeField>;
  decode(state: State): Promise<Result>;
}

export interface GeneratedShape {
  /** In the world. */
  field: ShapeField;
  /** The object's own frame: rigid, upright, with its origin under the object's middle. */
  worldFromObject: Mat4;
  /** Whether the pack predicts no pose, so that it is only somewhere near its measured points. */
  isUnplaced?: boolean;
  gaussians?: OwnGaussians;
}

/** The Gaussians that a pack decoded, laid out as `packGaussians` does. */
export interface OwnGaussians {
  packed: Float32Array;
  /** A similarity. */
  objectFromOwn: Mat4;
}

/** How an object will be sampled, for a pack that prepares its views together. */
export interface Plan {
  /** It also stands for "all frames" in a pack that takes one picture at a time. */
  anchor: number;
  helpers: readonly number[];
  /** The number of steps, if they are those of the model's distilled mode. */
  distilledSteps?: number;
  /** Whether to decode Gaussians too, where the pack can. */
  gaussians?: boolean;
}

/** Stage 1 gives the coarse shape and the placement, and so sets up stage 2, which adds detail and colour. */
export type ShapeStage = FlowStage<FlowStage<GeneratedShape>>;

export interface Pack {
  name: string;
  /** It tells one converted pack's weights from another's, and is empty for the built-in kind. */
  id: string;
  hasDistilledMode: boolean;
  /** Everything that the stages make lasts as long as `scope`. */
  begin(scope: Scope, subject: Subject, plan: Plan): Promise<ShapeStage>;
  release(): Promise<void>;
}

/** A pack cannot be used. The message names the file and the cause. */
export class PackError extends Error {
  override name = "PackError";
}

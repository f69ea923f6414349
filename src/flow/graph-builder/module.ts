import { rowMajorStrides, type StridedView } from "../../checkpoints/strided.ts";
import type { GraphBuilder, Value } from "./graph-builder.ts";

/** The tensors of a checkpoint whose names start alike, as a network's weights. */
export class Module {
  constructor(
    readonly g: GraphBuilder,
    readonly path = "",
  ) {}

  /** Empty names are skipped. */
  at(...names: (string | number)[]): Module {
    return new Module(this.g, [this.path, ...names].filter((name) => name !== "").join("."));
  }

  /** The tensor `name`, which must have `shape`. `view` takes some of it, or gives it another shape. */
  tensor(name: string, shape: number[], view?: Partial<StridedView>): Value {
    return this.#weight(name, shape, false, view);
  }

  /** The same for `weight`, where that is a layer's matrix. */
  matrix(shape: number[], view?: Partial<StridedView>): Value {
    return this.#weight("weight", shape, true, view);
  }

  #weight(name: string, stored: number[], isMatrix: boolean, view: Partial<StridedView> = {}): Value {
    const { shape = stored, strides = rowMajorStrides(shape), offset = 0 } = view;
    return this.g.weight(this.at(name).path, stored, { shape, strides, offset }, isMatrix);
  }
}

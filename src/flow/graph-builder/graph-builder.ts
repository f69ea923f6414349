import { group, sort } from "d3-array";
import type { StridedView } from "../../checkpoints/strided.ts";
import type { Attributes, ElementType, OnnxGraph, OnnxNode, OnnxTensor, OnnxValue } from "./encode-onnx.ts";

/** The name of a tensor in the graph. */
export type Value = string;

/** Some of a checkpoint's tensor, laid out as the graph wants it. */
export interface Weight {
  name: Value;
  source: string;
  /** In the source, as if that were row-major. */
  view: StridedView;
  /** The matrices are nearly all of a model's bytes, and only they may be stored as halves. */
  isMatrix: boolean;
}

/** One ONNX file of a network, still without its weights' numbers. */
export interface GraphPart extends OnnxGraph {
  name: string;
  weights: Weight[];
}

interface PlacedNode extends OnnxNode {
  part: string;
}

/** Records a network, and cuts it into parts. What one part makes and another uses passes between them by name. */
export class GraphBuilder {
  /** The shape of every tensor that the checkpoint must hold. */
  readonly sources = new Map<string, readonly number[]>();
  readonly #nodes: PlacedNode[] = [];
  readonly #inputs = new Map<Value, ElementType>();
  readonly #constants = new Map<Value, OnnxTensor>();
  readonly #weights = new Map<Value, Weight>();
  readonly #outputs = new Map<Value, string>();
  readonly #depths = new Map<Value, number>();
  readonly #parts = new Set<string>();
  #part = "all";

  /** With `keepsLabels`, labelled values are outputs too, so that they can be compared with another implementation's. */
  constructor(readonly keepsLabels = false) {}

  /** Later operators go into this part. A part may use only those that were begun before it. */
  into(part: string): void {
    this.#part = part;
    this.#parts.add(part);
  }

  input(name: string, type: ElementType = "float32"): Value {
    this.#inputs.set(name, type);
    return name;
  }

  output(name: string, value: Value): Value {
    this.#outputs.set(value, name);
    return value;
  }

  label(name: string, value: Value): Value {
    return this.keepsLabels ? this.output(name, value) : value;
  }

  op(operator: string, inputs: Value[], attributes?: Attributes): Value {
    const output = `${operator.split(".").at(-1)}_${this.#nodes.length}`;
    this.#nodes.push({ operator, inputs, output, attributes, part: this.#part });
    this.#depths.set(output, 1 + Math.max(...inputs.map((input) => this.#depths.get(input) ?? 0)));
    return output;
  }

  floats(values: ArrayLike<number>, shape = [values.length]): Value {
    return this.#constant("float32", Float32Array.from(values), shape);
  }

  weight(source: string, shape: readonly number[], view: StridedView, isMatrix: boolean): Value {
    const name = `${source}[${view.offset}:${view.shape}]`;
    this.sources.set(source, shape);
    this.#weights.set(name, { name, source, view, isMatrix });
    return name;
  }

  add(a: Value, b: Value): Value {
    return this.op("Add", [a, b]);
  }

  multiply(a: Value, b: Value): Value {
    return this.op("Mul", [a, b]);
  }

  concat(values: Value[], axis = 0): Value {
    return this.op("Concat", values, { axis: BigInt(axis) });
  }

  /** One index drops the axis. An index of -1 is the last. */
  gather(x: Value, indices: Value | number | number[], axis = 0): Value {
    const shape = Array.isArray(indices) ? [indices.length] : [];
    const at =
      typeof indices === "string"
        ? indices
        : this.#constant("int32", Int32Array.from([indices].flat()), shape);
    return this.op("Gather", [x, at], { axis: BigInt(axis) });
  }

  /** A length of -1 is whatever is left, so no graph has to ask for a shape, which the CPU would answer. */
  reshape(x: Value, shape: number[]): Value {
    return this.op("Reshape", [x, this.#longs(shape)]);
  }

  transpose(x: Value, axes: number[]): Value {
    return this.op("Transpose", [x], { perm: axes.map(BigInt) });
  }

  /** The axis stays, with a length of 1. */
  sum(x: Value, axis: number): Value {
    return this.op("ReduceSum", [x, this.#longs([axis])]);
  }

  /** In the order in which they run. */
  parts(): GraphPart[] {
    const named = (value: Value): string => this.#outputs.get(value) ?? value;
    const described = (value: Value): OnnxValue => ({
      name: named(value),
      type: this.#inputs.get(value) ?? "float32",
    });
    const order = [...this.#parts];
    const grouped = sort(
      group(this.#nodes, ({ part }) => part),
      ([name]) => order.indexOf(name),
    );
    const parts = grouped.map(([name, nodes]) => {
      const made = new Set(nodes.map(({ output }) => output));
      const needed = [...new Set(nodes.flatMap(({ inputs }) => inputs))].filter(
        (value) => value && !made.has(value),
      );
      return { name, nodes, made, needed };
    });
    const passed = new Set([...this.#outputs.keys(), ...parts.flatMap(({ needed }) => needed)]);
    return parts.map(({ name, nodes, made, needed }) => ({
      name,
      // onnxruntime computes an operator's latest input first. With the deepest last, side
      // branches run just before they are used, and are not all held at once.
      nodes: sort(nodes, ({ output }) => this.#depths.get(output)).map((node) => ({
        ...node,
        inputs: node.inputs.map(named),
        output: named(node.output),
      })),
      tensors: needed.flatMap((value) => this.#constants.get(value) ?? []),
      weights: needed.flatMap((value) => this.#weights.get(value) ?? []),
      inputs: needed
        .filter((value) => !this.#constants.has(value) && !this.#weights.has(value))
        .map(described),
      outputs: [...made].filter((value) => passed.has(value)).map(described),
    }));
  }

  #longs(values: number[]): Value {
    return this.#constant("int64", BigInt64Array.from(values, BigInt), [values.length]);
  }

  #constant(type: ElementType, data: ArrayBufferView, shape: number[]): Value {
    const name = `constant_${this.#constants.size}`;
    this.#constants.set(name, { name, type, shape, data });
    return name;
  }
}

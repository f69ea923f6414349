import type { Tensor } from "onnxruntime-common";
import type { Scope } from "../../../gpu/scope.ts";
import type { Graph, OnnxRuntime } from "../../onnx.ts";
import type { ConvertedManifest, NetworkName, Part } from "./manifest.ts";

export type Tensors = Record<string, Tensor>;

/** A pack's networks. Only the one that ran last is in memory. */
export class Networks {
  #loaded?: { name: NetworkName; graphs: Map<Part, Graph> };

  constructor(
    readonly runtime: OnnxRuntime,
    readonly manifest: ConvertedManifest,
    private readonly loadGraph: (file: string) => Promise<Graph>,
  ) {}

  tensor(data: Float32Array | Int32Array, ...dims: number[]): Tensor {
    const type = data instanceof Int32Array ? "int32" : "float32";
    return new this.runtime.ort.Tensor(type, data, dims.length ? dims : [data.length]);
  }

  /** Runs those of the network's parts that `wanted` needs. The results last as long as `scope`, or until another network runs. */
  async run(scope: Scope, name: NetworkName, inputs: Tensors, wanted: readonly string[]): Promise<Tensors> {
    const steps: { part: Part; kept: Set<string> }[] = [];
    let needed = new Set(wanted);
    for (const part of (this.manifest.networks[name] ?? []).toReversed()) {
      if (!part.outputs.some((output) => needed.has(output))) continue;
      steps.unshift({ part, kept: needed });
      needed = new Set([...needed, ...part.inputs]);
    }
    const made: Tensors = {};
    for (const { part, kept } of steps) {
      const feeds = Object.fromEntries(part.inputs.map((input) => [input, inputs[input] ?? made[input]]));
      const fetches = part.outputs.filter((output) => kept.has(output));
      Object.assign(made, await (await this.#graphOf(name, part)).run(scope, feeds, fetches));
      for (const spent of Object.keys(made).filter((value) => !kept.has(value))) {
        made[spent].dispose();
        delete made[spent];
      }
    }
    return made;
  }

  /** The same for one result, which is brought to the host. */
  read(name: NetworkName, inputs: Tensors, wanted: string): Promise<Float32Array> {
    return this.runtime.gpu.scoped(async (scope) => {
      const outputs = await this.run(scope, name, inputs, [wanted]);
      return (await outputs[wanted].getData()) as Float32Array;
    });
  }

  async release(): Promise<void> {
    const graphs = this.#loaded?.graphs.values() ?? [];
    this.#loaded = undefined;
    for (const graph of graphs) await graph.release();
  }

  async #graphOf(name: NetworkName, part: Part): Promise<Graph> {
    if (this.#loaded?.name !== name) await this.release();
    this.#loaded ??= { name, graphs: new Map() };
    const { graphs } = this.#loaded;
    const graph = graphs.get(part) ?? (await this.loadGraph(part.file));
    graphs.set(part, graph);
    return graph;
  }
}

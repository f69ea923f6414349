import type { Graph, OnnxRuntime } from "../../onnx.ts";
import type { Pack } from "../../pack.ts";
import { fitGrid } from "./fit-grid.ts";
import { Generation, GRAPH_NAMES, type Model } from "./generation.ts";
import { findObjectFrame } from "./object-frame.ts";
import { shapeStage } from "./shape-stage.ts";

/** The project's own small model; `training/` defines its graphs. */
export async function loadBuiltInPack(
  { name, timeShift }: { name: string; timeShift: number },
  runtime: OnnxRuntime,
  loadGraph: (name: string) => Promise<Graph>,
): Promise<Pack> {
  const model = { runtime, timeShift, graphs: {} } as Model;
  // One at a time: the WebGPU provider cannot create two sessions at once.
  for (const graph of GRAPH_NAMES) model.graphs[graph] = await loadGraph(graph);
  return {
    name,
    id: "",
    hasDistilledMode: false,
    begin: async (scope, subject) => {
      const placement = await fitGrid(model, subject, findObjectFrame(subject));
      return shapeStage(new Generation(scope, model, subject, placement));
    },
    release: async () => {
      for (const graph of Object.values(model.graphs)) await graph.release();
    },
  };
}

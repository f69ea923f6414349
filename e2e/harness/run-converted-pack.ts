import { InferenceSession } from "onnxruntime-web/webgpu";
import { loadFrames } from "../../src/capture/load-frames.ts";
import { encodeOnnx } from "../../src/flow/graph-builder/encode-onnx.ts";
import { detailTables } from "../../src/flow/packs/converted/detail-stage.ts";
import { timeWaves } from "../../src/flow/packs/converted/guided-flow.ts";
import type { ConvertedManifest } from "../../src/flow/packs/converted/manifest.ts";
import type { Tensors } from "../../src/flow/packs/converted/networks.ts";
import { Voxels } from "../../src/flow/packs/converted/voxels.ts";
import { openNetworks } from "../../src/flow/packs/load-pack.ts";
import { readManifest } from "../../src/flow/packs/manifest.ts";
import { subjectOf } from "../../src/flow/subject.ts";
import { generateObject } from "../../src/pipeline/generate-object.ts";
import { PRESETS } from "../../src/pipeline/settings.ts";
import { fetchPack, fetchPackFile } from "../../src/studio/engine/fetch-pack.ts";
import { openRuntime } from "../../src/studio/engine/open-runtime.ts";
import { findSightings } from "../../src/volume/find-sightings.ts";
import { tinyCapture } from "../support/tiny-capture.ts";
import { type GraphRun, watchGraphs } from "./watch-graphs.ts";

/** Generates one object with one step a stage, where a graph with any operator on the CPU cannot load. */
export async function runConvertedPack(packUrl: string): Promise<{ runs: GraphRun[]; control: string }> {
  const runtime = await openRuntime("webgpu");
  const { gpu } = runtime;
  const runs = watchGraphs(gpu, [], { forbidsCpu: true });
  await gpu.scoped(async (scope) => {
    const { stack } = await loadFrames(scope, tinyCapture(gpu));
    const subject = subjectOf(stack, (await findSightings(stack))[0], []);
    const settings = { ...PRESETS.paper, steps: 1, distilled: true };
    const options = { pack: await fetchPack(packUrl, runtime), settings, gaussians: true };
    await generateObject(scope, subject, { anchor: subject.views[0].frame, helpers: [] }, options);
  });

  const value = (name: string) => [{ name, type: "float32" }] as const;
  const nodes = [{ operator: "Det", inputs: ["x"], output: "y" }];
  const cpuOnly = encodeOnnx({ nodes, tensors: [], inputs: [...value("x")], outputs: [...value("y")] });
  const control = await InferenceSession.create(cpuOnly, { executionProviders: ["webgpu"], logSeverityLevel: 4 }).then(() => "loaded", String);
  return { runs, control };
}

interface Pass {
  network: "shape-flow" | "detail-flow";
  t: number;
  /** Each input's numbers, and how many make a row. */
  matrices: Record<string, [values: number[], width: number]>;
  coords?: number[];
  wanted: string[];
}

/** Each pass's results on the WebGPU provider. */
export async function runPasses(packUrl: string, passes: Pass[]): Promise<number[][]> {
  const runtime = await openRuntime("webgpu");
  const readFile = fetchPackFile(packUrl);
  const networks = openNetworks((await readManifest(readFile)) as ConvertedManifest, readFile, runtime);
  return runtime.gpu.scoped(async (scope) => {
    const results: number[][] = [];
    for (const { network, t, matrices, coords, wanted } of passes) {
      const inputs: Tensors = {
        time: timeWaves(networks, t),
        stride: timeWaves(networks, 0),
        ...(coords && detailTables(networks, new Voxels(64, Int32Array.from(coords)))),
      };
      for (const [name, [values, width]] of Object.entries(matrices))
        inputs[name] = networks.tensor(Float32Array.from(values), values.length / width, width);
      const outputs = await networks.run(scope, network, inputs, wanted);
      for (const name of wanted) results.push([...((await outputs[name].getData()) as Float32Array)]);
    }
    return results;
  });
}

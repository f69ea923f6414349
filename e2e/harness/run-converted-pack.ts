import { loadFrames } from "../../src/capture/load-frames.ts";
import { encodeOnnx } from "../../src/flow/graph-builder/encode-onnx.ts";
import { Graph } from "../../src/flow/onnx.ts";
import { occupancyInputs } from "../../src/flow/packs/converted/decode-occupancy.ts";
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

/** Loads each file on the WebGPU provider, where no operator may fall back to the CPU, and gives each one's error. */
export async function loadStrictly(packUrl: string, files: string[]): Promise<Record<string, string>> {
  const runtime = await openRuntime("webgpu");
  watchGraphs(runtime.gpu, [], { forbidsCpu: true });
  const cpuOnly = encodeOnnx({
    nodes: [{ operator: "Det", inputs: ["x"], output: "y" }],
    tensors: [],
    inputs: [{ name: "x", type: "float32" }],
    outputs: [{ name: "y", type: "float32" }],
  });
  const errors: Record<string, string> = {};
  for (const file of [...files, "control"]) {
    const bytes = file === "control" ? cpuOnly : await fetchPackFile(packUrl)(file);
    await Graph.load(runtime, bytes, { isLarge: true }).catch((error) => {
      errors[file] = String(error);
    });
  }
  return errors;
}

/** Generates one object with one step a stage, on the WebGPU provider. */
export async function generateWatched(packUrl: string, leftOnWasm: number[]): Promise<GraphRun[]> {
  const runtime = await openRuntime("webgpu");
  const { gpu } = runtime;
  const runs = watchGraphs(gpu, leftOnWasm);
  await gpu.scoped(async (scope) => {
    const { stack } = await loadFrames(scope, tinyCapture(gpu));
    const subject = subjectOf(stack, (await findSightings(stack))[0], []);
    const settings = { ...PRESETS.paper, steps: 1, distilled: true };
    const options = { pack: await fetchPack(packUrl, runtime), settings, gaussians: true };
    await generateObject(scope, subject, { anchor: subject.views[0].frame, helpers: [] }, options);
  });
  return runs;
}

interface Pass {
  network: "shape-flow" | "detail-flow" | "occupancy-decoder";
  t: number;
  /** Each input's numbers, and how many make a row. */
  matrices: Record<string, [values: number[], width: number]>;
  coords?: number[];
  wanted: string[];
}

/** Each pass's results on the WebGPU provider, and what its graphs did. */
export async function runPasses(
  packUrl: string,
  passes: Pass[],
): Promise<{ results: number[][]; runs: GraphRun[] }> {
  const runtime = await openRuntime("webgpu");
  const runs = watchGraphs(runtime.gpu, []);
  const readFile = fetchPackFile(packUrl);
  const networks = openNetworks((await readManifest(readFile)) as ConvertedManifest, readFile, runtime);
  return runtime.gpu.scoped(async (scope) => {
    const results: number[][] = [];
    for (const { network, t, matrices, coords, wanted } of passes) {
      const inputs: Tensors = {
        ...(network === "occupancy-decoder" && occupancyInputs(networks, new Float32Array(8), 1).inputs),
        time: timeWaves(networks, t),
        stride: timeWaves(networks, 0),
        ...(coords && detailTables(networks, new Voxels(64, Int32Array.from(coords)))),
      };
      for (const [name, [values, width]] of Object.entries(matrices))
        inputs[name] = networks.tensor(Float32Array.from(values), values.length / width, width);
      const outputs = await networks.run(scope, network, inputs, wanted);
      for (const name of wanted) results.push([...((await outputs[name].getData()) as Float32Array)]);
    }
    return { results, runs };
  });
}

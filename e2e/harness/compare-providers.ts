import { loadFrames } from "../../src/capture/load-frames.ts";
import { type SamplerOptions, sample } from "../../src/flow/sample.ts";
import { subjectOf } from "../../src/flow/subject.ts";
import { Random } from "../../src/geometry/random.ts";
import { fetchPack } from "../../src/studio/engine/fetch-pack.ts";
import { openRuntime } from "../../src/studio/engine/open-runtime.ts";
import { findSightings } from "../../src/volume/find-sightings.ts";
import { tinyCapture } from "../support/tiny-capture.ts";
import { type GraphRun, watchGraphs } from "./watch-graphs.ts";

export interface Comparison {
  runs: GraphRun[];
  /** The voxels inside the shape that `wasm` generated, and those inside only one provider's. */
  inside: { wasm: number; onlyOne: number };
}

/** Generates one object with one step a stage, on each provider. */
export async function compareProviders(packUrl: string, leftOnWasm: number[]): Promise<Comparison> {
  const runtime = await openRuntime("webgpu");
  const { gpu } = runtime;
  const runs = watchGraphs(gpu, leftOnWasm);
  return gpu.scoped(async (scope) => {
    const { stack } = await loadFrames(scope, tinyCapture(gpu));
    const subject = subjectOf(stack, (await findSightings(stack))[0], [{ normal: [0, 1, 0], offset: 0 }]);
    const generate = async (provider: "webgpu" | "wasm"): Promise<boolean[]> => {
      const pack = await fetchPack(packUrl, { ...runtime, provider });
      const options: SamplerOptions = {
        fusion: "consensus",
        steps: 1,
        firstFusedStep: 0,
        fusedSteps: 1,
        noiseScale: 0.3,
        sources: ["all frames"],
        random: new Random(0),
      };
      const detail = await sample(
        scope,
        await pack.begin(scope, subject, { anchor: 0, helpers: [] }),
        options,
      );
      const { field } = await sample(scope, detail, options);
      return Array.from(new Float32Array(await gpu.read(field.distances)), (value) => value < 0);
    };
    const [webgpu, wasm] = [await generate("webgpu"), await generate("wasm")];
    const count = (flags: boolean[]): number => flags.filter(Boolean).length;
    const onlyOne = count(webgpu.map((inside, i) => inside !== wasm[i]));
    return { runs, inside: { wasm: count(wasm), onlyOne } };
  });
}

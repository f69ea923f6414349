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
  /** For each stage, the buffers that were read back after its first step. */
  readbacks: number[];
  /** The voxels inside the shape that each provider generated, and those inside only one. */
  inside: { webgpu: number; wasm: number; onlyOne: number };
}

/** Generates one object with a few steps, on each provider. */
export async function compareProviders(packUrl: string, steps: number): Promise<Comparison> {
  const runtime = await openRuntime("webgpu");
  const { gpu } = runtime;
  const watch = watchGraphs(gpu);
  return gpu.scoped(async (scope) => {
    const { stack } = await loadFrames(scope, tinyCapture(gpu));
    const subject = subjectOf(stack, (await findSightings(stack))[0], [{ normal: [0, 1, 0], offset: 0 }]);
    const generate = async (
      provider: "webgpu" | "wasm",
    ): Promise<{ inside: boolean[]; readbacks: number[] }> => {
      const pack = await fetchPack(packUrl, { ...runtime, provider });
      const readbacks: number[] = [];
      let atFirstStep = 0;
      const options: SamplerOptions = {
        fusion: "consensus",
        steps,
        firstFusedStep: 0,
        fusedSteps: steps,
        noiseScale: 0.3,
        // One source twice: two velocities to fuse, and only one costly condition to encode.
        sources: ["all frames", "all frames"],
        random: new Random(0),
        onStep({ step }) {
          if (step === 0) atFirstStep = watch.readbacks;
          if (step === steps - 1) readbacks.push(watch.readbacks - atFirstStep);
        },
      };
      const { field } = await sample(
        scope,
        await sample(scope, await pack.begin(scope, subject), options),
        options,
      );
      return {
        inside: Array.from(new Float32Array(await gpu.read(field.distances)), (value) => value < 0),
        readbacks,
      };
    };
    const [webgpu, wasm] = [await generate("webgpu"), await generate("wasm")];
    const count = (flags: boolean[]): number => flags.filter(Boolean).length;
    const onlyOne = count(webgpu.inside.map((inside, i) => inside !== wasm.inside[i]));
    return {
      runs: watch.runs,
      readbacks: webgpu.readbacks,
      inside: { webgpu: count(webgpu.inside), wasm: count(wasm.inside), onlyOne },
    };
  });
}

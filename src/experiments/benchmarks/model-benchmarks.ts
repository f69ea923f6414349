import type { Pack } from "../../flow/pack.ts";
import { resized } from "../../geometry/camera.ts";
import { transformMesh } from "../../geometry/mesh.ts";
import { mat4, similarityMatrix } from "../../geometry/transform.ts";
import { compareMeshes, sampledResult, sampledTruth } from "../../metrics/compare-meshes.ts";
import { isClosed } from "../../metrics/is-closed.ts";
import { reconstruct } from "../../pipeline/reconstruct.ts";
import type { Scene } from "../../pipeline/scene.ts";
import { PRESETS, type Settings } from "../../pipeline/settings.ts";
import { renderedCapture } from "../../procedural/rendered-capture.ts";
import { sampleRoom } from "../../procedural/sample-room.ts";
import type { Benchmark } from "./benchmark.ts";

const SOFA = 1;

/** Either case gives about 10 on a sound device. */
const MAX_CHAMFER_MILLIMETRES = 20;

const CASES: Record<string, Settings> = {
  /** One pass of each of the model's stages, and the surface just as they make it. */
  "model/one-step": {
    ...PRESETS.best,
    refinePoses: false,
    fusion: "anchor-only",
    steps: 1,
    likenesses: false,
    layoutIterations: 0,
    measuredSurface: false,
  },
  "model/whole-run": PRESETS.best,
};

/** The sample room's sofa, reconstructed from eight small frames and compared with its true shape. */
export function modelBenchmarks(loadPack: () => Promise<Pack>): Benchmark[] {
  return Object.entries(CASES).map(([name, settings]) => ({
    name,
    runs: 1,
    async prepare({ gpu }) {
      const room = sampleRoom();
      const meshes = room.meshes.filter(({ id }) => id <= SOFA);
      const cameras = room.cameras.filter((_, i) => i % 4 === 2).map((camera) => resized(camera, 160, 120));
      const capture = renderedCapture(gpu, name, { ...room, meshes, cameras });
      const pack = await loadPack();
      let scene: Scene;
      return {
        // It is too slow to run twice, so its time includes compiling.
        warmUp: async () => {},
        async run() {
          scene = await reconstruct({ gpu, capture, pack, settings });
          return scene.seconds;
        },
        async verify() {
          const [sofa] = scene.objects;
          if (!sofa) return [{ what: "missing objects", error: 1, limit: 0 }];
          const captureFromScene = mat4.inverse(scene.survey.sceneFromCapture);
          const placed = transformMesh(
            sofa.mesh,
            mat4.multiply(captureFromScene, similarityMatrix(sofa.sceneFromObject)),
          );
          const { chamfer } = compareMeshes(sampledResult(placed), sampledTruth(meshes[SOFA].mesh));
          return [
            { what: "open surfaces", error: Number(!isClosed(placed)), limit: 0 },
            { what: "mm from the true shape", error: 1000 * chamfer, limit: MAX_CHAMFER_MILLIMETRES },
          ];
        },
      };
    },
  }));
}

import type { FusionTrace } from "../src/flow/fusion-trace.ts";
import type { Pack } from "../src/flow/pack.ts";
import type { Gpu } from "../src/gpu/gpu.ts";
import { traceFusion } from "../src/inspection/fusion/trace-fusion.ts";
import { recordSnapBack } from "../src/inspection/layout/refit.ts";
import { importCapture } from "../src/pipeline/import-capture.ts";
import type { Scene, SceneObject, Survey } from "../src/pipeline/scene.ts";
import { PRESETS, type Settings } from "../src/pipeline/settings.ts";
import { Workbench } from "../src/pipeline/workbench.ts";
import { FINISHED_SAMPLE } from "../src/procedural/samples/catalogue.ts";
import { openSample } from "../src/procedural/samples/open-sample.ts";

const [TABLE, ARMCHAIR] = [2, 3];
/** Under `paper` each view knows only its own frame, so the views really conflict. */
const CONTESTED: Settings["objects"] = { [TABLE]: { preset: "paper" }, [ARMCHAIR]: { preset: "paper" } };
/** A run leaves well-measured objects where they are, so one is pushed onto open floor and fitted back. */
const PUSH = { shift: [-0.25, 0.08, 0.35], degrees: 35, scale: 1.15 };
/** The points would be over half of the download, and the meshes hide them. */
const KEEP_ONE_POINT_IN = 5;
const NO_POINTS = { positions: new Float32Array(), colors: new Uint8Array(), ids: new Uint16Array() };

/**
 * Reconstructs the sample that the site shows finished. `records` are the same run and a second one, with their
 * fusion traced. They lack the points and the shell, which the page has from `first`.
 */
export async function finishSample(gpu: Gpu, pack: Pack): Promise<{ first: Scene; records: Scene[] }> {
  const capture = await importCapture(openSample(gpu, FINISHED_SAMPLE), { openGpu: async () => gpu });
  const bench = await Workbench.open({ gpu, capture, settings: PRESETS.best });
  const best = await bench.reconstruct({ settings: PRESETS.best, pack });
  const second = await bench.reconstruct({ settings: { ...PRESETS.best, objects: CONTESTED }, pack });
  const refit = await recordSnapBack(bench.surveyed, best, ARMCHAIR, PUSH);

  const traces = new Map<string, FusionTrace>();
  const traced = async (run: Scene): Promise<Scene> => {
    const objects: SceneObject[] = [];
    for (const object of run.objects) {
      const { id } = object;
      const isContested = id in run.settings.objects;
      const key = `${id} ${isContested}`;
      if (!traces.has(key)) {
        const { trace } = await traceFusion(bench, id, { pack, settings: run.settings, ghosts: isContested });
        traces.set(key, trace);
      }
      objects.push({ ...object, trace: traces.get(key) });
    }
    return { ...run, objects, survey: { ...run.survey, points: NO_POINTS }, shell: undefined };
  };
  return {
    first: {
      ...best,
      survey: { ...best.survey, points: thinned(best.survey.points) },
      objects: best.objects.map((object) => (object.id === ARMCHAIR ? { ...object, refit } : object)),
    },
    records: [await traced(best), await traced(second)],
  };
}

function thinned({ positions, colors, ids }: Survey["points"]): Survey["points"] {
  const isKept = (width: number) => (_: number, i: number) => Math.floor(i / width) % KEEP_ONE_POINT_IN === 0;
  return {
    positions: positions.filter(isKept(3)),
    colors: colors.filter(isKept(3)),
    ids: ids.filter(isKept(1)),
  };
}

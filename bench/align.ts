// Accuracy and time of layout on seeded misplacements of true meshes:
//   node scripts/run.js bench/align.ts [--trials N] [--start misplaced|unplaced|true] [--method M] [--seed N] ROOM...
// A room is a folder with `capture/` and `truth.glb`, or a whole number, which seeds a procedural one.
import { parseArgs } from "node:util";
import { max, mean, median, range } from "d3-array";
import { z } from "zod";
import { openGpu } from "../src/cli/open-gpu.ts";
import { type Mesh, transformMesh } from "../src/geometry/mesh.ts";
import { Random } from "../src/geometry/random.ts";
import { mat4, rigidSimilarity, similarityMatrix } from "../src/geometry/transform.ts";
import type { Scope } from "../src/gpu/scope.ts";
import { LAYOUT_METHODS } from "../src/layout/layout-settings.ts";
import { refineLayout } from "../src/layout/refine-layout.ts";
import { compareMeshes, type Sampled, sampledResult, sampledTruth } from "../src/metrics/compare-meshes.ts";
import { packlessRun } from "../src/pipeline/align.ts";
import { selectObjects } from "../src/pipeline/select-objects.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { surveyCapture } from "../src/pipeline/survey-capture.ts";
import { MISPLACEMENTS } from "./misplace.ts";
import { randomRoom } from "./random-room.ts";
import { openRoom } from "./room.ts";

interface Trial {
  millimetres: number[];
  cpuSeconds: number;
  iterations: number;
}

const GOOD_MILLIMETRES = 10;
/** Of the metric's 10,000 samples a surface, or scoring would take ten times as long as layout. */
const SCORED_EVERY = 10;

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  options: { trials: text, start: text, method: text, seed: text },
  allowPositionals: true,
});
const flags = z
  .object({
    trials: z.coerce.number().int().positive().default(10),
    start: z.enum(["misplaced", "unplaced", "true"]).default("misplaced"),
    method: z.enum(LAYOUT_METHODS).default("gauss-newton"),
    seed: z.coerce.number().int().default(0),
  })
  .parse(values);

const gpu = await openGpu();
console.log(`${gpu.adapter.name}: ${flags.method}, from ${flags.start} objects`);
const all: Trial[] = [];
for (const room of positionals) {
  const trials = await gpu.scoped((scope) => runTrials(scope, room));
  report(room, trials);
  all.push(...trials);
}
report("all", all);

async function runTrials(scope: Scope, room: string): Promise<Trial[]> {
  const { capture, truth } = await (/^\d+$/.test(room) ? randomRoom(scope, Number(room)) : openRoom(room));
  const run = packlessRun({ gpu, capture, settings: PRESETS.best });
  const surveyed = await surveyCapture(run, scope);
  const { stack, survey } = surveyed;
  const objects = (await selectObjects(run, surveyed, [...truth.keys()])).map(({ subject }) => {
    const mesh = transformMesh(truth.get(subject.id) as Mesh, survey.sceneFromCapture);
    return {
      sighting: subject,
      mesh,
      sceneFromObject: rigidSimilarity(mat4.identity()),
      truth: thinned(sampledTruth(mesh)),
    };
  });
  for (const { id, reason } of run.leftOut) console.log(`  object ${id} is not scored: ${reason}`);

  const trials: Trial[] = [];
  for (const seed of range(flags.seed, flags.seed + flags.trials)) {
    const given = objects.map(({ sighting, mesh, sceneFromObject }) => ({
      sighting,
      sceneFromObject,
      mesh: MISPLACEMENTS[flags.start](mesh, new Random(seed, sighting.id, capture.frames.length)),
    }));
    let iterations = 0;
    const before = process.cpuUsage();
    const placements = await refineLayout({
      stack,
      room: survey.room,
      objects: given,
      settings: { ...PRESETS.best, layoutMethod: flags.method, seed },
      onIteration: ({ iteration }) => {
        iterations = iteration;
      },
    });
    const { user, system } = process.cpuUsage(before);
    const millimetres = placements.map(({ sceneFromObject }, i) => {
      const result = sampledResult(transformMesh(given[i].mesh, similarityMatrix(sceneFromObject)));
      const chamfer = 1000 * compareMeshes(thinned(result), objects[i].truth).chamfer;
      const { id } = given[i].sighting;
      if (chamfer >= GOOD_MILLIMETRES)
        console.log(`  seed ${seed}, object ${id} (${run.nameOf(id)}): ${chamfer.toFixed(1)} mm`);
      return chamfer;
    });
    trials.push({ millimetres, iterations, cpuSeconds: (user + system) / 1e6 });
  }
  return trials;
}

function thinned({ tree, samples }: Sampled): Sampled {
  return { tree, samples: samples.filter((_, i) => i % SCORED_EVERY === 0) };
}

function report(label: string, trials: Trial[]): void {
  const each = trials.flatMap(({ millimetres }) => millimetres);
  const good = each.filter((value) => value < GOOD_MILLIMETRES).length;
  console.log(
    `${label}: mean CD ${mean(each)?.toFixed(2)} mm, median ${median(each)?.toFixed(2)}, worst ${max(each)?.toFixed(1)};`,
    `${good} of ${each.length} under ${GOOD_MILLIMETRES} mm;`,
    `median ${median(trials, (trial) => trial.cpuSeconds)?.toFixed(2)} CPU s, at most ${max(trials, (trial) => trial.iterations)} iterations`,
  );
}

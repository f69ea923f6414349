// The share of a room's objects that are found once its masks are taken away:
//   node scripts/run.js bench/objects.ts [--seed N] [--meshes] ROOM...
// A room is a folder with `capture/` and `truth.glb`; a whole number, which seeds a crowded procedural one; or
// the GLB of one closed room, +Y up, whose objects are the nodes `object.<name>`. An object's box is that of its
// measured points, or with --meshes, of its finished mesh.
import { parseArgs } from "node:util";
import { sum } from "d3-array";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { loadPack } from "../src/flow/packs/load-pack.ts";
import { transformMesh } from "../src/geometry/mesh.ts";
import { similarityMatrix } from "../src/geometry/transform.ts";
import { reconstructSurveyed } from "../src/pipeline/reconstruct.ts";
import { Run } from "../src/pipeline/run.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { surveyCapture } from "../src/pipeline/survey-capture.ts";
import { readPackFile } from "../src/testing/pack.ts";
import { openAnyRoom } from "./open-any-room.ts";
import { type Score, scoreFound } from "./score-found.ts";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "0" }, meshes: { type: "boolean" } },
  allowPositionals: true,
});

const gpu = await openGpu();
console.log(gpu.adapter.name);
const pack = values.meshes ? await loadPack(readPackFile, await nodeRuntime(gpu)) : undefined;
const scores: Score[] = [];
for (const path of positionals) {
  await gpu.scoped(async (scope) => {
    const room = await openAnyRoom(scope, path, Number(values.seed));
    const capture = { ...room.capture, hasMasks: false, instanceNames: {} };
    const run = new Run({ gpu, capture, settings: { ...PRESETS.best, measuredSurface: Boolean(pack) } });
    const surveyed = await surveyCapture(run, scope);
    const scene = pack && (await reconstructSurveyed(run, surveyed, { pack }));
    const meshes = scene?.objects.map(({ mesh, sceneFromObject }) => ({
      points: transformMesh(mesh, similarityMatrix(sceneFromObject)).positions,
    }));
    const score = scoreFound(room, meshes ?? surveyed.sightings, surveyed.survey.sceneFromCapture);
    report(capture.name, [score]);
    for (const miss of score.missed) console.log(`  missed ${miss}`);
    scores.push(score);
  });
}
report("all", scores);

function report(label: string, some: Score[]): void {
  const [wanted, found, made, spurious, unlabelled] = (
    ["wanted", "found", "made", "spurious", "unlabelled"] as const
  ).map((count) => sum(some, (score) => score[count]));
  console.log(
    `${label}: found ${found} of ${wanted}; of ${made} objects, ${spurious} are false and ${unlabelled} have no truth`,
  );
}

// The share of a room's objects that are found once its masks are taken away:
//   node scripts/run.js bench/objects.ts [--seed N] ROOM...
// A room is a folder with `capture/` and `truth.glb`; a whole number, which seeds a crowded procedural one; or
// the GLB of one closed room, +Y up, whose objects are the nodes `object.<name>`.
import { parseArgs } from "node:util";
import { sum } from "d3-array";
import { openGpu } from "../src/cli/open-gpu.ts";
import { packlessRun } from "../src/pipeline/align.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { surveyCapture } from "../src/pipeline/survey-capture.ts";
import { openAnyRoom } from "./open-any-room.ts";
import { type Score, scoreFound } from "./score-found.ts";

const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "0" } },
  allowPositionals: true,
});

const gpu = await openGpu();
console.log(gpu.adapter.name);
const scores: Score[] = [];
for (const path of positionals) {
  await gpu.scoped(async (scope) => {
    const room = await openAnyRoom(scope, path, Number(values.seed));
    const capture = { ...room.capture, hasMasks: false, instanceNames: {} };
    const settings = { ...PRESETS.best, measuredSurface: false };
    const { sightings, survey } = await surveyCapture(packlessRun({ gpu, capture, settings }), scope);
    const score = scoreFound(room, sightings, survey.sceneFromCapture);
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

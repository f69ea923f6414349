// How near a reconstructed object comes back to its place when it is displaced, and what the layout's inspection costs:
//   node scripts/run.js bench/snap-back.ts ROOM...
// A room is as in `objects.ts`.
import { resolve } from "node:path";
import { max, median, range } from "d3-array";
import { nodeRuntime } from "../src/cli/node-runtime.ts";
import { openGpu } from "../src/cli/open-gpu.ts";
import { openPackPath } from "../src/cli/open-pack-path.ts";
import { Random } from "../src/geometry/random.ts";
import type { Similarity } from "../src/geometry/transform.ts";
import { compareFrame } from "../src/inspection/layout/compare-frame.ts";
import { type Gap, gapBetween } from "../src/inspection/layout/displacement.ts";
import { findPenetrations } from "../src/inspection/layout/penetrations.ts";
import { recordSnapBack } from "../src/inspection/layout/refit.ts";
import { lastStepOf, poseAt } from "../src/layout/history.ts";
import { PRESETS } from "../src/pipeline/settings.ts";
import { Workbench } from "../src/pipeline/workbench.ts";
import { planesOf } from "../src/structure/room.ts";
import { openAnyRoom } from "./open-any-room.ts";

const TRIALS = 3;
const isHome = ({ metres, degrees }: Gap): boolean => metres < 0.01 && degrees < 2;

async function timed<T>(work: () => T | Promise<T>): Promise<[T, number]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const gpu = await openGpu();
const pack = await openPackPath(resolve(import.meta.dirname, "../public/pack"), await nodeRuntime(gpu));
const settings = PRESETS.best;
console.log(gpu.adapter.name);
for (const room of process.argv.slice(2)) {
  await gpu.scoped(async (scope) => {
    const bench = await Workbench.open({
      gpu,
      settings,
      capture: (await openAnyRoom(scope, room, 0)).capture,
    });
    scope.defer(() => bench.dispose());
    const scene = await bench.reconstruct({ settings, pack });
    const trials: { gap: Gap; seconds: number }[] = [];
    for (const { id, name, mesh, sceneFromObject: home } of scene.objects) {
      for (const trial of range(TRIALS)) {
        const random = new Random(trial, id);
        const displacement = {
          shift: [random.between(-0.5, 0.5), random.between(0, 0.3), random.between(-0.5, 0.5)],
          degrees: random.between(-60, 60),
          scale: random.between(0.75, 1.3),
        };
        const [history, seconds] = await timed(() => recordSnapBack(bench.surveyed, scene, id, displacement));
        const end = poseAt(history, id, lastStepOf(history)) as Similarity;
        const gap = gapBetween(mesh, home, end);
        if (!isHome(gap)) console.log(`  ${name || id}, trial ${trial}: ${JSON.stringify(gap)}`);
        trials.push({ gap, seconds });
      }
    }
    const millimetres = trials.map(({ gap }) => 1000 * gap.metres);
    console.log(
      `${room}: ${trials.filter(({ gap }) => isHome(gap)).length} of ${trials.length} within 10 mm and 2°;`,
      `median ${median(millimetres)?.toFixed(1)} mm, worst ${max(millimetres)?.toFixed(1)};`,
      `median ${median(trials, ({ seconds }) => seconds)?.toFixed(2)} CPU s`,
    );

    const bounded = scene.objects.map((object) => ({ ...object, planes: planesOf(scene.survey.room) }));
    const compare = (): Promise<unknown> => compareFrame(bench.surveyed.stack, 0, scene.objects);
    for (const [name, work] of Object.entries({ penetrations: () => findPenetrations(bounded), compare })) {
      const seconds = [(await timed<unknown>(work))[1], (await timed<unknown>(work))[1]];
      console.log(`  ${name}: ${seconds.map((value) => value.toFixed(2)).join(", then ")} CPU s`);
    }
  });
}

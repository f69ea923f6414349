import { traceFusion } from "../inspection/fusion/trace-fusion.ts";
import { writeNpz } from "../inspection/fusion/write-npz.ts";
import { reconstruct } from "../pipeline/reconstruct.ts";
import type { RunOptions } from "../pipeline/run.ts";
import type { Scene } from "../pipeline/scene.ts";
import { Workbench } from "../pipeline/workbench.ts";
import type { ShowProgress } from "./progress.ts";

/** The scene, whose objects with these ids have their traces, and an NPZ file for each of those. */
export async function reconstructTracing(
  options: RunOptions,
  ids: readonly number[],
  show: ShowProgress,
): Promise<{ scene: Scene; replays: Map<number, Uint8Array> }> {
  const replays = new Map<number, Uint8Array>();
  if (ids.length === 0) return { scene: await reconstruct(options), replays };
  const bench = await Workbench.open(options);
  try {
    // A wrong id is refused before the long work.
    for (const id of ids) await bench.selected(options.settings, id);
    const scene = await bench.reconstruct(options);
    for (const object of scene.objects.filter(({ id }) => ids.includes(id))) {
      const { trace, replay } = await traceFusion(bench, object.id, {
        ...options,
        onProgress: ({ fraction }) => show(`Tracing object ${object.id}`, fraction),
      });
      object.trace = trace;
      replays.set(object.id, new Uint8Array(await (await writeNpz(replay)).arrayBuffer()));
    }
    return { scene, replays };
  } finally {
    bench.dispose();
  }
}

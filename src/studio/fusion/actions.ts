import type { ReplayProgress } from "../../inspection/fusion/replay.ts";
import { settingsFor, withObjectSettings } from "../../pipeline/object-settings.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { samplingOf } from "../../pipeline/settings.ts";
import { attachToObject } from "../editing/edits.ts";
import { type Asking, askWith } from "../engine/ask.ts";
import type { Result } from "../engine/model.ts";
import { download } from "../files/files.ts";
import { objectLabel } from "../panels/format.ts";
import { isSameObject } from "../state/preview.ts";
import { chooseObjectSettings, showResult } from "../state/run-actions.ts";
import { resultSources } from "../state/sources.ts";
import { type Studio, showError, useStudio } from "../state/store.ts";
import type { Replayed } from "./questions.ts";
import { useReplaying } from "./state.ts";

/** The run that generated it. A locked object is carried into runs whose settings would not replay it. */
export function makerOf(object: SceneObject): Result | undefined {
  const { results, shown } = useStudio.getState();
  const isIt = (other: SceneObject): boolean => other.mesh === object.mesh || isSameObject(other, object);
  return object.locked ? results.find(({ objects }) => objects.some(isIt)) : shown;
}

export const replayed = ({ id, anchor, helpers }: SceneObject): Replayed => ({ id, anchor, helpers });

export function cancelReplay(): void {
  useReplaying.getState().work?.controller.abort();
  useReplaying.setState({ work: undefined });
}

/** One at a time, with progress. */
async function replay(
  object: SceneObject,
  work: (asking: Asking<ReplayProgress>) => Promise<void>,
): Promise<void> {
  cancelReplay();
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = (progress: ReplayProgress): void => {
    if (!signal.aborted) useReplaying.setState({ work: { ...progress, id: object.id, controller } });
  };
  onProgress({ fraction: 0, doing: "Preparing" });
  try {
    await work({ about: makerOf(object), signal, onProgress });
  } catch (error) {
    if (!signal.aborted) showError(`${objectLabel(object)} could not be replayed`, error);
  } finally {
    // Progress comes by another channel than the answer, and may be later.
    if (!signal.aborted) cancelReplay();
  }
}

useStudio.subscribe(({ run, results }, before) => {
  // A run would otherwise wait for a replay, which with a converted pack takes minutes.
  if (run && !before.run) cancelReplay();
  const { held } = useReplaying.getState();
  if (held && !results.some(({ objects }) => objects.some(({ trace }) => trace === held)))
    useReplaying.setState({ held: undefined });
});

export const traceObject = (object: SceneObject, ghosts: boolean): Promise<void> =>
  replay(object, async (asking) => {
    const trace = await askWith(asking, "traceFusion", replayed(object), ghosts);
    attachToObject(object.id, { trace }, asking.about);
    useReplaying.setState({ held: trace });
  });

export const fetchExactNumbers = (object: SceneObject): Promise<void> =>
  replay(object, async (asking) => {
    await askWith(asking, "replayFusion", replayed(object));
    useReplaying.setState({ held: object.trace });
  });

export const saveNpz = (object: SceneObject): Promise<void> =>
  replay(object, async (asking) => {
    download(await askWith(asking, "fusionNpz", replayed(object)), `fusion-${object.id}.npz`);
    useReplaying.setState({ held: object.trace });
  });

/** Another run in which the object has been sampled under `paper`, and traced. Showing that needs no GPU. */
export function tracedUnderPaper({ results, shown }: Studio, id: number): Result | undefined {
  if (!shown) return undefined;
  const sampling = (settings: Result["settings"]): string =>
    JSON.stringify([settings.pack, samplingOf(settingsFor(settings, id)), settingsFor(settings, id).preset]);
  const wanted = sampling(withObjectSettings(shown.settings, id, { preset: "paper" }));
  return results.find(
    (result) =>
      resultSources.get(result) === resultSources.get(shown) &&
      sampling(result.settings) === wanted &&
      result.objects.some((other) => other.id === id && other.trace),
  );
}

export function rerunUnderPaper(id: number): void {
  const studio = useStudio.getState();
  const traced = tracedUnderPaper(studio, id);
  // A converted pack's replay is too long to start unasked.
  useReplaying.setState({ awaited: traced || studio.shown?.settings.pack ? undefined : id });
  if (traced) showResult(traced);
  else chooseObjectSettings(id, { preset: "paper" });
}

import { PRESETS, sameSettings } from "../../pipeline/settings.ts";
import { SAMPLE_ROOMS, type SampleKey } from "../../procedural/samples/catalogue.ts";
import type { Result } from "../engine/model.ts";
import type { Sample } from "../engine/source.ts";
import { files } from "../files/files.ts";
import { openCapture, openResult } from "../state/file-actions.ts";
import { type Studio, showError, useStudio } from "../state/store.ts";
import { addRecords } from "./add-records.ts";
import { finishedUrl } from "./built-samples.ts";
import { cancelDownload, downloadAndOpen } from "./download.ts";

/** Whether it comes finished, runs here, or cannot be shown. Someone who chose other settings wants them run. */
export function availabilityOf(key: SampleKey, { adapter, settings }: Studio): "finished" | "live" | "none" {
  if (finishedUrl(key) && (!adapter || sameSettings(settings, PRESETS.best))) return "finished";
  return adapter ? "live" : "none";
}

export async function showSample(key: SampleKey): Promise<void> {
  const { name } = SAMPLE_ROOMS[key];
  const source: Sample = { name, sample: key };
  const availability = availabilityOf(key, useStudio.getState());
  cancelDownload();
  if (availability === "live") return openCapture(source);
  if (availability === "none")
    return showError(`${name} needs WebGPU`, "It is reconstructed in the browser, which this one cannot do.");
  // The workspace's code and the worker that reads the project load beside it. Each reports its failure when it is used.
  void Promise.allSettled([
    import("../reconstruct.tsx"),
    import("../viewport/viewport.tsx"),
    files.call(async () => {}),
  ]);
  await downloadAndOpen(name, new URL(finishedUrl(key) as string, location.href), async (file, signal) => {
    const scene = await files.call<Result>((api) => api.openProject(file));
    if (!signal.aborted) openResult(scene, source, () => void addRecords(scene, source));
  });
}

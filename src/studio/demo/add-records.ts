import type { Scene } from "../../pipeline/scene.ts";
import { asStillOpening } from "../autosave/autosave.ts";
import { attachToObject } from "../editing/edits.ts";
import type { Result } from "../engine/model.ts";
import type { Sample } from "../engine/source.ts";
import { files } from "../files/files.ts";
import { named } from "../files/picked-files.ts";
import { resultSources } from "../state/sources.ts";
import { showError, useStudio } from "../state/store.ts";
import { recordsUrl } from "./built-samples.ts";
import { selectWork } from "./download.ts";
import { wholePicture } from "./drawn-stage.ts";
import { fetchFile } from "./fetch-file.ts";

const PATIENCE_MILLISECONDS = 5000;

/** Gives the finished sample, once it is on view, its fusion traces and its second run. */
export async function addRecords(first: Result, source: Sample): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const stopWatching = useStudio.subscribe((studio) => selectWork(studio) !== source && controller.abort());
  try {
    await wholePicture(PATIENCE_MILLISECONDS);
    const file = await fetchFile(new URL(recordsUrl(source.sample) as string, location.href), { signal });
    const { project } = await files.call((api) => api.openProjectAmong(named([{ path: file.name, file }])));
    if (signal.aborted || !project) return;
    asStillOpening(() => merge(first, source, project.runs));
  } catch (error) {
    if (!signal.aborted) showError("The sample's fusion records did not load", error);
  } finally {
    stopWatching();
  }
}

function merge(first: Result, source: Sample, [traced, second]: Scene[]): void {
  for (const { id, trace } of traced.objects) if (trace) attachToObject(id, { trace }, first);
  const run = { ...second, survey: first.survey, shell: first.shell };
  resultSources.set(run, source);
  useStudio.setState(({ results }) => ({ results: [...results, run] }));
}

import { create } from "zustand";
import { originalOf } from "../state/sources.ts";
import { type Studio, selectSource, showError, useStudio } from "../state/store.ts";
import { fetchFile } from "./fetch-file.ts";

export interface Download {
  name: string;
  /** Where that is another site. */
  from?: string;
  received: number;
  total?: number;
  controller: AbortController;
}

const UPDATE_MILLISECONDS = 100;

export const useDownload = create<{ download?: Download }>(() => ({}));

/** What tells one piece of work from another: its capture, or a project's survey. */
export const selectWork = (studio: Studio): object | undefined =>
  originalOf(selectSource(studio)) ?? studio.shown?.survey;

export const cancelDownload = (): void => useDownload.getState().download?.controller.abort();

/**
 * Downloads a file, with a notice of its progress, and hands it to `open`. A failure is shown. What the user opens
 * meanwhile cancels it, so that it never replaces their later choice.
 */
export async function downloadAndOpen(
  name: string,
  url: URL,
  open: (file: File, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  cancelDownload();
  const controller = new AbortController();
  const { signal } = controller;
  const from = url.origin === location.origin ? undefined : url.host;
  let download: Download = { name, from, received: 0, controller };
  const onProgress = (received: number, total?: number): void => {
    download = { ...download, received, total };
  };
  const publish = (): void => {
    if (!signal.aborted) useDownload.setState({ download });
  };
  const timer = setInterval(publish, UPDATE_MILLISECONDS);
  const stopWatching = useStudio.subscribe((now, before) => {
    if (selectWork(now) !== selectWork(before)) controller.abort();
  });
  useStudio.setState({ error: undefined });
  publish();
  try {
    await open(await fetchFile(url, { signal, onProgress }), signal);
  } catch (error) {
    if (!signal.aborted) showError(`${name} could not be opened`, error);
  } finally {
    clearInterval(timer);
    stopWatching();
    if (useDownload.getState().download?.controller === controller)
      useDownload.setState({ download: undefined });
  }
}

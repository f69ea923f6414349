import { create } from "zustand";
import type { AdapterDescription } from "../../gpu/gpu.ts";
import { PRESETS, type Settings } from "../../pipeline/settings.ts";
import type { Corrections } from "../../segmentation/corrections.ts";
import { adviceFor } from "../engine/gpu-recovery.ts";
import type { Model, Result } from "../engine/model.ts";
import type { Picked, Source } from "../engine/source.ts";
import { type Content, EMPTY_PREVIEW, type Preview } from "./preview.ts";
import { useWorkspace } from "./workspace.ts";

/** What a run is asked to do. */
export interface RunRequest {
  source: Source;
  settings: Settings;
  /** With these it places them, and generates nothing. */
  models?: Model[];
}

export interface Run extends RunRequest {
  preview: Preview;
  /** Absent once the run has been cancelled or has failed. */
  controller?: AbortController;
}

/** The user's edits of the capture's masks. */
export interface Draft {
  /** The masks before the first edit that can be undone, and after each. */
  history: Corrections[];
  at: number;
  /** What a file holds: the capture's own masks, or those last saved. */
  saved?: Corrections;
  /** The user's folder of masks that they started from. */
  masks?: Picked;
}

export interface Studio {
  adapter?: AdapterDescription;
  /** What the result on view was made from. A project has none. */
  source?: Source;
  /** Every finished run of one capture. They stay until another capture's run has finished. */
  results: Result[];
  /** The results that no project file holds. */
  unsaved: Result[];
  /** Whether the browser's storage has every change, so that a reload or another capture loses nothing. */
  autosaved?: boolean;
  shown?: Result;
  /** Shown in place of the results while it exists. */
  run?: Run;
  /** What the user chose last. */
  settings: Settings;
  draft?: Draft;
  /** Whether the editor is on view, in place of the results. */
  correcting?: boolean;
  /** Opens what waits for the user's leave to discard unsaved work. */
  pending?: { verb: string; name: string; doubt?: string; open(): void };
  /** What the files worker is doing. */
  busy?: string;
  error?: { title: string; message: string };
}

/** The work. What only changes how it is seen is in `useView`. */
export const useStudio = create<Studio>(() => ({ results: [], unsaved: [], settings: PRESETS.best }));

export const selectContent = ({ run, shown }: Studio): Content => run?.preview ?? shown ?? EMPTY_PREVIEW;
export const selectSettings = ({ run, shown, settings }: Studio): Settings =>
  (run ?? shown)?.settings ?? settings;
export const selectModels = ({ run, shown }: Studio): Model[] | undefined => (run ?? shown)?.models;
export const selectSource = ({ run, source }: Studio): Source | undefined => run?.source ?? source;
export const selectName = (studio: Studio): string =>
  selectContent(studio).survey?.name ?? studio.run?.source.name ?? "";
export const selectUnsavedCorrections = ({ draft }: Studio): boolean =>
  Boolean(draft && draft.history[draft.at] !== draft.saved);
export const selectAtRisk = (studio: Studio): boolean =>
  Boolean(studio.run?.controller) ||
  (!studio.autosaved && (studio.unsaved.length > 0 || selectUnsavedCorrections(studio)));

export function showError(title: string, error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  useStudio.setState({ error: { title, message: cause + adviceFor(error, useWorkspace.getState()) } });
}

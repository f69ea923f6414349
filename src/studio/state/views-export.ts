import { create } from "zustand";
import { runEngineViews } from "../engine/run-engine.ts";
import { download } from "../files/files.ts";
import { STAGE_LABELS } from "../stage-labels.ts";
import { selectName, selectSettings, selectSource, showError, useStudio } from "./store.ts";

export const useViewsExport = create<{ running?: { doing: string; controller: AbortController } }>(
  () => ({}),
);
const { getState, setState } = useViewsExport;

export const cancelViewsExport = (): void => getState().running?.controller.abort();

/** Downloads each object's anchor and helpers under the settings on view. Runs and results are left alone. */
export async function exportViews(): Promise<void> {
  const studio = useStudio.getState();
  const source = selectSource(studio);
  if (!source) return;
  const name = `${selectName(studio)}-views.zip`;
  const controller = new AbortController();
  useStudio.setState({ error: undefined });
  setState({ running: { doing: "Opening the capture", controller } });
  try {
    const job = { source, settings: selectSettings(studio) };
    const zip = await runEngineViews(job, controller.signal, (event) => {
      const { running } = getState();
      // A message may arrive after the end.
      if (event.type !== "progress" || running?.controller !== controller) return;
      const doing = event.stage === "finish" ? "Writing the files" : STAGE_LABELS[event.stage].doing;
      if (doing !== running.doing) setState({ running: { doing, controller } });
    });
    download(zip, name);
  } catch (error) {
    if (!controller.signal.aborted) showError(`${name} could not be exported`, error);
  } finally {
    setState({ running: undefined });
  }
}

import { create } from "zustand";
import { surveyKey } from "../../pipeline/settings.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import type { Job } from "./engine.worker.ts";

/** What the engine last worked on. */
export const useLastJob = create<{ job?: Job }>(() => ({}));

/**
 * Whether the engine has the frames of the result on view. If not, as for a finished sample or a project, a
 * question first reads the whole capture, so one that the user did not ask for should wait.
 */
export function useHoldsFrames(): boolean {
  const job = useLastJob(({ job }) => job);
  return useStudio(({ shown, run }) =>
    Boolean(
      job &&
        shown &&
        !run &&
        job.source === resultSources.get(shown) &&
        job.models === shown.models &&
        surveyKey(job.settings) === surveyKey(shown.settings),
    ),
  );
}

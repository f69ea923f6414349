import { resultSources } from "../state/sources.ts";
import { type Studio, useStudio } from "../state/store.ts";
import type { Result } from "./model.ts";
import type { AnswerTo, ArgumentsOf, Question } from "./questions.ts";
import { askEngine } from "./run-engine.ts";

export interface Asking<Progress> {
  /** The result on view, unless given. */
  about?: Result;
  /** A question that is cancelled before its turn costs nothing. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Questions need a GPU, and the frames of a finished run. */
export const selectCanAsk = ({ adapter, shown, run }: Studio): boolean =>
  Boolean(adapter && shown && !run && resultSources.has(shown));
export const useCanAsk = (): boolean => useStudio(selectCanAsk);

/** Asks the engine about the result on view, in turn with runs and other questions. */
export function ask<Name extends Question>(name: Name, ...args: ArgumentsOf<Name>): Promise<AnswerTo<Name>> {
  return askWith({}, name, ...args);
}

export async function askWith<Name extends Question, Progress = unknown>(
  { about = useStudio.getState().shown, signal = new AbortController().signal, onProgress }: Asking<Progress>,
  name: Name,
  ...args: ArgumentsOf<Name>
): Promise<AnswerTo<Name>> {
  const source = about && resultSources.get(about);
  if (!source) throw new Error("This needs the frames, and a project holds none. Open its capture too.");
  const job = { source, settings: about.settings, models: about.models };
  const report = (progress: unknown): void => onProgress?.(progress as Progress);
  return (await askEngine(job, signal, report, name, args)) as AnswerTo<Name>;
}

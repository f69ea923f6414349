import { create } from "zustand";
import type { Findings } from "../../experiments/findings.ts";
import type { Experiment, ExperimentProgress } from "../engine/experiment.ts";
import { runEngineExperiment } from "../engine/run-engine.ts";
import { download } from "../files/files.ts";
import { selectName, showError, useStudio } from "./store.ts";

/** A finished experiment. */
export interface Report extends Findings {
  id: number;
  title: string;
  /** Without an extension. */
  fileName: string;
  downloaded: boolean;
}

export interface Evaluations {
  open: boolean;
  running?: ExperimentProgress & { controller: AbortController };
  /** The newest first. They outlast their capture, since some take hours. */
  reports: Report[];
}

export const useEvaluations = create<Evaluations>(() => ({ open: false, reports: [] }));
const { getState, setState } = useEvaluations;

export const selectEvaluationAtRisk = ({ running, reports }: Evaluations): boolean =>
  Boolean(running) || reports.some(({ downloaded }) => !downloaded);

export const toggleEvaluation = (): void => setState(({ open }) => ({ open: !open }));
export const cancelExperiment = (): void => getState().running?.controller.abort();

/** `subject` says what is scored. */
export async function startExperiment(experiment: Experiment, subject: string): Promise<void> {
  const { task, truth } = experiment;
  const name = selectName(useStudio.getState());
  const controller = new AbortController();
  const onProgress = (progress: ExperimentProgress): void => {
    // A message may arrive after the end.
    if (getState().running?.controller === controller) setState({ running: { ...progress, controller } });
  };
  useStudio.setState({ error: undefined });
  setState({ running: { doing: "Opening the files", controller } });
  try {
    const findings = await runEngineExperiment(experiment, controller.signal, onProgress);
    const title = `${name}: ${subject}${truth ? `, against ${truth.name}` : ""}`;
    const fileName = `${name}-${task.kind === "ablations" ? "ablations" : "metrics"}`;
    setState(({ reports }) => ({
      reports: [{ ...findings, id: reports.length, title, fileName, downloaded: false }, ...reports],
    }));
  } catch (error) {
    if (!controller.signal.aborted) showError(`${name} could not be evaluated`, error);
  } finally {
    setState({ running: undefined });
  }
}

export function downloadReport(report: Report, format: "csv" | "markdown"): void {
  const extension = format === "csv" ? "csv" : "md";
  download(new Blob([report[format]], { type: `text/${format}` }), `${report.fileName}.${extension}`);
  setState(({ reports }) => ({
    reports: reports.map((other) => (other === report ? { ...other, downloaded: true } : other)),
  }));
}

import { Square, X } from "lucide-react";
import type { ReactNode } from "react";
import { cancelExperiment, toggleEvaluation, useEvaluations } from "../state/evaluation.ts";
import { ExperimentForm } from "./experiment-form.tsx";
import { ReportView } from "./report-view.tsx";

/** It stays mounted while it is closed, and so keeps what was picked. */
export default function EvaluationPanel(): ReactNode {
  const open = useEvaluations(({ open }) => open);
  const reports = useEvaluations(({ reports }) => reports);
  return (
    <section className="panel evaluation" aria-label="Evaluation" hidden={!open}>
      <header>
        <h2>Evaluate</h2>
        <button type="button" className="plain" aria-label="Close" onClick={toggleEvaluation}>
          <X />
        </button>
      </header>
      <ExperimentForm />
      <Progress />
      {reports.map((report) => (
        <ReportView key={report.id} report={report} />
      ))}
    </section>
  );
}

function Progress(): ReactNode {
  const running = useEvaluations(({ running }) => running);
  if (!running) return null;
  return (
    <div className="row progress">
      <p role="status" aria-label="Experiment">
        {running.doing}
      </p>
      <progress aria-label="Experiment" value={running.fraction} />
      <button type="button" onClick={cancelExperiment}>
        <Square /> Cancel
      </button>
    </div>
  );
}

import { Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { ALIGN_STAGES, STAGES, type Stage } from "../../pipeline/scene.ts";
import { MODE_KEYS, MODES } from "../modes.ts";
import { TimeLeft } from "../packs/time-left.tsx";
import { STAGE_LABELS } from "../stage-labels.ts";
import { cancelRun, startRun } from "../state/run-actions.ts";
import { type Studio, selectModels, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { countLabel, durationLabel } from "./format.ts";
import { inspect } from "./inspector.tsx";

/** The stages in their order: how far each is, or how long it took. */
export function StageBar(): ReactNode {
  const run = useStudio(({ run }) => run);
  const seconds = useStudio(({ shown }) => (shown?.unfinished ? undefined : shown?.seconds));
  const status = useStudio(selectStatus);
  const stages = useStudio(selectModels) ? ALIGN_STAGES : STAGES;
  const current = run ? stages.indexOf(run.preview.stage as Stage) : stages.length;
  return (
    <div className="stage-bar">
      <p role="status" aria-label="Run">
        {status}
      </p>
      <ol aria-label="Stages">
        {stages.map((stage, i) => {
          const fraction = i === current ? (run?.preview.fraction ?? 0) : Number(i < current);
          return (
            <li key={stage} aria-current={i === current ? "step" : undefined}>
              <StageName stage={stage}>
                {i === current && `${Math.floor(fraction * 100)}%`}
                {!run && seconds && durationLabel(seconds[stage])}
              </StageName>
              <progress aria-label={STAGE_LABELS[stage].name} value={fraction} />
            </li>
          );
        })}
      </ol>
      {run?.controller && run.preview.stage === "generate" && <TimeLeft fraction={run.preview.fraction} />}
      {run?.controller && (
        <button type="button" onClick={cancelRun}>
          <Square /> Cancel
        </button>
      )}
      {run && !run.controller && (
        <button type="button" className="primary" onClick={() => startRun(run)}>
          <Play /> Run again
        </button>
      )}
    </div>
  );
}

/** A stage that one of the inspector's tabs explains opens it. */
function StageName({ stage, children }: { stage: Stage; children: ReactNode }): ReactNode {
  const mode = MODE_KEYS.find((key) => MODES[key].stage === stage);
  const isOpen = useView((view) => view.mode === mode);
  const { name } = STAGE_LABELS[stage];
  const label = (
    <>
      <span>{name}</span> <span className="quiet">{children}</span>
    </>
  );
  if (!mode) return <div className="stage-name">{label}</div>;
  return (
    <button
      type="button"
      className="plain stage-name"
      title={`Open the ${MODES[mode].name} tab`}
      aria-pressed={isOpen}
      onClick={() => inspect(mode)}
    >
      {label}
    </button>
  );
}

function selectStatus({ run, shown }: Studio): string {
  if (run) {
    if (!run.controller) return "Stopped";
    return run.preview.stage ? STAGE_LABELS[run.preview.stage].doing : "Starting the engine";
  }
  if (!shown) return "";
  if (shown.unfinished) return "Interrupted";
  const total = Object.values(shown.seconds).reduce((sum, seconds) => sum + seconds);
  return `${countLabel(shown.objects.length, "object")} in ${durationLabel(total)}`;
}

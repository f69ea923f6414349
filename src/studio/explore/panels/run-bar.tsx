import { sum } from "d3-array";
import { Flag, Gamepad2, Pause, Play, Square, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { PHASES } from "../../../planning/strategies.ts";
import { countLabel, durationLabel } from "../../panels/format.ts";
import { cancelExploring, finishEarly, step, togglePause, toggleSteering } from "../state/run-actions.ts";
import { type Explore, selectIsCapture, selectLive, useExplore } from "../state/store.ts";

const STAGES = {
  structure: { name: "Structure", doing: "Finding the walls and floor" },
  objects: { name: "Objects", doing: "Looking round the objects" },
  refinement: { name: "Refinement", doing: "Revisiting the poorest views" },
  polish: { name: "Polish", doing: "Polishing the map" },
};

export function RunBar(): ReactNode {
  const status = useExplore(selectStatus);
  const live = useExplore(selectLive);
  const isCapture = useExplore(selectIsCapture);
  const mode = useExplore(({ running, mode }) => running && mode);
  const current = mode && live && (live.polishing ? "polish" : live.phase);
  return (
    <div className="stage-bar run-bar">
      <p role="status" aria-label="Exploration">
        {status}
      </p>
      <div className="phases">
        {!isCapture && (
          <ol aria-label="Phases">
            {[...PHASES, "polish" as const].map((stage) => (
              <li key={stage} aria-current={stage === current ? "step" : undefined}>
                {STAGES[stage].name}
              </li>
            ))}
          </ol>
        )}
        <progress aria-label="Progress" className={mode && "active"} value={live?.fraction ?? 0} />
      </div>
      {mode && (
        <div className="row">
          <button type="button" title="K" onClick={togglePause}>
            {mode === "running" ? <Pause /> : <Play />} {mode === "running" ? "Pause" : "Resume"}
          </button>
          <button type="button" title="One frame (.)" onClick={step}>
            <StepForward /> Step
          </button>
          {!isCapture && (
            <button
              type="button"
              title="Steer with the keyboard (T)"
              aria-pressed={mode === "steering"}
              disabled={!live || live.polishing}
              onClick={toggleSteering}
            >
              <Gamepad2 /> Take the controls
            </button>
          )}
          <button
            type="button"
            title="Stop here, and keep the map"
            disabled={!live || live.polishing}
            onClick={finishEarly}
          >
            <Flag /> Finish
          </button>
          <button type="button" title="Stop, and discard this run" onClick={cancelExploring}>
            <Square /> Cancel
          </button>
        </div>
      )}
    </div>
  );
}

function selectStatus(explore: Explore): string {
  const { running, finished, mode } = explore;
  if (running) {
    const { live } = running;
    if (!live) return selectIsCapture(explore) ? "Reading the capture" : "Surveying the world";
    if (mode !== "running")
      return `${mode === "paused" ? "Paused" : "You are steering"} at frame ${live.frame + 1}`;
    if (live.polishing) return STAGES.polish.doing;
    return selectIsCapture(explore) ? `Mapping frame ${live.frame + 1}` : STAGES[live.phase].doing;
  }
  if (!finished?.outcome) return "Stopped";
  const { trajectory, seconds } = finished.outcome;
  return `${countLabel(trajectory.length, "frame")} in ${durationLabel(sum(Object.values(seconds)))}`;
}

import "./layout-mode.css";
import type { ReactNode } from "react";
import { lastStepOf } from "../../layout/history.ts";
import { Scrubber } from "../panels/scrubber.tsx";
import { useShortcuts } from "../state/shortcuts.ts";
import { useStudio } from "../state/store.ts";
import { FrameSection } from "./frame-section.tsx";
import { Gizmo } from "./gizmo.tsx";
import { toggleLock } from "./layout-actions.ts";
import { useLayout } from "./layout-state.ts";
import { LossSection } from "./loss-section.tsx";
import { PenetrationDots, PenetrationList } from "./penetrations.tsx";
import { HANDLES, LOCK_KEY, PoseSection, useEditable } from "./pose-section.tsx";
import { useShownHistory } from "./shown-history.ts";
import { usePenetrations } from "./use-penetrations.ts";
import { showStep, usePlayback } from "./use-playback.ts";
import { WeightsSection } from "./weights-section.tsx";

export function Panel(): ReactNode {
  const scene = useStudio(({ run, shown }) => (run ? undefined : shown));
  return (
    <>
      <LossSection />
      {scene && (
        <>
          <PoseSection />
          <PenetrationList />
          <FrameSection scene={scene} />
        </>
      )}
      <WeightsSection />
    </>
  );
}

export function Layer(): ReactNode {
  const object = useEditable();
  const isReplaying = useLayout(({ playhead }) => Boolean(playhead));
  return (
    <>
      <Gizmo object={isReplaying || object?.hidden ? undefined : object} />
      <PenetrationDots />
    </>
  );
}

/** It is mounted even while the inspector is closed, so the mode's effects and keys are here. */
export function Timeline(): ReactNode {
  const shown = useShownHistory();
  const object = useEditable();
  const playhead = useLayout(({ playhead }) => playhead);
  const isRunning = useStudio(({ run }) => Boolean(run));
  usePlayback(shown);
  usePenetrations();
  useShortcuts("Layout", [
    ...HANDLES.map(({ handle, name, keys }) => ({ keys, name, run: () => useLayout.setState({ handle }) })),
    { keys: LOCK_KEY, name: "Lock or unlock", run: () => object && toggleLock(object) },
  ]);
  const { history } = shown;
  if (!history || isRunning) return null;
  const last = lastStepOf(history);
  const step = Math.min(Math.ceil(playhead?.at ?? last), last);
  return (
    <Scrubber
      name="Iteration"
      value={step}
      max={last}
      marks={
        history.phases.length <= MAX_MARKS
          ? history.phases.map(({ step, name }) => ({ at: step, label: name }))
          : []
      }
      perSecond={last > SHORT_STEPS ? 30 : 8}
      onChange={(next) => showStep(next, step)}
    />
  );
}

/** More would overlap. */
const MAX_MARKS = 10;
const SHORT_STEPS = 60;

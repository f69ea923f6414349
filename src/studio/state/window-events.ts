import { selectEvaluationAtRisk, useEvaluations } from "./evaluation.ts";
import { startCorrecting } from "./run-actions.ts";
import { selectAtRisk, useStudio } from "./store.ts";
import { frameSelection, select, toggleColouring, toggleLayer } from "./view.ts";
import { useKeys, useWarningBeforeLeaving } from "./workspace.ts";

const SHORTCUTS: Record<string, () => void> = {
  f: frameSelection,
  o: () => toggleLayer("objects"),
  r: () => toggleLayer("room"),
  p: () => toggleLayer("points"),
  c: () => toggleLayer("cameras"),
  m: toggleColouring,
  e: startCorrecting,
  escape: () => select(undefined),
};

const NONE = {};

export function useShortcuts(): void {
  useKeys("reconstruct", useStudio(({ correcting }) => correcting) ? NONE : SHORTCUTS);
}

/** Has the browser ask before it closes a tab that holds unsaved work. */
export function useLeaveWarning(): void {
  const [results, figures] = [useStudio(selectAtRisk), useEvaluations(selectEvaluationAtRisk)];
  useWarningBeforeLeaving(results || figures);
}

import { useEffect } from "react";
import { selectEvaluationAtRisk, useEvaluations } from "./evaluation.ts";
import { runShortcut } from "./shortcuts.ts";
import { selectAtRisk, useStudio } from "./store.ts";
import { useWarningBeforeLeaving } from "./workspace.ts";

export function useKeyboard(): void {
  useEffect(() => {
    addEventListener("keydown", runShortcut);
    return () => removeEventListener("keydown", runShortcut);
  }, []);
}

/** Has the browser ask before it closes a tab that holds unsaved work. */
export function useLeaveWarning(): void {
  const [results, figures] = [useStudio(selectAtRisk), useEvaluations(selectEvaluationAtRisk)];
  useWarningBeforeLeaving(results || figures);
}

import { useEffect } from "react";
import { selectEvaluationAtRisk, useEvaluations } from "./evaluation.ts";
import { selectAtRisk, useStudio } from "./store.ts";
import { frameSelection, select, toggleColouring, toggleLayer } from "./view.ts";

const SHORTCUTS: Record<string, () => void> = {
  f: frameSelection,
  o: () => toggleLayer("objects"),
  r: () => toggleLayer("room"),
  p: () => toggleLayer("points"),
  c: () => toggleLayer("cameras"),
  m: toggleColouring,
  escape: () => select(undefined),
};

export function useShortcuts(): void {
  useEffect(() => {
    const onKey = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      if (ctrlKey || metaKey || altKey || (target as Element).closest("input, select, dialog")) return;
      SHORTCUTS[key.toLowerCase()]?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** Has the browser ask before it closes a tab that holds unsaved work. */
export function useLeaveWarning(): void {
  const [results, figures] = [useStudio(selectAtRisk), useEvaluations(selectEvaluationAtRisk)];
  const atRisk = results || figures;
  useEffect(() => {
    if (!atRisk) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [atRisk]);
}

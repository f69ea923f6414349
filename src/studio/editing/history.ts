import { create } from "zustand";
import type { Result } from "../engine/model.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";

/** The runs as they were. Steps share all that did not change. */
interface Step {
  /** What was done to leave this state, or to come to it. */
  label: string;
  results: Result[];
  shown: Result;
}

const MAX_STEPS = 200;

export const useHistory = create<{ past: Step[]; future: Step[] }>(() => ({ past: [], future: [] }));

/** The results that the steps lead to. Any others are another capture's or project's. */
let current: Result[] | undefined;

useStudio.subscribe(({ results }, before) => {
  if (results === before.results || results === current) return;
  if (results.some((result) => before.results.includes(result))) current = results;
  else useHistory.setState({ past: [], future: [] });
});

/** Replaces the results, as one step that can be undone. */
export function commit(label: string, results: Result[], shown: Result): void {
  const { past } = useHistory.getState();
  useHistory.setState({ past: [...past.slice(1 - MAX_STEPS), present(label)], future: [] });
  restore(results, shown);
}

/** Changes every result in every step, as if it had always been so. */
export function amend(change: (result: Result) => Result): void {
  const changed = new Map<Result, Result>();
  const once = (result: Result): Result => {
    if (!changed.has(result)) changed.set(result, change(result));
    return changed.get(result) as Result;
  };
  const stepOf = ({ label, results, shown }: Step): Step => ({
    label,
    results: results.map(once),
    shown: once(shown),
  });
  useHistory.setState(({ past, future }) => ({ past: past.map(stepOf), future: future.map(stepOf) }));
  useStudio.setState(({ results, unsaved, shown }) => {
    current = results.map(once);
    return { results: current, unsaved: unsaved.map(once), shown: shown && once(shown) };
  });
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");

function travel(from: "past" | "future", to: "past" | "future"): void {
  const steps = useHistory.getState();
  const step = steps[from].at(-1);
  // A run that is under way would come back on top of the wrong state.
  if (!step || useStudio.getState().run) return;
  useHistory.setState({ [from]: steps[from].slice(0, -1), [to]: [...steps[to], present(step.label)] });
  restore(step.results, step.shown);
}

function present(label: string): Step {
  const { results, shown } = useStudio.getState();
  return { label, results, shown: shown as Result };
}

function restore(results: Result[], shown: Result): void {
  current = results;
  useStudio.setState((studio) => ({
    results,
    shown,
    source: resultSources.get(shown),
    unsaved: results.filter((result) => studio.unsaved.includes(result) || !studio.results.includes(result)),
    run: undefined,
  }));
}

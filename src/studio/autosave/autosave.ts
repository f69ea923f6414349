import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Source } from "../engine/source.ts";
import { onModelsChange } from "../state/models.ts";
import { originalOf } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { noteOpenWork } from "./open-work.ts";
import { WorkStore } from "./stored-work.ts";
import { projectOf, type Work, workOf } from "./work.ts";

/** How the work on view stands with the browser's storage. */
export interface Autosave {
  /** Absent where there is nothing that its own file does not hold. */
  state?: "saving" | "saved" | "failed";
  /** Why the last save failed. */
  problem?: string;
  /** Absent for work that has no capture. */
  capture?: "keeping" | "kept" | "left out";
  /** Whether another tab has the original. */
  isCopy?: boolean;
  /** Whether it was opened from the storage. */
  isRestored?: boolean;
  id?: string;
}

interface Tracked extends Autosave {
  store: WorkStore;
  work: Work;
  /** What was last stored, or opened. */
  settled?: Work;
  /** Whether `work` waits for its turn. */
  due?: boolean;
}

/** A run changes its poses many times a second. */
const RUN_PAUSE_MILLISECONDS = 1000;
const DISK_FULL = "The disk is full, or this site has used its share of it.";

export const useAutosave = create<Autosave>(() => ({}));

/** The work on view, and that which a failed run of another capture would go back to. */
const tracked = new Map<Source | undefined, Tracked>();
let current: Tracked | undefined;
let isOpening = false;
let saving: Promise<unknown> = Promise.resolve();

useStudio.subscribe(notice);
onModelsChange(notice);

/** Resolves once all that has changed so far is stored, or has failed to be. */
export const allSaved = (): Promise<unknown> => saving;

/** What `show` puts on view is held by a file or by `store` already, so it is saved only once it changes. */
export function asOpened(show: () => void, store?: WorkStore): void {
  const work = unnoticed(show);
  forget(work.source);
  current = { store: store ?? new WorkStore(), work, settled: work };
  if (store) Object.assign(current, { isRestored: true, isCopy: !store.id });
  if (store?.id) Object.assign(current, { state: "saved", capture: work.source && "kept" });
  tracked.set(work.source, current);
  notice();
}

/** `join` gives the project on view its capture, and it stays the same piece of work. */
export function asJoined(join: () => void): void {
  const { source } = unnoticed(join);
  if (current) tracked.set(source, current);
  tracked.delete(undefined);
  notice();
}

/** `load` adds a late part of what was opened, which is no reason to start saving it. */
export function asStillOpening(load: () => void): void {
  if (!current || current.state) load();
  else current.work = current.settled = unnoticed(load);
}

export function saveAgain(): void {
  if (current?.state === "failed") schedule(current);
  publish();
}

function unnoticed(change: () => void): Work {
  isOpening = true;
  try {
    change();
  } finally {
    isOpening = false;
  }
  return workOf(useStudio.getState());
}

function notice(): void {
  if (isOpening) return;
  const studio = useStudio.getState();
  const seen = workOf(studio);
  const entry = tracked.get(seen.source) ?? { store: new WorkStore(), work: seen };
  const isBack = tracked.has(seen.source) && entry !== current;
  tracked.set(seen.source, entry);
  current = entry;
  for (const source of tracked.keys())
    if (source !== seen.source && source !== originalOf(studio.source)) forget(source);
  // Opening another capture clears the draft, which this work still owns.
  const draft = isBack ? entry.work.draft : (seen.draft ?? entry.work.draft);
  if (isBack && draft !== seen.draft) {
    useStudio.setState({ draft });
    return;
  }
  const [before, work] = [entry.work, { ...seen, draft }];
  entry.work = work;
  if (!isSame(before, work) && (work.results.length > 0 || work.run?.preview.survey?.summary))
    schedule(entry);
  publish();
}

function isSame(a: Work, b?: Work): boolean {
  const partsOf = ({ source, results, shown, run, draft, given }: Work): unknown[] => [
    source,
    results,
    shown,
    run?.preview.survey,
    run?.preview.objects,
    draft?.history[draft.at],
    given,
  ];
  return b !== undefined && shallow(partsOf(a), partsOf(b));
}

function forget(source?: Source): void {
  const entry = tracked.get(source);
  tracked.delete(source);
  void saving.then(() => entry?.store.close());
}

function schedule(entry: Tracked): void {
  if (entry.state !== "failed") entry.state = "saving";
  if (entry.due) return;
  entry.due = true;
  saving = saving.then(async () => {
    entry.due = false;
    await save(entry);
    publish();
    if (entry.work.run?.controller)
      await new Promise((resolve) => setTimeout(resolve, RUN_PAUSE_MILLISECONDS));
  });
}

async function save(entry: Tracked): Promise<void> {
  const { store, work } = entry;
  const { source } = work;
  try {
    const project = projectOf(work);
    if (project) await store.save(project, source);
    Object.assign(entry, { settled: work, state: entry.due ? "saving" : "saved", problem: undefined });
  } catch (error) {
    const { name, message } = error as Error;
    Object.assign(entry, { state: "failed", problem: name === "QuotaExceededError" ? DISK_FULL : message });
    return;
  }
  if (!source || entry.capture) return;
  entry.capture = "keeping";
  void store.keepCapture(source).then((isKept) => {
    entry.capture = isKept ? "kept" : "left out";
    publish();
  });
}

function publish(): void {
  if (!current) return;
  const { state, problem, capture, isCopy, isRestored, store } = current;
  const status = { state, problem, capture, isCopy, isRestored, id: current.settled && store.id };
  if (!shallow(status, useAutosave.getState())) {
    noteOpenWork(status.id);
    useAutosave.setState(status, true);
  }
  const autosaved = [...tracked.values()].every((entry) => !entry.state || entry.state === "saved");
  if (autosaved !== useStudio.getState().autosaved) useStudio.setState({ autosaved });
}

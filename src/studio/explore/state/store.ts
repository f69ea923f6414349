import { create } from "zustand";
import { DEFAULT_EXPLORE_SETTINGS } from "../../../exploration/settings.ts";
import type { Connection } from "../../engine/connect.ts";
import type { ExploreEngine } from "../engine/explore.worker.ts";
import type { ExploreRequest, Live, Outcome, Place } from "../engine/messages.ts";
import type { Mode } from "../engine/remote-control.ts";

/** One exploration, under way or finished. */
export interface Session {
  request: ExploreRequest;
  /** Its worker, which also saves it. */
  engine: Connection<ExploreEngine>;
  /** Absent until the first frame. */
  live?: Live;
  outcome?: Outcome;
}

export interface Explore {
  /** What the next run will use. */
  options: Omit<ExploreRequest, "place">;
  place?: Place;
  /** Shown in place of `finished` while it exists, so that a failed run loses nothing. */
  running?: Session;
  mode: Mode;
  finished?: Session;
  /** Whether the finished map has been saved. */
  saved: boolean;
  /** Waits for the user's leave to discard work. */
  pending?: Place;
}

/** What a software adapter explores in minutes. */
export const SOFTWARE_BUDGET = { frames: 300, width: 160, height: 90 };

export const useExplore = create<Explore>(() => ({
  options: { settings: DEFAULT_EXPLORE_SETTINGS, metresPerUnit: 1, holdOut: false },
  mode: "running",
  saved: false,
}));

export const selectSession = ({ running, finished }: Explore): Session | undefined => running ?? finished;
export const selectLive = (explore: Explore): Live | undefined => selectSession(explore)?.live;
export const selectOutcome = (explore: Explore): Outcome | undefined => selectSession(explore)?.outcome;
export const selectUnsaved = ({ finished, saved }: Explore): boolean => Boolean(finished) && !saved;
export const selectExploreAtRisk = (explore: Explore): boolean =>
  Boolean(explore.running) || selectUnsaved(explore);

/** Whether what is on view is a recorded capture, which has no agent. */
export function selectIsCapture(explore: Explore): boolean {
  const place = selectSession(explore)?.request.place ?? explore.place;
  return Boolean(place && "capture" in place);
}

export function chooseOptions(changes: Partial<Explore["options"]>): void {
  useExplore.setState(({ options }) => ({ options: { ...options, ...changes } }));
}

export function chooseExploreSettings(changes: Partial<ExploreRequest["settings"]>): void {
  chooseOptions({ settings: { ...useExplore.getState().options.settings, ...changes } });
}

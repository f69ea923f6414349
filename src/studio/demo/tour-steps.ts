import { settingsFor } from "../../pipeline/object-settings.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { asStillOpening } from "../autosave/autosave.ts";
import type { Result } from "../engine/model.ts";
import type { Mode } from "../modes.ts";
import { useSides } from "../panels/side-panels.tsx";
import { showResult } from "../state/run-actions.ts";
import { useStudio } from "../state/store.ts";
import { frameSelection, select, showMode, useView } from "../state/view.ts";
import { useTour } from "./tour-state.ts";

export interface TourStep {
  title: string;
  text: string;
  /** The part of the studio that is outlined. */
  about: "scene" | "inspector" | "files";
  /** Puts the studio in the state that the step speaks of. It starts no work. */
  enter(): void;
  /** Whether it is entered again when the sample's late records arrive. */
  showsRecords?: boolean;
}

export const TOUR_STEPS: TourStep[] = [
  {
    title: "A room, taken apart",
    text: "Each piece is a mesh of its own: measured where a frame saw it, and generated where none did. Drag to look around.",
    about: "scene",
    enter: showWholeRoom,
  },
  {
    title: "Which frames were used",
    text: "An object comes from an anchor view and a few helpers, each chosen for the surface that it adds.",
    about: "inspector",
    enter: () => inspect("views", ({ refit }) => Boolean(refit)),
  },
  {
    title: "Where the views disagree",
    text: "Each view pulls the shape its own way, and a vote settles it. Click a hot cell for its vote, or play the steps below.",
    about: "inspector",
    enter: showConflict,
    showsRecords: true,
  },
  {
    title: "How it was placed",
    text: "An object is moved until its renders match the frames. Play the iterations below, and watch the loss fall.",
    about: "inspector",
    enter: () => inspect("layout", ({ refit }) => Boolean(refit)),
  },
  {
    title: "Now your own room",
    text: "Drop a capture anywhere on the page. Then export the result for Blender, a game engine or a simulator.",
    about: "files",
    enter: showWholeRoom,
  },
];

/** The run that was on view before the tour showed another. */
let leftAt: number | undefined;
useTour.subscribe(({ step }) => {
  if (step === undefined) leftAt = undefined;
});

export function showWholeRoom(): void {
  const { selected, mode } = useView.getState();
  goBack();
  if (selected === undefined && mode === "object") return;
  showMode("object");
  select(undefined);
  frameSelection();
}

function inspect(mode: Mode, isBest: (object: SceneObject) => boolean): void {
  goBack();
  const objects = useStudio.getState().shown?.objects ?? [];
  show(mode, objects.find(isBest)?.id ?? useView.getState().selected ?? objects[0]?.id);
}

/** Views conflict under `paper`, so a run with such a trace is shown where there is one. */
function showConflict(): void {
  const { results, shown } = useStudio.getState();
  const contested = ({ objects, settings }: Result): SceneObject | undefined =>
    objects.findLast(({ id, trace }) => trace && settingsFor(settings, id).preset === "paper");
  const run = results.find(contested);
  if (run && shown) {
    leftAt ??= results.indexOf(shown);
    lookAt(run);
    show("fusion", contested(run)?.id);
  } else inspect("fusion", ({ trace }) => Boolean(trace));
}

function show(mode: Mode, id?: number): void {
  useSides.setState({ right: true });
  select(id);
  showMode(mode);
  frameSelection();
}

function goBack(): void {
  const result = useStudio.getState().results[leftAt ?? -1];
  leftAt = undefined;
  if (result) lookAt(result);
}

/** The tour's choice of a run is no work of the user's to save. */
function lookAt(result: Result): void {
  asStillOpening(() => showResult(result));
}

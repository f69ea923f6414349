import type { Mode } from "../modes.ts";
import { useStudio } from "../state/store.ts";
import { frameSelection, select, showMode, useView } from "../state/view.ts";

export interface TourStep {
  title: string;
  text: string;
  /** A CSS selector. */
  target: string;
  side: "left" | "right" | "bottom";
  /** Puts the studio in the state that the step speaks of. */
  enter(): void;
}

const WORKSPACE = ".workspace:not([hidden])";
const INSPECTOR = `${WORKSPACE} [aria-label="Inspector"]`;

export const TOUR_STEPS: TourStep[] = [
  {
    title: "A room, taken apart",
    text: "Each piece is a closed, textured mesh of its own: measured where a frame saw it, and generated where none did. Drag to turn the room, and click a piece to select it.",
    target: `${WORKSPACE} [aria-label="Scene"]`,
    side: "right",
    enter: leaveTour,
  },
  {
    title: "Which frames were used",
    text: "An object is generated from an anchor view and a few helpers, each chosen for what it adds. Pin or ban a view, and only that object runs again.",
    target: INSPECTOR,
    side: "left",
    enter: () => inspect("views"),
  },
  {
    title: "Where the views disagree",
    text: "Each view pulls the shape its own way, and a vote settles it. Play the steps below to see the shape form, and look for the cells where a view was outvoted.",
    target: INSPECTOR,
    side: "left",
    enter: () => inspect("fusion"),
  },
  {
    title: "How it was placed",
    text: "Objects are moved until their renders match the frames. Scrub the iterations below, and watch each term of the loss fall.",
    target: INSPECTOR,
    side: "left",
    enter: () => inspect("layout"),
  },
  {
    title: "Now your own room",
    text: "Drop a capture from a phone or a data set anywhere on the page. Export the result for Blender, a game engine or a simulator.",
    target: `${WORKSPACE} .top-bar > :last-child`,
    side: "bottom",
    enter: leaveTour,
  },
];

/** Back to the whole room. */
export function leaveTour(): void {
  const { selected, mode } = useView.getState();
  if (selected === undefined && mode === "object") return;
  showMode("object");
  select(undefined);
  frameSelection();
}

function inspect(mode: Mode): void {
  select(useView.getState().selected ?? useStudio.getState().shown?.objects[0]?.id);
  showMode(mode);
  frameSelection();
}

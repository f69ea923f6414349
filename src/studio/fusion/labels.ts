import { interpolatePlasma } from "d3-scale-chromatic";
import type { Source } from "../../flow/subject.ts";
import type { HotCell } from "../../inspection/fusion/heat-map.ts";
import { PALETTE } from "../palette.ts";

const VIEW_COLOURS = [
  PALETTE.anchor,
  PALETTE.helper,
  "#22b07d",
  "#d45fc4",
  "#d9b70b",
  "#4cc9e0",
  "#e5484d",
  "#8470ef",
  "#8fb82e",
  "#a9744f",
];

export const viewColour = (view: number): string => VIEW_COLOURS[view % VIEW_COLOURS.length];

export const viewName = (view: number, source: Source): string =>
  source === "all frames" ? "All frames" : view === 0 ? "Anchor" : `Helper ${view}`;

/** Of the cell that is open, in the viewport and in the pictures. */
export const PICKED = "#00e0ff";

export const heatColour = interpolatePlasma;

export const cellColour = ({ view, heat }: HotCell): string =>
  view === undefined ? heatColour(heat) : viewColour(view);

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

import { interpolatePlasma } from "d3-scale-chromatic";
import type { Source } from "../../flow/subject.ts";
import type { HotCell } from "../../inspection/fusion/heat-map.ts";
import { viewColour, viewName } from "../palette.ts";

export const sourceName = (view: number, source: Source): string =>
  source === "all frames" ? "All frames" : viewName(view);

/** Of the cell that is open, in the viewport and in the pictures. */
export const PICKED = "#00e0ff";

export const heatColour = interpolatePlasma;

export const cellColour = ({ view, heat }: HotCell): string =>
  view === undefined ? heatColour(heat) : viewColour(view);

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

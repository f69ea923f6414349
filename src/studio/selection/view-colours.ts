import { PALETTE } from "../palette.ts";

/** The anchor's, and then each helper's. */
export const VIEW_COLOURS = [
  PALETTE.anchor,
  PALETTE.helper,
  "#3fb27f",
  "#c760c9",
  "#e3c230",
  "#35c2d6",
  "#e0566b",
  "#7b6be8",
  "#97b83a",
  "#a9764d",
];
export const UNCOVERED_COLOUR = "#a3a9b3";

export const viewName = (rank: number): string => (rank === 0 ? "Anchor" : `Helper ${rank}`);

export const percent = (share: number): string =>
  `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

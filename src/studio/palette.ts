/** Colours that the viewport and its legends share. They read on light and dark, and with colour blindness. */
export const PALETTE = {
  selection: "#f5923e",
  anchor: "#f07f1e",
  helper: "#2f8fe8",
  neutral: "#868d99",
  measured: "#4fb3a5",
  generated: "#b779e0",
} as const;

/** Where an object's views must be told apart: the anchor's colour, and then each helper's. */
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

export const viewColour = (rank: number): string => VIEW_COLOURS[rank % VIEW_COLOURS.length];
export const viewName = (rank: number): string => (rank === 0 ? "Anchor" : `Helper ${rank}`);

/** Colours that the viewport and its legends share. They read on light and dark, and with colour blindness. */
export const PALETTE = {
  selection: "#f5923e",
  anchor: "#f07f1e",
  helper: "#2f8fe8",
  neutral: "#868d99",
  measured: "#4fb3a5",
  generated: "#b779e0",
} as const;

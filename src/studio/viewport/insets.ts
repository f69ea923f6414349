import { createContext } from "react";

/** How far panels reach over each edge of a canvas, in CSS pixels. What is framed goes between them. */
export type Insets = Record<"left" | "top" | "right" | "bottom", number>;

export const NO_INSETS: Insets = { left: 0, top: 0, right: 0, bottom: 0 };
export const InsetsContext = createContext(NO_INSETS);

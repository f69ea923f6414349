import { create } from "zustand";

export type Layer = "objects" | "room" | "points" | "cameras";
export type Colouring = "colour" | "origin";

export interface View extends Record<Layer, boolean> {
  selected?: number;
  colouring: Colouring;
  /** Counts requests to frame the selection, or everything when nothing is selected. */
  framings: number;
}

export const useView = create<View>(() => ({
  objects: true,
  room: true,
  points: true,
  cameras: true,
  colouring: "colour",
  framings: 0,
}));

export const select = (selected?: number): void => useView.setState({ selected });
export const toggleLayer = (layer: Layer): void => useView.setState((view) => ({ [layer]: !view[layer] }));
export const frameSelection = (): void => useView.setState(({ framings }) => ({ framings: framings + 1 }));
export const toggleColouring = (): void =>
  useView.setState(({ colouring }) => ({ colouring: colouring === "colour" ? "origin" : "colour" }));

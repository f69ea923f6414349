import { create } from "zustand";
import type { Similarity } from "../../geometry/transform.ts";
import type { Colouring } from "../compare/colourings.ts";
import type { Mode } from "../modes.ts";
import type { Content } from "./preview.ts";

export type Layer = "objects" | "room" | "points" | "cameras";

export interface View extends Record<Layer, boolean> {
  selected?: number;
  colouring: Colouring;
  /** Counts requests to frame the selection, or everything when nothing is selected. */
  framings: number;
  mode: Mode;
  /** The filmstrip's current view, as a position in `Survey.views`. */
  frame: number;
  /** Whether the viewport looks through that view's camera. */
  lookingThrough: boolean;
  /** Of the photo over the scene, while it does. */
  photoOpacity: number;
  /** What a drag does: turn the scene about a point, or turn the camera where it stands. */
  navigation: "orbit" | "fly";
  /** The objects that a mode's layer draws in place of their mesh. */
  replaced: number[];
  /** Where a mode shows objects for the moment, in place of where they stand. */
  posed: Record<number, Similarity>;
  /** Another scene, shown at the right with a linked camera. The labels are the left's and the right's. */
  beside?: { content: Content; labels: [string, string] };
}

export const useView = create<View>(() => ({
  objects: true,
  room: true,
  points: true,
  cameras: true,
  colouring: "colour",
  framings: 0,
  mode: "object",
  frame: 0,
  lookingThrough: false,
  photoOpacity: 0.5,
  navigation: "orbit",
  replaced: [],
  posed: {},
}));

export const select = (selected?: number): void => useView.setState({ selected });
export const toggleLayer = (layer: Layer): void => useView.setState((view) => ({ [layer]: !view[layer] }));
export const frameSelection = (): void =>
  useView.setState(({ framings }) => ({
    framings: framings + 1,
    lookingThrough: false,
    navigation: "orbit",
  }));
export const navigateBy = (navigation: View["navigation"]): void => useView.setState({ navigation });
export const showMode = (mode: Mode): void => useView.setState({ mode });
export const showFrame = (frame: number): void => useView.setState({ frame });

/** Without a frame, it goes back to the free camera. */
export const lookThrough = (frame?: number): void =>
  useView.setState(frame === undefined ? { lookingThrough: false } : { frame, lookingThrough: true });

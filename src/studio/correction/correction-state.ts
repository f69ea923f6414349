import { create } from "zustand";
import type { Survey } from "../../pipeline/scene.ts";
import type { Corrections } from "../../segmentation/corrections.ts";
import type { Click } from "../../segmentation/selection.ts";
import { type Studio, useStudio } from "../state/store.ts";
import type { Picture } from "./correction.worker.ts";

export type Tool = "select" | "add" | "merge" | "split" | "paint" | "erase";

/** The open editor. The edits themselves are the studio's `draft`, which outlasts it. */
export interface Correction {
  /** Absent while the capture loads. Its points have the present ids. */
  survey?: Survey;
  frame: number;
  picture?: Picture;
  tool: Tool;
  /** In pixels of a picture that is 640 wide. */
  brushRadius: number;
  /** A split's first click. */
  firstClick?: Click;
  segmenter?: "hub" | "own";
  busy?: { doing: string; fraction?: number };
  /** Why the last click did nothing. */
  refusal?: string;
}

export const useCorrection = create<Correction>(() => ({ frame: 0, tool: "select", brushRadius: 10 }));

const NO_NAMES: Corrections["names"] = {};

export const selectCorrections = ({ draft }: Studio): Corrections | undefined => draft?.history[draft.at];
export const useNames = (): Corrections["names"] =>
  useStudio((studio) => selectCorrections(studio)?.names ?? NO_NAMES);

export const chooseTool = (tool: Tool): void =>
  useCorrection.setState({ tool, firstClick: undefined, refusal: undefined });

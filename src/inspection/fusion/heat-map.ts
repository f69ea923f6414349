import { greatest } from "d3-array";
import { distanceOf, greatestOf, type Reading, viewInCell } from "./read-trace.ts";

export type MapKind = "disagreement" | "dissent" | "rejected" | "observed";

export interface HotCell {
  cell: number;
  /** From 0 to 1. */
  heat: number;
  /** Whose it is. Disagreement is nobody's. */
  view?: number;
}

export interface HeatMap {
  cells: HotCell[];
  /** What a heat of 1 stands for. */
  top: number;
}

/** Each cell that has a row of the latent. Without `only`, a cell is of the view that is hottest there, or of the anchor. */
export function heatMap(reading: Reading, kind: MapKind, only?: number): HeatMap {
  const { live, tally, voters } = reading;
  const cells = [...live.keys()].filter((cell) => live[cell]);
  if (kind === "observed") {
    const view = only ?? 0;
    const heatOf = (cell: number): number => Number(viewInCell(reading, view, cell).sight === "surface");
    return { top: 1, cells: cells.map((cell) => ({ cell, view, heat: heatOf(cell) })) };
  }
  const top = greatestOf(reading, kind);
  if (!tally) return { top, cells: [] };
  if (kind === "disagreement")
    return { top, cells: cells.map((cell) => ({ cell, heat: distanceOf(tally.disagreement[cell]) / top })) };
  const heatOf = (view: number, cell: number): number => {
    const { kept = 1, dissent = 0 } = viewInCell(reading, view, cell);
    return (kind === "rejected" ? 1 - kept : dissent) / top;
  };
  return {
    top,
    cells: cells.map((cell) => {
      const view = only ?? greatest(voters, (voter) => heatOf(voter, cell)) ?? 0;
      return { cell, view, heat: heatOf(view, cell) };
    }),
  };
}

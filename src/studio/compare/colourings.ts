import { interpolateRdBu, interpolateYlOrRd } from "d3-scale-chromatic";
import { PALETTE } from "../palette.ts";
import type { LegendProps, Ramp } from "../panels/legend.tsx";
import { resultSources } from "../state/sources.ts";
import type { Studio } from "../state/store.ts";

export type Colouring = "colour" | "origin" | Measure;
export type Measure = keyof typeof SCALES;

interface Scale {
  /** In metres. */
  range: [number, number];
  colourAt(share: number): string;
}

const DISTANCE: Scale = { range: [0, 0.03], colourAt: (share) => interpolateYlOrRd(0.05 + 0.9 * share) };

export const SCALES = {
  residual: { range: [-0.02, 0.02], colourAt: (share) => interpolateRdBu(0.95 - 0.9 * share) },
  truth: DISTANCE,
  difference: DISTANCE,
} satisfies Record<string, Scale>;

export const UNKNOWN_COLOUR = "#5d626b";

export const isMeasure = (colouring: Colouring): colouring is Measure => colouring in SCALES;

function rampOf(measure: Measure, name: string, words = ["", ""]): Ramp {
  const { range, colourAt } = SCALES[measure];
  return { name, colourAt, ends: range.map((metres, i) => `${Math.abs(metres) * 1000} mm${words[i]}`) };
}

const unfinished = ({ run, shown }: Studio): string | undefined =>
  run || !shown ? "Needs a finished run" : undefined;

interface Choice {
  name: string;
  hint?: string;
  legend?: LegendProps;
  /** Why it cannot be chosen now. */
  unavailable?(studio: Studio): string | undefined;
}

export const COLOURINGS: Record<Colouring, Choice> = {
  colour: { name: "Colour" },
  origin: {
    name: "Measured or generated",
    legend: {
      items: [
        { name: "Measured", colour: PALETTE.measured },
        { name: "Generated", colour: PALETTE.generated },
      ],
    },
  },
  residual: {
    name: "Depth residual",
    hint: "Against the frames' depth",
    legend: {
      ramps: [rampOf("residual", "Depth residual", [" sunk", " out"])],
      items: [{ name: "Not seen", colour: UNKNOWN_COLOUR }],
    },
    unavailable: (studio) =>
      unfinished(studio) ??
      (studio.adapter && studio.shown && resultSources.has(studio.shown)
        ? undefined
        : "Needs the capture, and WebGPU"),
  },
  truth: {
    name: "Distance to the truth",
    hint: "The capture's own, or one that you choose",
    legend: { ramps: [rampOf("truth", "To the truth")] },
    unavailable: unfinished,
  },
  difference: {
    name: "Distance to the other run",
    hint: "Of two that are compared",
    legend: { ramps: [rampOf("difference", "To the other run")] },
    unavailable: (studio) => unfinished(studio) ?? (studio.results.length < 2 ? "Needs two runs" : undefined),
  },
};

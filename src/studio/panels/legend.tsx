import { range } from "d3-array";
import type { ReactNode } from "react";
import { Swatch } from "./parts.tsx";

export interface Ramp {
  name: string;
  ends: readonly (number | string)[];
  /** A CSS colour, for a share from 0 to 1. */
  colourAt(share: number): string;
}

export interface LegendProps {
  items?: readonly { name: string; colour: string; value?: string }[];
  ramps?: readonly Ramp[];
}

/** What colours mean: named swatches, and ramps between two ends. */
export function Legend({ items = [], ramps = [] }: LegendProps): ReactNode {
  return (
    <ul className="legend" aria-label="Legend">
      {ramps.map(({ name, ends, colourAt }) => (
        <li key={name}>
          {name}
          <span className="quiet">{ends[0]}</span>
          <span
            className="ramp"
            style={{ background: `linear-gradient(to right, ${range(9).map((i) => colourAt(i / 8))})` }}
          />
          <span className="quiet">{ends[1]}</span>
        </li>
      ))}
      {items.map(({ name, colour, value }) => (
        <li key={name}>
          <Swatch colour={colour} />
          {name}
          {value && <span className="quiet">{value}</span>}
        </li>
      ))}
    </ul>
  );
}

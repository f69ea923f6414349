import { mean, sum } from "d3-array";
import type { ReactNode } from "react";
import { type FusionRecord, passesIn, type StepRecord } from "../../flow/fusion-record.ts";
import type { Source } from "../../flow/subject.ts";
import { viewColour } from "../palette.ts";
import { Swatch } from "../panels/parts.tsx";
import "./packs.css";

/** How much of each view's velocity the fusion kept, in the steps that fused several. */
export function FusionSummary({
  fusion,
  names,
}: {
  fusion: FusionRecord;
  names: { name: string }[];
}): ReactNode {
  const fused = fusion.map((steps) => steps.filter(({ sources }) => sources.length > 1));
  const sources = fused.flat()[0]?.sources ?? [];
  const share = (steps: StepRecord[], view: number): string =>
    `${Math.round(100 * (mean(steps, ({ kept }) => kept[view]) ?? 0))}%`;
  const nameOf = (source: Source): string =>
    source === "all frames" ? "All frames" : (names[source]?.name ?? "");
  return (
    <>
      {sources.length > 0 && (
        <table className="pack-figures" aria-label="Fusion">
          <thead>
            <tr title="The share of a view's velocity that the rule kept">
              <th>Kept by fusion</th>
              <th>Shape</th>
              <th>Detail</th>
            </tr>
          </thead>
          <tbody>
            {sources.map((source, view) => (
              <tr key={source}>
                <th>
                  <Swatch colour={viewColour(view)} />
                  {nameOf(source)}
                </th>
                <td>{share(fused[0], view)}</td>
                <td>{share(fused[1] ?? [], view)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p className="quiet">
        {passesIn(fusion)} model passes in {sum(fusion, ({ length }) => length)} steps, {fused.flat().length}{" "}
        of them fused.
      </p>
    </>
  );
}

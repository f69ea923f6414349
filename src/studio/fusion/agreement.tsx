import { range } from "d3-array";
import { type ReactNode, useMemo } from "react";
import type { FusionRecord } from "../../flow/fusion-record.ts";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import type { Source } from "../../flow/subject.ts";
import { dissentByStep, turningPoints } from "../../inspection/fusion/read-trace.ts";
import { viewColour } from "../palette.ts";
import { Section } from "../panels/parts.tsx";
import { Plot, type Series } from "../panels/plot.tsx";
import { percent, sourceName } from "./labels.ts";
import { scrubTo, useFusionView } from "./state.ts";

/** How each view fared in each step. The run's own record has the votes, so they need no replay. */
export function Agreement({ record, trace }: { record: FusionRecord; trace?: FusionTrace }): ReactNode {
  const { x, marks, kept, dissent } = useMemo(() => {
    const steps = record.flat();
    const sources = trace?.views.map(({ source }) => source) ?? [
      ...new Set(steps.flatMap(({ sources }) => (sources.length > 1 ? sources : []))),
    ];
    const seriesOf = (valuesOf: (view: number, source: Source) => (number | null)[]): Series[] =>
      sources.map((source, view) => ({
        name: sourceName(view, source),
        colour: viewColour(view),
        values: valuesOf(view, source),
      }));
    return {
      x: range(1, steps.length + 1),
      marks: turningPoints(record).map(({ at, label }) => ({
        at: at + 1,
        label: label.startsWith("Stage") ? label : " ",
      })),
      kept: seriesOf((_, source) =>
        steps.map(({ sources, kept }) =>
          sources.length > 1 ? (kept[sources.indexOf(source)] ?? null) : null,
        ),
      ),
      dissent: trace && seriesOf((view) => dissentByStep(trace, view)),
    };
  }, [record, trace]);
  const position = useFusionView(({ position = Infinity }) => Math.min(position, x.length - 1));
  const shared = {
    x,
    marks,
    ...(trace && { cursor: position + 1, onPick: (at: number) => scrubTo(at - 1) }),
  };
  const votes = kept.flatMap(({ values }) => Array.from(values).filter((share) => share !== null));
  return (
    <Section title="Agreement by step">
      {votes.length === 0 ? (
        <p className="quiet">Each step took one view, so none was fused.</p>
      ) : (
        <>
          {votes.every((share) => share === 1) ? (
            <p className="quiet">Every view was kept whole in every step.</p>
          ) : (
            <>
              <p className="quiet">The share of each view's velocity that was kept</p>
              <Plot name="Share kept, by step" series={kept} format={percent} {...shared} />
            </>
          )}
          {dissent && (
            <>
              <p className="quiet">Each view's distance from the fused velocity</p>
              <Plot
                name="Distance from the fused velocity, by step"
                series={dissent}
                format={(value) => value.toFixed(3)}
                {...shared}
              />
            </>
          )}
        </>
      )}
    </Section>
  );
}

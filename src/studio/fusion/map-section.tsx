import { greatest } from "d3-array";
import { Crosshair } from "lucide-react";
import type { ReactNode } from "react";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import { voxelAt } from "../../volume/grid.ts";
import { viewColour } from "../palette.ts";
import { ChoiceField } from "../panels/fields.tsx";
import { Legend } from "../panels/legend.tsx";
import { Section } from "../panels/parts.tsx";
import { heatColour, percent, sourceName } from "./labels.ts";
import { Slider } from "./slider.tsx";
import { changeView, type FusionView, useFusionView, useHeatMap, useReading } from "./state.ts";

const MAPS: Record<FusionView["map"], string> = {
  disagreement: "Where views disagree",
  dissent: "Who is furthest off",
  rejected: "Who was rejected",
  observed: "Observed region",
  none: "None",
};

const MEANINGS: Record<FusionView["map"], string> = {
  disagreement: "The spread of the views' velocities in each cell of the latent.",
  dissent: "The view that is furthest from the fused velocity. A larger cell is further.",
  rejected: "The view that lost most of its votes. A larger cell lost more.",
  observed: "The cells that hold a measured point. Under sign consensus the anchor decides in its own.",
  none: "Click the shape to see the vote in that cell.",
};

const SPANS = { step: "This step", 0: "Stage 1's fused steps", 1: "Stage 2's fused steps" };
const AXES = ["X", "Y", "Z"];

export function MapSection({ trace }: { trace: FusionTrace }): ReactNode {
  const { map, span, only, threshold, slice, cell, seeThrough, isolated } = useFusionView();
  const reading = useReading(trace);
  const { cells, top } = useHeatMap(reading);
  const hottest = greatest(cells, ({ heat }) => heat);
  const names = trace.views.map(({ source }, view) => sourceName(view, source));
  const isOfViews = map !== "none" && map !== "disagreement";
  const isGraded = map !== "none" && map !== "observed";
  const sliceAt = (axis: number, through = cell ?? hottest?.cell): FusionView["slice"] => ({
    axis,
    layer: through === undefined ? trace.cells[axis] >> 1 : voxelAt(trace.cells, through)[axis],
  });
  const meaning = (): string => {
    if (isGraded && !reading.tally)
      return `No views were fused in this ${span === "step" ? "step" : "stage"}.`;
    return map === "rejected" && !hottest?.heat ? "No view was rejected." : MEANINGS[map];
  };
  return (
    <Section title="Heat map">
      <div className="fields">
        <ChoiceField name="Map" value={map} labels={MAPS} onChange={(map) => changeView({ map })} />
        <ChoiceField<string>
          name="Over"
          value={String(span)}
          labels={SPANS}
          onChange={(span) => changeView({ span: span === "step" ? span : (Number(span) as 0 | 1) })}
        />
        {isOfViews && (
          <ChoiceField<string>
            name="Of"
            value={`view ${only ?? (map === "observed" ? 0 : "")}`}
            labels={{
              ...(map !== "observed" && { "view ": "Any view" }),
              ...Object.fromEntries(names.map((name, view) => [`view ${view}`, name])),
            }}
            onChange={(choice) =>
              changeView({ only: choice === "view " ? undefined : Number(choice.slice(5)) })
            }
          />
        )}
        <div className="fusion-field">
          Slice
          <fieldset className="segmented" aria-label="Slice">
            <button type="button" aria-pressed={!slice} onClick={() => changeView({ slice: undefined })}>
              Off
            </button>
            {AXES.map((name, axis) => (
              <button
                key={name}
                type="button"
                aria-pressed={slice?.axis === axis}
                onClick={() => changeView({ slice: sliceAt(axis) })}
              >
                {name}
              </button>
            ))}
          </fieldset>
        </div>
        {slice && (
          <Slider
            name="Layer"
            value={slice.layer}
            max={trace.cells[slice.axis] - 1}
            text={String(slice.layer)}
            onChange={(layer) => changeView({ slice: { ...slice, layer } })}
          />
        )}
        {!slice && isGraded && (
          <Slider
            name="Above"
            value={threshold}
            max={1}
            step={0.02}
            text={map === "rejected" ? percent(threshold * top) : (threshold * top).toFixed(2)}
            onChange={(threshold) => changeView({ threshold })}
          />
        )}
      </div>
      <p className="quiet">{meaning()}</p>
      {map === "disagreement" && (
        <Legend ramps={[{ name: "Spread", ends: [0, top.toFixed(2)], colourAt: heatColour }]} />
      )}
      {isOfViews && <Legend items={names.map((name, view) => ({ name, colour: viewColour(view) }))} />}
      <div className="row">
        <label className="fusion-check">
          <input
            type="checkbox"
            checked={seeThrough}
            onChange={({ target }) => changeView({ seeThrough: target.checked })}
          />
          See through
        </label>
        <label className="fusion-check">
          <input
            type="checkbox"
            checked={isolated}
            onChange={({ target }) => changeView({ isolated: target.checked })}
          />
          Hide other objects
        </label>
      </div>
      {isGraded && hottest && hottest.heat > 0 && (
        <button
          type="button"
          onClick={() =>
            changeView({ cell: hottest.cell, slice: slice && sliceAt(slice.axis, hottest.cell) })
          }
        >
          <Crosshair /> Go to the hottest cell
        </button>
      )}
    </Section>
  );
}

import "./selection.css";
import type { ReactNode } from "react";
import { coverageCurve } from "../../selection/coverage.ts";
import { viewName } from "../palette.ts";
import { Scrubber } from "../panels/scrubber.tsx";
import { percent } from "./coverage-look.ts";
import { useShownViews, useViewsMode } from "./shown-views.ts";

export { Layer } from "./views-layer.tsx";
export { Panel } from "./views-panel.tsx";

/** Replays the choice, a view at a time. */
export function Timeline(): ReactNode {
  const views = useShownViews();
  if (!views) return null;
  const { coverage, chosen, count } = views;
  const { total, covered } = coverageCurve(coverage);
  return (
    <Scrubber
      name="Views chosen"
      value={count}
      max={chosen.length}
      marks={chosen.map((_, rank) => ({ at: rank + 1, label: viewName(rank) }))}
      label={`${percent(covered[count] / total)} covered`}
      perSecond={1.2}
      onChange={(count) => useViewsMode.setState({ count })}
    />
  );
}

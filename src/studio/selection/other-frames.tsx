import { range, sort } from "d3-array";
import { Ban } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Survey } from "../../pipeline/scene.ts";
import { coverageCurve, gainsAfter } from "../../selection/coverage.ts";
import { PALETTE } from "../palette.ts";
import { countLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { Plot } from "../panels/plot.tsx";
import { Thumbnail } from "../panels/thumbnail.tsx";
import { showFrame, useView } from "../state/view.ts";
import { FrameName } from "./chosen-views.tsx";
import { percent } from "./coverage-look.ts";
import { cropOf } from "./crop-of.ts";
import type { ShownViews } from "./shown-views.ts";
import { ViewMenu, wishFor } from "./view-menu.tsx";

const LISTED = 5;

/** What each frame would add to the views so far: all of them as a curve, and the best as a list. */
export function OtherFrames({ views, survey }: { views: ShownViews; survey: Survey }): ReactNode {
  const { coverage, chosen, count, wishes } = views;
  const current = useView(({ frame }) => frame);
  const [listed, setListed] = useState(LISTED);
  const { total } = coverageCurve(coverage);
  const all = range(survey.views.length);
  const [seen, gains] = [0, count].map((after) => {
    const row = gainsAfter(coverage, after);
    return all.map((frame) => (100 * (row[coverage.frames.indexOf(frame)] ?? 0)) / total);
  });
  const others = sort(
    [...coverage.frames].filter((frame) => !chosen.slice(0, count).includes(frame)),
    (frame) => -gains[frame],
  );
  return (
    <Section title="Other frames" aside={`added to ${countLabel(count, "view")}`}>
      <Plot
        name="The share of the voxels that each frame sees, and would add"
        x={all}
        series={[
          { name: "Sees", colour: PALETTE.neutral, values: seen },
          { name: "Would add", colour: PALETTE.measured, values: gains },
        ]}
        height={84}
        cursor={current}
        format={(value) => percent(value / 100)}
        onPick={showFrame}
      />
      <ul className="other-frames">
        {others
          .filter((frame, i) => i < listed || frame === current || wishFor(wishes, frame))
          .map((frame) => {
            const { name, camera } = survey.views[frame];
            return (
              <li key={frame} className="frame-line">
                <button
                  type="button"
                  className="plain"
                  aria-pressed={frame === current}
                  onClick={() => showFrame(frame)}
                >
                  <Thumbnail frame={frame} crop={cropOf(coverage, frame, camera).rectangle} />
                  <FrameName name={name} />
                  {wishFor(wishes, frame) === "banned" && <Ban role="img" aria-label="Banned" />}
                  <span>+{percent(gains[frame] / 100)}</span>
                </button>
                <ViewMenu {...{ views, frame, name }} />
              </li>
            );
          })}
      </ul>
      {others.length > listed && (
        <button type="button" onClick={() => setListed(listed + 4 * LISTED)}>
          More of the {others.length}
        </button>
      )}
    </Section>
  );
}

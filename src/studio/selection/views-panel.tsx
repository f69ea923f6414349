import { Box, Grid3x3, Play } from "lucide-react";
import type { ReactNode } from "react";
import { withObjectSettings } from "../../pipeline/object-settings.ts";
import { PRESETS } from "../../pipeline/settings.ts";
import { coverageCurve } from "../../selection/coverage.ts";
import { SELECTORS } from "../../selection/selectors.ts";
import { selectCanAsk } from "../engine/ask.ts";
import { PALETTE, VIEW_COLOURS, viewName } from "../palette.ts";
import { objectLabel, objectSettingsLabel } from "../panels/format.ts";
import { Legend } from "../panels/legend.tsx";
import { Section } from "../panels/parts.tsx";
import { Plot } from "../panels/plot.tsx";
import { Tool } from "../panels/tool.tsx";
import { chooseObjectSettings } from "../state/run-actions.ts";
import { selectContent, selectModels, selectSettings, useStudio } from "../state/store.ts";
import { select } from "../state/view.ts";
import { ChosenViews } from "./chosen-views.tsx";
import { percent, UNCOVERED_COLOUR } from "./coverage-look.ts";
import { OtherFrames } from "./other-frames.tsx";
import { discardDraft, type ShownViews, tryWishes, useShownViews, useViewsMode } from "./shown-views.ts";
import { canChangeViews } from "./view-menu.tsx";

export function Panel(): ReactNode {
  const survey = useStudio((studio) => selectContent(studio).survey);
  const views = useShownViews();
  if (!survey || !views) return <Overview />;
  return (
    <>
      <Section title="Views" aside={objectLabel(views)}>
        <ChosenViews views={views} survey={survey} />
        <Hint id={views.id} />
      </Section>
      <CoverageCurve views={views} />
      <OtherFrames key={views.id} views={views} survey={survey} />
      <Wishes views={views} />
    </>
  );
}

function Overview(): ReactNode {
  const objects = useStudio((studio) => selectContent(studio).objects);
  return (
    <Section title="Views" aside="coverage">
      <p className="quiet">
        An object is made from a few frames: an anchor, and helpers that see what it misses. Choose an object
        to see its own.
      </p>
      <ul className="rows">
        {objects.map(({ id, name, coverage }) => {
          const curve = coverage && coverageCurve(coverage);
          return (
            <li key={id}>
              <button type="button" disabled={!curve} onClick={() => select(id)}>
                <span className="name">{objectLabel({ id, name })}</span>
                <span className="quiet">
                  {curve ? percent(Math.max(...curve.covered) / curve.total) : "Not recorded"}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function Hint({ id }: { id: number }): ReactNode {
  const hint = useStudio((studio) => {
    if (studio.run) return undefined;
    if (!selectCanAsk(studio)) return "Open its capture, with WebGPU, to pin, swap or ban a view.";
    if (!canChangeViews(studio, id)) return "Unlock it to pin, swap or ban a view.";
    return selectModels(studio) && "Your models are placed by all the frames. These views are for exporting.";
  });
  return hint && <p className="quiet">{hint}</p>;
}

/** It stays in sight while the panel scrolls. */
function Wishes({ views: { id, wishes, isDraft } }: { views: ShownViews }): ReactNode {
  const canChange = useStudio((studio) => canChangeViews(studio, id));
  const own = objectSettingsLabel(withObjectSettings(PRESETS.best, id, wishes).objects[id] ?? {});
  const run = (): void => {
    chooseObjectSettings(id, wishes);
    discardDraft();
  };
  if (!canChange || !(isDraft || own)) return null;
  return (
    <div className="view-wishes">
      <p className="quiet">
        {isDraft ? "Not run yet" : "As run"}: {own || "the selector's own views"}
      </p>
      <div className="row">
        {isDraft && (
          <>
            <button type="button" className="primary" onClick={run}>
              <Play /> Run again
            </button>
            <button type="button" onClick={discardDraft}>
              Discard
            </button>
          </>
        )}
        {own && (
          <button type="button" onClick={() => tryWishes(id, {})}>
            Clear all
          </button>
        )}
      </div>
    </div>
  );
}

function CoverageCurve({ views: { coverage, chosen, count } }: { views: ShownViews }): ReactNode {
  const selection = useStudio((studio) => selectSettings(studio).selection);
  const voxels = useViewsMode(({ voxels }) => voxels);
  const { total, covered } = coverageCurve(coverage);
  return (
    <Section
      title="Coverage"
      aside={`${percent(covered[count] / total)} of ${total.toLocaleString("en")} voxels`}
    >
      <Plot
        name="The share of the measured voxels that is covered, by the number of views"
        x={[...covered.keys()]}
        series={[
          {
            name: "Covered",
            colour: PALETTE.measured,
            values: covered.map((voxels) => (100 * voxels) / total),
          },
        ]}
        range={[0, 100]}
        height={84}
        cursor={count}
        onPick={(count) => useViewsMode.setState({ count })}
      />
      <Legend
        items={[
          ...chosen.slice(0, count).map((_, rank) => ({ name: viewName(rank), colour: VIEW_COLOURS[rank] })),
          { name: "Other frames only", colour: UNCOVERED_COLOUR },
        ]}
      />
      <div className="row">
        <Tool
          icon={Grid3x3}
          name="Voxels"
          on={voxels}
          onClick={() => useViewsMode.setState({ voxels: true })}
        />
        <Tool icon={Box} name="Mesh" on={!voxels} onClick={() => useViewsMode.setState({ voxels: false })} />
        <span className="spacer" />
        <span className="quiet">By {SELECTORS.labelOf(selection).toLowerCase()}</span>
      </div>
    </Section>
  );
}

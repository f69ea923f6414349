import { range, sum } from "d3-array";
import { schemeTableau10 } from "d3-scale-chromatic";
import { type ReactNode, useMemo } from "react";
import { gapBetween } from "../../inspection/layout/displacement.ts";
import { curveOf, type LayoutHistory, lastStepOf, poseAt } from "../../layout/history.ts";
import type { LayoutMethod } from "../../layout/layout-settings.ts";
import { LOSS_TERMS } from "../../layout/loss-terms.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { PALETTE } from "../palette.ts";
import { ChoiceField } from "../panels/fields.tsx";
import { countLabel, LAYOUT_LABELS, objectLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { Plot } from "../panels/plot.tsx";
import { useStudio } from "../state/store.ts";
import { gapLabel } from "./labels.ts";
import { useLayout } from "./layout-state.ts";
import { motionBetween, useShownHistory } from "./shown-history.ts";
import { showStep } from "./use-playback.ts";

/** Less would stretch the log scale over what no longer matters. */
const LEAST_LOSS = 1e-4;

export function LossSection(): ReactNode {
  const { history, source, isLive } = useShownHistory();
  const objects = useStudio(({ shown }) => shown?.objects) ?? [];
  const isRunning = useStudio(({ run }) => Boolean(run));
  const snapped = isLive ? [] : objects.filter(({ refit }) => refit);
  const object = objects.find(({ id }) => id === source);
  return (
    <Section
      title="Loss"
      aside={history && (LAYOUT_LABELS[history.method as LayoutMethod] ?? history.method)}
    >
      {snapped.length > 0 && (
        <div className="fields">
          <ChoiceField
            name="History"
            value={source === "scene" ? source : `object ${source}`}
            labels={{
              scene: "The scene's layout",
              ...Object.fromEntries(
                snapped.map((object) => [`object ${object.id}`, `Snap-back of ${objectLabel(object)}`]),
              ),
            }}
            onChange={(choice) =>
              useLayout.setState({
                source: choice === "scene" ? choice : Number(choice.split(" ")[1]),
                playhead: undefined,
              })
            }
          />
        </div>
      )}
      {history ? (
        <LossPlot history={history} canScrub={!isRunning} />
      ) : (
        <p className="quiet">
          {isRunning
            ? "The curves appear when the layout starts."
            : isLive
              ? "Reading the frames…"
              : "No layout was recorded."}
        </p>
      )}
      {history && !isLive && (
        <p role="status" aria-label="Outcome">
          {object ? (
            <SnapBackOutcome history={history} object={object} />
          ) : (
            <SceneOutcome history={history} objects={objects} />
          )}
        </p>
      )}
    </Section>
  );
}

function LossPlot({ history, canScrub }: { history: LayoutHistory; canScrub: boolean }): ReactNode {
  const cursor = useLayout(({ playhead }) => playhead && Math.ceil(playhead.at));
  const { x, series } = useMemo(() => {
    const x = range(lastStepOf(history) + 1);
    const curves = history.terms.map((term) => curveOf(history, term));
    const terms = curves.map((curve, i) => ({
      name: LOSS_TERMS.labelOf(history.terms[i]),
      colour: schemeTableau10[i % schemeTableau10.length],
      values: curve.map((loss) => (loss < LEAST_LOSS ? 0 : loss)),
    }));
    const values = x.map((step) => sum(curves, (curve) => curve[step]));
    return { x, series: [{ name: "Total", colour: PALETTE.neutral, dashed: true, values }, ...terms] };
  }, [history]);
  return (
    <div className="loss-plot">
      <Plot
        name="The layout's loss by term and iteration"
        {...{ x, series, cursor }}
        log
        height={120}
        format={(loss) => String(Number(loss.toPrecision(2)))}
        onPick={canScrub ? (step) => showStep(step, step) : undefined}
      />
    </div>
  );
}

function SceneOutcome({ history, objects }: { history: LayoutHistory; objects: SceneObject[] }): ReactNode {
  const isGeneratedInPlace = useStudio(({ shown }) => !shown?.models && !shown?.settings.pack);
  const moved = objects.filter((object) => motionBetween(history, [object], 0) > 0).length;
  const tried = objects.filter(({ id }) => history.ids.includes(id)).length - moved;
  return (
    <>
      It moved {moved > 0 ? `${moved} of ${countLabel(objects.length, "object")}` : "no object"}
      {tried > 0 && `, and put back ${tried} that found no clearly better place`}.
      {moved === 0 && isGeneratedInPlace && (
        <span className="quiet"> The built-in pack generates each object where the frames show it.</span>
      )}
    </>
  );
}

function SnapBackOutcome({
  history,
  object: { id, mesh },
}: {
  history: LayoutHistory;
  object: SceneObject;
}): ReactNode {
  const [start, end] = [0, lastStepOf(history)].map((step) => poseAt(history, id, step));
  const { home } = history;
  const runMovedNothing = useStudio(({ shown }) => shown?.layout?.ids.length === 0);
  const moved = start && end && gapBetween(mesh, start, end);
  if (!moved || (moved.metres === 0 && moved.degrees === 0 && moved.scale === 1))
    return "It stayed: the frames show no clearly better place.";
  if (!home) return `It moved by ${gapLabel(moved)}.`;
  return (
    <>
      Displaced by {gapLabel(gapBetween(mesh, home, start))}, it came back to within{" "}
      {gapLabel(gapBetween(mesh, home, end))}.
      {runMovedNothing && <span className="quiet"> The run's own layout moved nothing.</span>}
    </>
  );
}

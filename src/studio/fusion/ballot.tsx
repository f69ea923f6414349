import { greatest, max, range, sum } from "d3-array";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import type { CellBallot } from "../../inspection/fusion/replay.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { askWith, useCanAsk } from "../engine/ask.ts";
import { viewColour } from "../palette.ts";
import { fetchExactNumbers, makerOf, replayed } from "./actions.ts";
import { percent, sourceName } from "./labels.ts";
import { Slider } from "./slider.tsx";
import { useFusionView, useMoment, useReplaying } from "./state.ts";

interface BallotProps {
  object: SceneObject;
  trace: FusionTrace;
  cell: number;
}

/** A cell's exact velocities and votes, which the engine has once it has replayed the object. */
export function Ballot({ object, trace, cell }: BallotProps): ReactNode {
  const span = useFusionView(({ span }) => span);
  const moment = useMoment(trace);
  // A stage is shown by its last fused step, when the noise hides the least.
  const stage = span === "step" ? moment.stage : span;
  const { steps } = trace.stages[stage];
  const step =
    span === "step"
      ? moment.step
      : Math.max(
          0,
          steps.findLastIndex(({ tally }) => tally),
        );
  const canAsk = useCanAsk();
  const isHeld = useReplaying(({ held }) => held === trace) && canAsk;
  const isBusy = useReplaying(({ work }) => Boolean(work));
  const [answer, setAnswer] = useState<{ ballot: CellBallot; caption: string; cell: number }>();
  const fetchBallot = useEffectEvent((stage: number, step: number, cell: number) =>
    askWith({ about: makerOf(object) }, "cellBallot", replayed(object), stage, step, cell),
  );
  useEffect(() => {
    if (!isHeld) return;
    let isWanted = true;
    const take = (ballot?: CellBallot): void => {
      if (!isWanted) return;
      if (ballot) setAnswer({ ballot, cell, caption: `Velocities in stage ${stage + 1}, step ${step + 1}` });
      else useReplaying.setState({ held: undefined });
    };
    fetchBallot(stage, step, cell).then(take, () => take());
    return () => {
      isWanted = false;
    };
  }, [isHeld, stage, step, cell]);

  if (!trace.stages[stage].live[cell])
    return <p className="quiet">Stage {stage + 1} has no voxel in this cell.</p>;
  if (isHeld) return answer && <BallotTable key={answer.cell} trace={trace} {...answer} />;
  return (
    canAsk && (
      <button type="button" disabled={isBusy} onClick={() => fetchExactNumbers(object)}>
        Replay for the exact velocities
      </button>
    )
  );
}

function BallotTable({
  trace,
  ballot,
  caption,
}: {
  trace: FusionTrace;
  ballot: CellBallot;
  caption: string;
}): ReactNode {
  const { channels, views, fused } = ballot;
  const rows = fused.length / channels;
  const numbersOf = (row: number): number[] => range(row * channels, (row + 1) * channels);
  const disputed = greatest(range(rows), (row) =>
    sum(numbersOf(row), (i) => sum(views, ({ velocities }) => (velocities[i] - fused[i]) ** 2)),
  );
  const [chosen, choose] = useState<number>();
  if (disputed === undefined) return null;
  const row = Math.min(chosen ?? disputed, rows - 1);
  const largest = max(views, ({ velocities }) => max(velocities, Math.abs)) || 1;
  const entry = (key: number, velocity: number, vote = 1): ReactNode => (
    <td
      key={key}
      className={velocity < 0 ? "falls" : "rises"}
      title={`Its vote: ${percent(vote)}`}
      style={{ "--size": (vote * Math.abs(velocity)) / largest } as object}
    >
      {vote === 0 ? <s>{velocity.toFixed(2)}</s> : velocity.toFixed(2)}
      {vote > 0 && vote < 1 && <small>{percent(vote)}</small>}
    </td>
  );
  return (
    <>
      {rows > 1 && (
        <Slider name="Voxel" value={row} max={rows - 1} text={`${row + 1} of ${rows}`} onChange={choose} />
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with many views it scrolls */}
      <div className="fusion-ballot" tabIndex={0}>
        <table>
          <caption>{caption}</caption>
          <thead>
            <tr>
              <th scope="col" title="The latent's channel">
                Ch.
              </th>
              {views.map(({ view }) => (
                <th key={view} scope="col" style={{ borderColor: viewColour(view) }}>
                  {sourceName(view, trace.views[view].source).replace("Helper ", "H").replace(" frames", "")}
                </th>
              ))}
              <th scope="col">Fused</th>
            </tr>
          </thead>
          <tbody>
            {numbersOf(row).map((i) => (
              <tr key={i}>
                <th scope="row">{i % channels}</th>
                {views.map(({ view, velocities, votes }) => entry(view, velocities[i], votes[i]))}
                {entry(-1, fused[i])}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {views.some(({ votes }) => votes.includes(0)) && (
        <p className="quiet">What is struck out was rejected.</p>
      )}
    </>
  );
}

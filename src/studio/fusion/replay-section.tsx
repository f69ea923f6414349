import { Download, Play, RotateCw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type FusionRecord, passesIn } from "../../flow/fusion-record.ts";
import { RULES } from "../../flow/fusion-rules.ts";
import { replaysRecord } from "../../inspection/fusion/read-trace.ts";
import { settingsFor } from "../../pipeline/object-settings.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { useCanAsk } from "../engine/ask.ts";
import { objectLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { selectSettings, useStudio } from "../state/store.ts";
import { cancelReplay, makerOf, rerunUnderPaper, saveNpz, tracedUnderPaper, traceObject } from "./actions.ts";
import { useReplaying } from "./state.ts";

/** What was sampled, and all that needs the engine: a replay, its file, and a rerun. */
export function ReplaySection({ object, record }: { object: SceneObject; record: FusionRecord }): ReactNode {
  const { id, trace } = object;
  const shown = useStudio(selectSettings);
  const settings = settingsFor(makerOf(object)?.settings ?? shown, id);
  const canAsk = useCanAsk();
  const hasAdapter = useStudio(({ adapter }) => Boolean(adapter));
  const hasPaper = useStudio((studio) => Boolean(tracedUnderPaper(studio, id)));
  const { work, awaited } = useReplaying();
  const [ghosts = !settings.pack, setGhosts] = useState<boolean>();
  useEffect(() => {
    if (awaited !== id) return;
    useReplaying.setState({ awaited: undefined });
    if (!trace && settings.preset === "paper") void traceObject(object, true);
  }, [awaited, id, object, trace, settings.preset]);
  const fusedSteps = record.flat().filter(({ sources }) => sources.length > 1).length;
  const isIdle = canAsk && !work;
  const lacksGhosts = trace?.views.some(({ alone }) => !alone);
  return (
    <Section title={objectLabel(object)} aside={trace?.rule ?? RULES.labelOf(settings.fusion)}>
      <p className="quiet">
        Under {settings.preset}: {record.flat().length} steps, {fusedSteps} of them fused, in{" "}
        {passesIn(record)} model passes.
      </p>
      {settings.mergedAnchor && (
        <p className="note">
          Helpers join late here, and change little. Under paper their conflicts shape the object.
        </p>
      )}
      {trace && !replaysRecord(trace, record) && (
        <p className="note">This replay cast other votes than the run did, as it may on another adapter.</p>
      )}
      {!trace && isIdle && settings.pack && (
        <label className="fusion-check">
          <input type="checkbox" checked={ghosts} onChange={({ target }) => setGhosts(target.checked)} />
          Also each view alone (twice as long)
        </label>
      )}
      {work && (
        <div className="fusion-progress">
          <span role="status" aria-label="Replay">
            {work.id === id ? work.doing : "Replaying another object"}
          </span>
          <button type="button" aria-label="Cancel the replay" onClick={cancelReplay}>
            Cancel
          </button>
          <progress aria-label="Replay progress" value={work.fraction} />
        </div>
      )}
      <div className="row fusion-actions">
        {!trace && isIdle && (
          <button type="button" className="primary" onClick={() => traceObject(object, ghosts)}>
            <Play /> Replay the sampling
          </button>
        )}
        {lacksGhosts && isIdle && (
          <button type="button" onClick={() => traceObject(object, true)}>
            <Play /> Replay each view alone
          </button>
        )}
        {settings.preset !== "paper" && !object.locked && (canAsk || hasPaper) && (
          <button type="button" onClick={() => rerunUnderPaper(id)}>
            <RotateCw /> {hasPaper ? "Show under paper" : "Rerun under paper"}
          </button>
        )}
        {isIdle && (
          <button
            type="button"
            title="Latents, velocities and votes, for NumPy"
            onClick={() => saveNpz(object)}
          >
            <Download /> Save NPZ
          </button>
        )}
      </div>
      {!canAsk && (
        <p className="quiet">
          {trace ? "Exact velocities and reruns need" : "Replaying its steps needs"}{" "}
          {hasAdapter ? "the frames. Drop this project's capture here." : "WebGPU."}
        </p>
      )}
    </Section>
  );
}

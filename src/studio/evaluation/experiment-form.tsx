import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ablations } from "../../experiments/ablate.ts";
import { chooseTruth, useComparison } from "../compare/comparison.ts";
import type { Task } from "../engine/experiment.ts";
import { withoutModels } from "../engine/model.ts";
import { FileField, NumberField } from "../panels/fields.tsx";
import { runLabel } from "../panels/format.ts";
import { startExperiment, useEvaluations } from "../state/evaluation.ts";
import { selectSettings, selectSource, useStudio } from "../state/store.ts";

const KINDS: Record<Task["kind"], string> = {
  run: "This run",
  glb: "Another method",
  ablations: "Ablations",
};
/** Extensions load after this module. */
const allTables = (): string[] => Object.keys(ablations());
const SEEDS = { minValue: 1, maxValue: 100 };

/** A task that can start, and what it will do; or else what it lacks. */
type Plan = { hint: string; task?: Task };

export function ExperimentForm(): ReactNode {
  const source = useStudio(selectSource);
  const settings = useStudio(selectSettings);
  const scene = useStudio(({ run, shown }) => (run ? undefined : shown));
  const running = useEvaluations(({ running }) => Boolean(running));
  const [kind, setKind] = useState<Task["kind"]>("run");
  const [result, setResult] = useFileOfCapture();
  const truth = useComparison(({ truth }) => truth?.file);
  const opening = useComparison(({ opening }) => opening);
  const [lpips, setLpips] = useState<File>();
  const [tables, setTables] = useState(allTables);
  const [seeds, setSeeds] = useState(3);

  const plan = (): Plan => {
    if (opening) return { hint: `Reading ${opening.name}…` };
    if (!source && kind === "ablations") return { hint: "A project holds no frames. Open its capture." };
    if (!source && !truth) return { hint: "A project holds no frames. Choose a truth, or open its capture." };
    if (kind === "ablations") {
      if (tables.length === 0) return { hint: "Choose an experiment." };
      const against = truth ? "the truth" : "every fifth frame, held out";
      return {
        hint: `Generates every object for each row and seed, and scores it against ${against}.`,
        task: { kind, tables, seeds },
      };
    }
    if (kind === "glb") {
      if (!result) return { hint: "Choose a GLB whose nodes are named object-<id>, in the capture's frame." };
      return {
        hint: `Scores its meshes against ${truth ? "the truth" : "the frames"}.`,
        task: { kind, file: result },
      };
    }
    if (!scene) return { hint: "No finished run is on view." };
    if (!truth && !scene.models)
      return {
        hint: "With no truth, runs again without every fifth frame, and scores against those. A data set that has its own truth is scored against that.",
        task: { kind },
      };
    const hint = truth
      ? "Scores the run on view against the truth's nodes object-<id>, in the capture's frame."
      : "Scores your models, as they were placed, against the frames.";
    return { hint, task: { kind, scene: withoutModels(scene) } };
  };
  const { hint, task } = plan();
  const subject = {
    run: `${settings.preset}, ${runLabel(settings, scene?.models)}`,
    glb: result?.name ?? "",
    ablations: "ablations",
  };

  return (
    <fieldset className="experiment" disabled={running}>
      <fieldset className="segmented" aria-label="What to score">
        {Object.entries(KINDS).map(([key, label]) => (
          <button
            key={key}
            type="button"
            aria-pressed={key === kind}
            onClick={() => setKind(key as Task["kind"])}
          >
            {label}
          </button>
        ))}
      </fieldset>
      <div className="row fields">
        {kind === "glb" && <FileField name="Result" extension=".glb" file={result} onChange={setResult} />}
        <FileField name="Truth" extension=".glb" file={truth} onChange={chooseTruth} />
        {source && <FileField name="LPIPS" extension=".onnx" file={lpips} onChange={setLpips} />}
        {kind === "ablations" && (
          <NumberField name="Seeds" value={seeds} limits={SEEDS} onCommit={setSeeds} />
        )}
      </div>
      {kind === "ablations" && <TableChoice chosen={tables} onChange={setTables} />}
      <div className="row">
        <button
          type="button"
          className="primary"
          disabled={!task}
          onClick={() => task && startExperiment({ task, source, settings, truth, lpips }, subject[kind])}
        >
          <Play /> Score
        </button>
        <p className="quiet">{hint}</p>
      </div>
    </fieldset>
  );
}

/** A picked file that is forgotten when another capture opens, even one of the same name. */
function useFileOfCapture(): [File | undefined, (file?: File) => void] {
  const capture = useStudio((studio) => selectSource(studio) ?? studio.shown);
  const [picked, setPicked] = useState<{ capture: unknown; file?: File }>();
  return [picked?.capture === capture ? picked?.file : undefined, (file) => setPicked({ capture, file })];
}

function TableChoice({
  chosen,
  onChange,
}: {
  chosen: string[];
  onChange(tables: string[]): void;
}): ReactNode {
  const toggle = (table: string): void =>
    onChange(allTables().filter((other) => chosen.includes(other) !== (other === table)));
  return (
    <div className="row choices">
      {allTables().map((table) => (
        <label key={table}>
          <input type="checkbox" checked={chosen.includes(table)} onChange={() => toggle(table)} />
          {table}
        </label>
      ))}
    </div>
  );
}

import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { FusionTrace, Sight } from "../../flow/fusion-trace.ts";
import { cellIndex, type Reading, viewInCell } from "../../inspection/fusion/read-trace.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { voxelAt } from "../../volume/grid.ts";
import { viewColour } from "../palette.ts";
import { Section, Swatch } from "../panels/parts.tsx";
import { Tool } from "../panels/tool.tsx";
import { useStudio } from "../state/store.ts";
import { lookThrough } from "../state/view.ts";
import { Ballot } from "./ballot.tsx";
import { CellPicture } from "./cell-picture.tsx";
import { percent, sourceName } from "./labels.ts";
import { changeView, useFusionView, useReading } from "./state.ts";

const SIGHT_LABELS: Record<Sight, string> = {
  surface: "Saw the object here",
  empty: "Saw it empty",
  "behind itself": "Not seen: behind the object",
  "behind another": "Not seen: occluded",
  "no depth": "Not seen: no depth there",
  outside: "Not seen: out of frame",
};

/** The picked cell: what each view saw of it, and how each one's velocity fared. */
export function CellSection({ object, trace }: { object: SceneObject; trace: FusionTrace }): ReactNode {
  const { cell, span } = useFusionView();
  const reading = useReading(trace);
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (cell !== undefined) top.current?.closest("section")?.scrollIntoView({ block: "nearest" });
  }, [cell]);
  if (cell === undefined || cell >= reading.live.length) return null;
  const at = voxelAt(trace.cells, cell);
  const move = (axis: number, input: HTMLInputElement): void => {
    if (input.checkValidity())
      changeView({ cell: cellIndex(trace.cells, at.with(axis, input.valueAsNumber)) });
  };
  return (
    <Section title="Cell" aside={span === "step" ? "In this step" : `Over stage ${span + 1}`}>
      <div className="fusion-cell" ref={top}>
        {["x", "y", "z"].map((name, axis) => (
          <label key={name}>
            {name}
            <input
              type="number"
              required
              min={0}
              max={trace.cells[axis] - 1}
              value={at[axis]}
              onChange={({ target }) => move(axis, target)}
            />
          </label>
        ))}
        <Tool icon={X} name="Close the cell" compact onClick={() => changeView({ cell: undefined })} />
      </div>
      <ul className="fusion-witnesses">
        {trace.views.map(({ source }, view) => (
          <Witness key={source} reading={reading} view={view} cell={cell} />
        ))}
      </ul>
      <Ballot object={object} trace={trace} cell={cell} />
    </Section>
  );
}

function Witness({ reading, view, cell }: { reading: Reading; view: number; cell: number }): ReactNode {
  const { source, picture } = reading.trace.views[view];
  const frameName = useStudio(({ shown }) => shown?.survey.views[picture.frame]?.name);
  const { sight, kept, dissent = 0 } = viewInCell(reading, view, cell);
  return (
    <li>
      <button
        type="button"
        className="plain"
        title={`Look through ${frameName}`}
        aria-label={`Look through ${frameName}`}
        disabled={frameName === undefined}
        onClick={() => lookThrough(picture.frame)}
      >
        <CellPicture reading={reading} view={view} cell={cell} />
      </button>
      <strong>
        <Swatch colour={viewColour(view)} />
        {sourceName(view, source)}
      </strong>
      <span>{SIGHT_LABELS[sight]}</span>
      {kept !== undefined && (
        <span className="quiet">
          {percent(kept)} kept, {dissent.toFixed(2)} off
        </span>
      )}
    </li>
  );
}

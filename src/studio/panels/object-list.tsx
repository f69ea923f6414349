import { Box, CircleDashed, CircleSlash, Eye, EyeOff, Lock, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { restoreObject, toggleHidden } from "../editing/edits.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { frameSelection, select, useView } from "../state/view.ts";
import { objectLabel } from "./format.ts";
import { Section } from "./parts.tsx";
import { Tool } from "./tool.tsx";

export function ObjectList(): ReactNode {
  const objects = useStudio((studio) => selectContent(studio).objects);
  const leftOut = useStudio((studio) => selectContent(studio).leftOut);
  const deleted = useStudio(({ run, shown }) => (run ? undefined : shown?.deleted));
  const finished = useStudio(({ run }) => !run);
  return (
    <>
      <Section title="Objects" aside={objects.length || undefined}>
        {objects.length === 0 && !deleted?.length && (
          <p className="quiet">
            {finished
              ? "No object was reconstructed from this capture."
              : "Objects appear here as they are found."}
          </p>
        )}
        <ul className="rows">
          {objects.map((object) => (
            <li key={object.id} className="with-action">
              <Row id={object.id} waiting={!object.mesh || Boolean(object.hidden)}>
                {object.mesh ? <Box /> : <CircleDashed aria-label="Not generated yet" />}
                <span className="name">{objectLabel(object)}</span>
                {object.locked && <Lock aria-label="Locked" />}
                {object.name && <span className="quiet">{object.id}</span>}
              </Row>
              <Tool
                compact
                icon={object.hidden ? EyeOff : Eye}
                name={`Hide ${objectLabel(object)}`}
                on={Boolean(object.hidden)}
                disabled={!finished}
                onClick={() => toggleHidden(object.id)}
              />
            </li>
          ))}
        </ul>
      </Section>
      {deleted && deleted.length > 0 && (
        <Section title="Deleted" aside={deleted.length}>
          <ul className="rows">
            {deleted.map((object) => (
              <li key={object.id} className="with-action">
                <span className="name quiet">{objectLabel(object)}</span>
                <Tool
                  compact
                  icon={Undo2}
                  name={`Restore ${objectLabel(object)}`}
                  onClick={() => restoreObject(object.id)}
                />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {leftOut.length > 0 && (
        <Section title="Left out" aside={leftOut.length}>
          <ul className="rows">
            {leftOut.map((object) => (
              <li key={object.id}>
                <Row id={object.id} waiting>
                  <CircleSlash />
                  <span className="name">{objectLabel(object)}</span>
                </Row>
                <p className="quiet reason">{object.reason}</p>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Row({ id, waiting, children }: { id: number; waiting: boolean; children: ReactNode }): ReactNode {
  const selected = useView(({ selected }) => selected === id);
  return (
    <button
      type="button"
      className={waiting ? "quiet" : undefined}
      aria-pressed={selected}
      onClick={() => select(id)}
      onDoubleClick={frameSelection}
    >
      {children}
    </button>
  );
}

import { Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import { compareWith, useOtherResult } from "../compare/comparison.ts";
import { showResult } from "../state/run-actions.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { runLabel } from "./format.ts";
import { Section } from "./parts.tsx";
import { Tool } from "./tool.tsx";

/** The finished runs of the capture, once there is more than one to choose from. */
export function RunList(): ReactNode {
  const results = useStudio(({ results }) => results);
  const shown = useStudio(({ shown }) => shown);
  const other = useOtherResult();
  const running = useStudio(({ run }) => Boolean(run));
  if (running || results.length < 2) return null;
  return (
    <Section title="Runs" aside={results.length}>
      <ul className="rows">
        {results.map((scene, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: runs are only ever appended
          <li key={i} className="with-action">
            <button type="button" aria-pressed={scene === shown} onClick={() => showResult(scene)}>
              <span className="quiet">{i + 1}</span>
              <span className="tag">{scene.settings.preset}</span>
              <span className="name wraps">
                {runLabel(scene.settings, scene.models)}
                {resultSources.get(scene)?.corrections && ", corrected"}
              </span>
            </button>
            <Tool
              compact
              icon={Columns2}
              name={`Compare with run ${i + 1}`}
              on={scene === other}
              disabled={scene === shown}
              onClick={() => compareWith(scene === other ? undefined : i)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

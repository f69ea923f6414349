import type { ReactNode } from "react";
import { showResult } from "../state/run-actions.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { runLabel } from "./format.ts";
import { Section } from "./parts.tsx";

/** The finished runs of the capture, once there is more than one to choose from. */
export function RunList(): ReactNode {
  const results = useStudio(({ results }) => results);
  const shown = useStudio(({ shown }) => shown);
  const running = useStudio(({ run }) => Boolean(run));
  if (running || results.length < 2) return null;
  return (
    <Section title="Runs" aside={results.length}>
      <ul className="rows">
        {results.map((scene, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: runs are only ever appended
          <li key={i}>
            <button type="button" aria-pressed={scene === shown} onClick={() => showResult(scene)}>
              <span className="tag">{scene.settings.preset}</span>
              <span className="name wraps">
                {runLabel(scene.settings, scene.models)}
                {resultSources.get(scene)?.corrections && ", corrected"}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

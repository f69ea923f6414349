import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { summaryFacts } from "../../capture/check/summary.ts";
import { showCaptureForm } from "../capture/capture-form-state.ts";
import { selectContent, selectSource, useStudio } from "../state/store.ts";
import { Fact, Section } from "./parts.tsx";

export function CaptureDetails(): ReactNode {
  const survey = useStudio((studio) => selectContent(studio).survey);
  const source = useStudio(selectSource);
  const isRunning = useStudio(({ run }) => Boolean(run?.controller));
  if (!survey && (!source || isRunning)) return null;
  const { summary, views = [], notes = [] } = survey ?? {};
  return (
    <Section title="Capture">
      {summary?.warnings.map((warning) => (
        <p key={warning} className="note" style={{ borderColor: "var(--danger)" }}>
          {warning}
        </p>
      ))}
      {survey && (
        <dl>
          <Fact name="Format">{survey.format}</Fact>
          {summary
            ? summaryFacts(summary, views.length).map(([name, value]) => (
                <Fact key={name} name={name}>
                  {value}
                </Fact>
              ))
            : !source && <Fact name="Frames used">{views.length}</Fact>}
        </dl>
      )}
      {source && (
        <button type="button" onClick={() => showCaptureForm({ source, survey })}>
          <SlidersHorizontal /> Capture options
        </button>
      )}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="quiet note">
          {note}
        </p>
      ))}
    </Section>
  );
}

import type { ReactNode } from "react";
import { selectContent, useStudio } from "../state/store.ts";
import { Fact, Section } from "./parts.tsx";

export function CaptureDetails(): ReactNode {
  const survey = useStudio((studio) => selectContent(studio).survey);
  if (!survey) return null;
  return (
    <Section title="Capture">
      <dl>
        <Fact name="Format">{survey.format}</Fact>
        <Fact name="Frames used">{survey.views.length}</Fact>
      </dl>
      {[...new Set(survey.notes)].map((note) => (
        <p key={note} className="quiet note">
          {note}
        </p>
      ))}
    </Section>
  );
}

import { Camera, Download } from "lucide-react";
import type { ReactNode } from "react";
import { figureFacts } from "../../../exploration/figure-facts.ts";
import type { NextScan } from "../../../planning/next-scans.ts";
import { countLabel } from "../../panels/format.ts";
import { Fact, Section } from "../../panels/parts.tsx";
import type { SavedFile } from "../engine/messages.ts";
import { saveExploration } from "../state/file-actions.ts";
import { selectOutcome, useExplore } from "../state/store.ts";
import { frameView, selectScan, useExploreView } from "../state/view.ts";

export function ExploreOutcome(): ReactNode {
  const outcome = useExplore(selectOutcome);
  if (!outcome) return null;
  const { figures, nextScans, notes } = outcome;
  const facts = figureFacts(figures);
  const files: SavedFile[] = nextScans ? ["planes", "report"] : ["planes", "report", "capture"];
  return (
    <>
      {nextScans && <ScanList scans={nextScans} />}
      <Section title="Result" aside={facts.length > 0 && nextScans && "held-out frames"}>
        {facts.length > 0 && (
          <dl>
            {facts.map(([name, value]) => (
              <Fact key={name} name={name}>
                {value}
              </Fact>
            ))}
          </dl>
        )}
        {notes.map((note) => (
          <p key={note} className="note quiet">
            {note}
          </p>
        ))}
        <div className="saves">
          {files.map((file) => (
            <button
              key={file}
              type="button"
              aria-label={`Save ${file}`}
              onClick={() => saveExploration(file)}
            >
              <Download /> {file}
            </button>
          ))}
        </div>
      </Section>
    </>
  );
}

function ScanList({ scans }: { scans: NextScan[] }): ReactNode {
  const selected = useExploreView(({ selectedScan }) => selectedScan);
  const choose = (i: number): void => {
    selectScan(i === selected ? undefined : i);
    frameView();
  };
  return (
    <Section title="Where to scan next" aside={scans.length}>
      {scans.length === 0 && <p className="quiet">No view from within reach would add much.</p>}
      <ol className="rows">
        {scans.map(({ camera, area, gaps }, i) => (
          <li key={camera.worldFromCamera.join()}>
            <button type="button" aria-pressed={i === selected} onClick={() => choose(i)}>
              <Camera />
              <span className="name">View {i + 1}</span>
              <span className="quiet">
                {area.toFixed(1)} m²{gaps.length > 0 && `, ${countLabel(gaps.length, "gap")}`}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </Section>
  );
}

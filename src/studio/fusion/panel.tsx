import { mean } from "d3-array";
import type { ReactNode } from "react";
import type { FusionRecord } from "../../flow/fusion-record.ts";
import { objectLabel } from "../panels/format.ts";
import { Section } from "../panels/parts.tsx";
import { useStudio } from "../state/store.ts";
import { frameSelection, select } from "../state/view.ts";
import { Agreement } from "./agreement.tsx";
import { CellSection } from "./cell-section.tsx";
import { GhostSection } from "./ghost-section.tsx";
import { percent } from "./labels.ts";
import { MapSection } from "./map-section.tsx";
import { ReplaySection } from "./replay-section.tsx";
import { useInspected } from "./state.ts";

export function Panel(): ReactNode {
  const object = useInspected();
  if (!object?.fusion) return <Choice />;
  const { trace, fusion } = object;
  return (
    <>
      <ReplaySection object={object} record={fusion} />
      {trace && (
        <>
          <CellSection object={object} trace={trace} />
          <MapSection trace={trace} />
          <GhostSection trace={trace} />
        </>
      )}
      <Agreement record={fusion} trace={trace} />
    </>
  );
}

function Choice(): ReactNode {
  const running = useStudio(({ run }) => Boolean(run));
  const objects = useStudio(({ shown }) => shown?.objects);
  const generated = running ? [] : (objects?.filter(({ fusion }) => fusion) ?? []);
  const why = running
    ? "Fusion can be inspected once the run has finished."
    : "No object here was generated.";
  const choose = (id: number): void => {
    select(id);
    frameSelection();
  };
  return (
    <Section title="Fusion" aside={generated.length > 0 && "Rejected"}>
      <p className="quiet">
        {generated.length > 0 ? "Choose an object to see how its views were fused." : why}
      </p>
      <ul className="rows">
        {generated.map((object) => (
          <li key={object.id}>
            <button type="button" onClick={() => choose(object.id)}>
              <span className="name">{objectLabel(object)}</span>
              {object.trace && <span className="tag">replayed</span>}
              <span className="quiet">{percent(rejectedShare(object.fusion ?? []))}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function rejectedShare(record: FusionRecord): number {
  return 1 - (mean(record.flat().flatMap(({ kept }) => (kept.length > 1 ? kept : []))) ?? 1);
}

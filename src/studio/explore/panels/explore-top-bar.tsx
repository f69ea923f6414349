import { ArrowRight, Download } from "lucide-react";
import type { ReactNode } from "react";
import { PageTools } from "../../panels/page-tools.tsx";
import { Brand } from "../../panels/top-bar.tsx";
import { saveExploration, sendToReconstruct } from "../state/file-actions.ts";
import { selectOutcome, selectSession, selectUnsaved, useExplore } from "../state/store.ts";
import { PlaceButtons, RoomButton } from "./explore-buttons.tsx";

export function ExploreTopBar(): ReactNode {
  const name = useExplore((explore) => (selectSession(explore)?.request.place ?? explore.place)?.name ?? "");
  const isFinished = useExplore((explore) => Boolean(selectOutcome(explore)));
  const unsaved = useExplore(selectUnsaved);
  return (
    <header className="top-bar">
      <Brand name={name} unsaved={isFinished && unsaved} />
      <RoomButton className="plain">New room</RoomButton>
      <PlaceButtons className="plain" />
      <span className="divider" />
      <button type="button" disabled={!isFinished} onClick={() => saveExploration("map")}>
        <Download /> <span>Save map</span>
      </button>
      <button type="button" className="primary" disabled={!isFinished} onClick={sendToReconstruct}>
        <span>Send to Reconstruct</span> <ArrowRight />
      </button>
      <PageTools />
    </header>
  );
}

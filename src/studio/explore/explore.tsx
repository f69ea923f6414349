import "./explore.css";
import { lazy, type ReactNode, Suspense } from "react";
import { ConfirmDiscard } from "../panels/confirm-replace.tsx";
import { useWarningBeforeLeaving } from "../state/workspace.ts";
import { ViewportBoundary } from "../viewport/viewport-boundary.tsx";
import { AgentCamera } from "./panels/agent-camera.tsx";
import { ExploreOutcome } from "./panels/explore-outcome.tsx";
import { ExploreSettings } from "./panels/explore-settings.tsx";
import { ExploreTools } from "./panels/explore-tools.tsx";
import { ExploreTopBar } from "./panels/explore-top-bar.tsx";
import { ExploreWelcome } from "./panels/explore-welcome.tsx";
import { MapProgress } from "./panels/map-progress.tsx";
import { RunBar } from "./panels/run-bar.tsx";
import { useExploreKeys } from "./state/keys.ts";
import { startExploring } from "./state/run-actions.ts";
import { selectExploreAtRisk, useExplore } from "./state/store.ts";

const ExploreViewport = lazy(() => import("./viewport/explore-viewport.tsx"));

/** While `hidden` it keeps its view, and its run goes on. */
export function Explore({ hidden }: { hidden: boolean }): ReactNode {
  const empty = useExplore(({ place }) => !place);
  useWarningBeforeLeaving(useExplore(selectExploreAtRisk));
  if (empty) return !hidden && <ExploreWelcome />;
  return <ExploreWorkspace hidden={hidden} />;
}

function ExploreWorkspace({ hidden }: { hidden: boolean }): ReactNode {
  useExploreKeys();
  return (
    <div className="workspace explore" hidden={hidden}>
      <ExploreTopBar />
      <main className="viewport">
        <ViewportBoundary>
          <Suspense>
            <ExploreViewport />
          </Suspense>
        </ViewportBoundary>
      </main>
      <aside className="panel side left" aria-label="Progress">
        <AgentCamera />
        <MapProgress />
      </aside>
      <ExploreTools />
      <aside className="panel side right" aria-label="Result and settings">
        <ExploreOutcome />
        <ExploreSettings />
      </aside>
      <RunBar />
      <ConfirmExploring />
    </div>
  );
}

function ConfirmExploring(): ReactNode {
  const pending = useExplore(({ pending }) => pending);
  const isRunning = useExplore(({ running }) => Boolean(running));
  if (!pending) return null;
  return (
    <ConfirmDiscard
      verb="Explore"
      name={pending.name}
      onKeep={() => useExplore.setState({ pending: undefined })}
      onDiscard={() => startExploring(pending)}
    >
      {isRunning
        ? "It will stop the run that is under way."
        : "It will replace a map that you have not saved."}
    </ConfirmDiscard>
  );
}

import "./explore.css";
import { lazy, type ReactNode, Suspense } from "react";
import { ConfirmDiscard } from "../panels/confirm-replace.tsx";
import { WorkspaceFrame } from "../panels/workspace-frame.tsx";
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
export default function Explore({ hidden }: { hidden: boolean }): ReactNode {
  const empty = useExplore(({ place }) => !place);
  useWarningBeforeLeaving(useExplore(selectExploreAtRisk));
  if (empty) return !hidden && <ExploreWelcome />;
  return <ExploreWorkspace hidden={hidden} />;
}

function ExploreWorkspace({ hidden }: { hidden: boolean }): ReactNode {
  useExploreKeys();
  return (
    <WorkspaceFrame
      name="explore"
      hidden={hidden}
      top={<ExploreTopBar />}
      viewport={
        <ViewportBoundary>
          <Suspense>
            <ExploreViewport />
          </Suspense>
        </ViewportBoundary>
      }
      tools={<ExploreTools />}
      left={{
        label: "Progress",
        content: (
          <>
            <AgentCamera />
            <MapProgress />
          </>
        ),
      }}
      right={{
        label: "Result and settings",
        content: (
          <>
            <ExploreOutcome />
            <ExploreSettings />
          </>
        ),
      }}
      dock={<RunBar />}
    >
      <ConfirmExploring />
    </WorkspaceFrame>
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

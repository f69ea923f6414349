import "./styles/parts.css";
import { lazy, type ReactNode, Suspense } from "react";
import { Explore } from "./explore/explore.tsx";
import { CaptureDetails } from "./panels/capture-details.tsx";
import { ConfirmReplace } from "./panels/confirm-replace.tsx";
import { DropTarget } from "./panels/drop-target.tsx";
import { Inspector } from "./panels/inspector.tsx";
import { ModePart } from "./panels/mode-part.tsx";
import { ModelList } from "./panels/model-list.tsx";
import { Notices } from "./panels/notices.tsx";
import { ObjectList } from "./panels/object-list.tsx";
import { StageBar } from "./panels/stage-bar.tsx";
import { TopBar } from "./panels/top-bar.tsx";
import { ViewTools } from "./panels/view-tools.tsx";
import { Welcome } from "./panels/welcome.tsx";
import { useStudio } from "./state/store.ts";
import { useKeyboard, useLeaveWarning } from "./state/window-events.ts";
import { useWorkspace } from "./state/workspace.ts";
import { ViewportBoundary } from "./viewport/viewport-boundary.tsx";

const CorrectionPage = lazy(() => import("./correction/correction-page.tsx"));
const EvaluationPanel = lazy(() => import("./evaluation/evaluation-panel.tsx"));
const Viewport = lazy(() => import("./viewport/viewport.tsx"));

export function App(): ReactNode {
  const empty = useStudio(({ run, shown }) => !run && !shown);
  const exploring = useWorkspace((workspace) => workspace === "explore");
  const correcting = useStudio(({ correcting }) => Boolean(correcting));
  useKeyboard();
  useLeaveWarning();
  return (
    <>
      {empty ? !exploring && <Welcome /> : <Workspace hidden={exploring || correcting} />}
      <Suspense>{correcting && <CorrectionPage hidden={exploring} />}</Suspense>
      <Explore hidden={!exploring} />
      <Notices />
      <DropTarget />
      <ConfirmReplace />
    </>
  );
}

function Workspace({ hidden }: { hidden: boolean }): ReactNode {
  return (
    <div className="workspace" hidden={hidden}>
      <TopBar />
      <main className="viewport">
        <ViewportBoundary>
          <Suspense>
            <Viewport />
          </Suspense>
        </ViewportBoundary>
      </main>
      <aside className="panel side left" aria-label="Scene">
        <ObjectList />
        <ModelList />
        <CaptureDetails />
      </aside>
      <ViewTools />
      <Suspense>
        <EvaluationPanel />
      </Suspense>
      <aside className="panel side right" aria-label="Inspector">
        <Inspector />
      </aside>
      <div className="panel timeline">
        <ModePart part="Timeline" />
      </div>
      <StageBar />
    </div>
  );
}

import { lazy, type ReactNode, Suspense, useState } from "react";
import { Filmstrip } from "./frames/filmstrip.tsx";
import { CaptureDetails } from "./panels/capture-details.tsx";
import { INSPECTOR_KEYS, Inspector } from "./panels/inspector.tsx";
import { ModePart } from "./panels/mode-part.tsx";
import { ModelList } from "./panels/model-list.tsx";
import { ObjectList } from "./panels/object-list.tsx";
import { StageBar } from "./panels/stage-bar.tsx";
import { TopBar } from "./panels/top-bar.tsx";
import { ViewTools } from "./panels/view-tools.tsx";
import { WorkspaceFrame } from "./panels/workspace-frame.tsx";
import { useEvaluations } from "./state/evaluation.ts";
import { useShortcuts } from "./state/shortcuts.ts";
import { useCaptureKey } from "./state/use-capture-key.ts";
import { ViewportBoundary } from "./viewport/viewport-boundary.tsx";

const EvaluationPanel = lazy(() => import("./evaluation/evaluation-panel.tsx"));
const Viewport = lazy(() => import("./viewport/viewport.tsx"));

/** The Reconstruct workspace, once something is open in it. */
export default function Reconstruct({ hidden }: { hidden: boolean }): ReactNode {
  useShortcuts("Inspector", INSPECTOR_KEYS);
  // Each capture has a canvas of its own, whose device takes all that was made for it when it goes.
  const capture = useCaptureKey();
  return (
    <WorkspaceFrame
      name="reconstruct"
      hidden={hidden}
      top={<TopBar />}
      viewport={
        <ViewportBoundary key={capture}>
          <Suspense>
            <Viewport />
          </Suspense>
        </ViewportBoundary>
      }
      tools={<ViewTools />}
      left={{
        label: "Scene",
        content: (
          <>
            <ObjectList />
            <ModelList />
            <CaptureDetails />
          </>
        ),
      }}
      right={{ label: "Inspector", content: <Inspector /> }}
      dock={
        <>
          <div className="timeline">
            <ModePart part="Timeline" />
          </div>
          <Filmstrip />
          <StageBar />
        </>
      }
    >
      <Evaluation />
    </WorkspaceFrame>
  );
}

/** Its code loads when it is first opened. From then on it stays, with what was typed in it. */
function Evaluation(): ReactNode {
  const isOpen = useEvaluations(({ open }) => open);
  const [wasOpened, setWasOpened] = useState(false);
  if (isOpen && !wasOpened) setWasOpened(true);
  return <Suspense>{wasOpened && <EvaluationPanel />}</Suspense>;
}

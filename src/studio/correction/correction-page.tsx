import "./correction.css";
import { Download, Play, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { PageTools } from "../panels/page-tools.tsx";
import { Logo } from "../panels/parts.tsx";
import { type Shortcut, useShortcuts } from "../state/shortcuts.ts";
import { selectName, selectUnsavedCorrections, useStudio } from "../state/store.ts";
import { frameSelection, select } from "../state/view.ts";
import { ViewportBoundary } from "../viewport/viewport-boundary.tsx";
import { chooseTool, useCorrection } from "./correction-state.ts";
import { deleteSelected, travel } from "./edit-actions.ts";
import { endSession, runWithCorrections, saveCapture, startSession } from "./editor-session.ts";
import { FrameView, stepFrame } from "./frame-view.tsx";
import { MaskList } from "./mask-list.tsx";
import { PointsView } from "./points-view.tsx";
import { SegmenterPanel } from "./segmenter-panel.tsx";
import { TOOLS, ToolBar } from "./tool-bar.tsx";

function letGo(): void {
  useCorrection.setState({ firstClick: undefined });
  select(undefined);
}

const TOOL_KEYS = TOOLS.map(({ tool, name, shortcut }) => ({
  keys: shortcut,
  name,
  run: () => chooseTool(tool),
}));
const EDITOR_KEYS: Shortcut[] = [
  { keys: "ArrowLeft", name: "Previous frame", run: () => stepFrame(-1) },
  { keys: "ArrowRight", name: "Next frame", run: () => stepFrame(1) },
  { keys: "Delete Backspace", name: "Delete the selection", run: deleteSelected },
  { keys: "F", name: "Frame the selection", run: frameSelection },
  { keys: "Escape", name: "Select nothing", run: letGo },
  { keys: "Mod+Z", name: "Undo", run: () => travel(-1) },
  { keys: "Mod+Shift+Z Mod+Y", name: "Redo", run: () => travel(1) },
];

/** Takes the place of the Reconstruct workspace while the user corrects the masks. */
export default function CorrectionPage({ hidden }: { hidden: boolean }): ReactNode {
  const survey = useCorrection(({ survey }) => survey);
  useEffect(() => {
    void startSession();
    return endSession;
  }, []);
  useShortcuts("Tools", TOOL_KEYS, "correct");
  useShortcuts("Editor", EDITOR_KEYS, "correct");
  return (
    <div className="correction" hidden={hidden}>
      <Bar isOpen={Boolean(survey)} />
      <ToolBar />
      {survey && (
        <>
          <aside className="panel side left" aria-label="Masks and segmenter">
            <MaskList />
            <SegmenterPanel />
          </aside>
          <FrameView views={survey.views} />
          <div className="points-view">
            <ViewportBoundary>
              <PointsView survey={survey} />
            </ViewportBoundary>
          </div>
        </>
      )}
    </div>
  );
}

function Bar({ isOpen }: { isOpen: boolean }): ReactNode {
  const name = useStudio(selectName);
  const unsaved = useStudio((studio) => selectUnsavedCorrections(studio) && !studio.autosaved);
  const { at = 0, history = [] } = useStudio(({ draft }) => draft) ?? {};
  return (
    <header className="top-bar">
      <Logo size={22} />
      <h1>Correct objects</h1>
      <span className="capture-name">{name}</span>
      {unsaved && <span className="tag">Unsaved</span>}
      <span className="spacer" />
      <button
        type="button"
        className="plain"
        title="Undo (Ctrl+Z)"
        disabled={!isOpen || at === 0}
        onClick={() => travel(-1)}
      >
        <Undo2 /> <span>Undo</span>
      </button>
      <button
        type="button"
        className="plain"
        title="Redo (Ctrl+Shift+Z)"
        disabled={!isOpen || at >= history.length - 1}
        onClick={() => travel(1)}
      >
        <Redo2 /> <span>Redo</span>
      </button>
      <span className="divider" />
      <button
        type="button"
        title="Your edits stay for later"
        onClick={() => useStudio.setState({ correcting: false })}
      >
        Close
      </button>
      <button type="button" disabled={!isOpen} onClick={saveCapture}>
        <Download /> <span>Save capture</span>
      </button>
      <button type="button" className="primary" disabled={!isOpen} onClick={runWithCorrections}>
        <Play /> Run with corrections
      </button>
      <PageTools />
    </header>
  );
}

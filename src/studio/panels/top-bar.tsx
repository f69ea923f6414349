import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { SaveStatus } from "../autosave/save-status.tsx";
import { SampleMenu } from "../demo/sample-menu.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { toggleEvaluation, useEvaluations } from "../state/evaluation.ts";
import { selectName, useStudio } from "../state/store.ts";
import { OpenButtons } from "./open-buttons.tsx";
import { PageTools } from "./page-tools.tsx";
import { Logo } from "./parts.tsx";
import { WorkspaceSwitch } from "./workspace-switch.tsx";

export function TopBar(): ReactNode {
  const name = useStudio(selectName);
  const evaluating = useEvaluations(({ open }) => open);
  return (
    <header className="top-bar">
      <Brand name={name} />
      <SampleMenu className="plain" />
      <OpenButtons className="plain" />
      <button
        type="button"
        className="plain"
        title="Evaluate"
        aria-expanded={evaluating}
        onClick={toggleEvaluation}
      >
        <Gauge /> <span>Evaluate</span>
      </button>
      <span className="divider" />
      <SaveStatus />
      <ExportMenu />
      <PageTools />
    </header>
  );
}

/** The left of either workspace's bar. */
export function Brand({ name, unsaved }: { name: string; unsaved?: boolean }): ReactNode {
  return (
    <>
      <Logo size={22} />
      <h1>Roomwright</h1>
      <WorkspaceSwitch />
      <span className="capture-name">{name}</span>
      {unsaved && <span className="tag">Unsaved</span>}
      <span className="spacer" />
    </>
  );
}

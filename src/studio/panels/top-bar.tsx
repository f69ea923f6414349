import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { SaveStatus } from "../autosave/save-status.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { toggleEvaluation, useEvaluations } from "../state/evaluation.ts";
import { selectName, useStudio } from "../state/store.ts";
import { OpenButtons, SampleButton } from "./open-buttons.tsx";
import { Logo } from "./parts.tsx";
import { WorkspaceSwitch } from "./workspace-switch.tsx";

export function TopBar(): ReactNode {
  const name = useStudio(selectName);
  const evaluating = useEvaluations(({ open }) => open);
  return (
    <header className="top-bar">
      <Brand name={name} />
      <SampleButton className="plain">Sample room</SampleButton>
      <OpenButtons className="plain" />
      <span className="divider" />
      <button type="button" aria-expanded={evaluating} onClick={toggleEvaluation}>
        <Gauge /> <span>Evaluate</span>
      </button>
      <span className="divider" />
      <SaveStatus />
      <ExportMenu />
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

import { Download, Gauge, Save, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { toggleEvaluation, useEvaluations } from "../state/evaluation.ts";
import { save } from "../state/file-actions.ts";
import { selectName, useStudio } from "../state/store.ts";
import { OpenButtons, SampleButton } from "./open-buttons.tsx";
import { Logo } from "./parts.tsx";
import { WorkspaceSwitch } from "./workspace-switch.tsx";

export function TopBar(): ReactNode {
  const name = useStudio(selectName);
  const cannotSave = useStudio(({ run, shown }) => Boolean(run) || !shown);
  const unsaved = useStudio(({ run, shown, unsaved }) => !run && shown && unsaved.includes(shown));
  const evaluating = useEvaluations(({ open }) => open);
  return (
    <header className="top-bar">
      <Brand name={name} unsaved={Boolean(unsaved)} />
      <SampleButton className="plain">Sample room</SampleButton>
      <OpenButtons className="plain" />
      <span className="divider" />
      <button type="button" aria-expanded={evaluating} onClick={toggleEvaluation}>
        <Gauge /> <span>Evaluate</span>
      </button>
      <span className="divider" />
      <button type="button" disabled={cannotSave} onClick={() => save("saveProject")}>
        <Save /> <span>Save project</span>
      </button>
      <button type="button" disabled={cannotSave} onClick={() => save("saveSplats")}>
        <Sparkles /> <span>Save Gaussians</span>
      </button>
      <button type="button" className="primary" disabled={cannotSave} onClick={() => save("saveGlb")}>
        <Download /> <span>Save GLB</span>
      </button>
    </header>
  );
}

/** The left of either workspace's bar. */
export function Brand({ name, unsaved }: { name: string; unsaved: boolean }): ReactNode {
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

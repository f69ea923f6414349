import "./editing.css";
import { Redo2, Ruler, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { CompareTool } from "../compare/compare-tool.tsx";
import { Tool } from "../panels/tool.tsx";
import { useShortcuts } from "../state/shortcuts.ts";
import { useStudio } from "../state/store.ts";
import { showMode, useView } from "../state/view.ts";
import { deleteObject, toggleHidden } from "./edits.ts";
import { redo, undo, useHistory } from "./history.ts";
import { regenerate } from "./object-actions.tsx";
import { toggleMeasuring, useMeasuring } from "./rulers.ts";

const onSelected = (act: (id: number) => void) => (): void => {
  const { selected } = useView.getState();
  if (useStudio.getState().shown?.objects.some(({ id }) => id === selected)) act(selected as number);
};

function startRenaming(): void {
  showMode("object");
  requestAnimationFrame(() => document.querySelector<HTMLInputElement>("#object-name")?.select());
}

export function EditTools(): ReactNode {
  const finished = useStudio(({ run, shown }) => Boolean(shown && !run));
  const [past, future] = [useHistory(({ past }) => past.at(-1)), useHistory(({ future }) => future.at(-1))];
  const measuring = useMeasuring(({ on }) => on);
  useShortcuts("Edit", [
    { keys: "Mod+Z", name: "Undo", run: undo },
    { keys: "Mod+Shift+Z Mod+Y", name: "Redo", run: redo },
    { keys: "F2", name: "Rename", run: onSelected(startRenaming) },
    { keys: "H", name: "Hide or show", run: onSelected(toggleHidden) },
    { keys: "N", name: "Regenerate", run: onSelected(regenerate) },
    { keys: "Delete Backspace", name: "Delete", run: onSelected(deleteObject) },
    { keys: "U", name: "Measure", run: toggleMeasuring },
  ]);
  const named = (verb: string, step?: { label: string }): string => (step ? `${verb}: ${step.label}` : verb);
  return (
    <>
      <span className="divider" />
      <Tool
        compact
        icon={Ruler}
        name="Measure"
        shortcut="U"
        on={measuring}
        disabled={!finished}
        onClick={toggleMeasuring}
      />
      <CompareTool />
      <Tool
        compact
        icon={Undo2}
        name={named("Undo", past)}
        shortcut="Mod+Z"
        disabled={!finished || !past}
        onClick={undo}
      />
      <Tool
        compact
        icon={Redo2}
        name={named("Redo", future)}
        shortcut="Mod+Shift+Z"
        disabled={!finished || !future}
        onClick={redo}
      />
    </>
  );
}

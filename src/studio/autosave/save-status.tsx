import { Save } from "lucide-react";
import type { ReactNode } from "react";
import { save } from "../state/file-actions.ts";
import { useStudio } from "../state/store.ts";

export function SaveStatus(): ReactNode {
  const cannotSave = useStudio(({ run, shown }) => Boolean(run) || !shown);
  const unsaved = useStudio(({ run, shown, unsaved }) => !run && shown && unsaved.includes(shown));
  return (
    <>
      {unsaved && <span className="tag">Unsaved</span>}
      <button type="button" disabled={cannotSave} onClick={() => save("saveProject")}>
        <Save /> <span>Save project</span>
      </button>
    </>
  );
}

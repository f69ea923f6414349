import { Download, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { save } from "../state/file-actions.ts";
import { useStudio } from "../state/store.ts";

export function ExportMenu(): ReactNode {
  const cannotSave = useStudio(({ run, shown }) => Boolean(run) || !shown);
  return (
    <>
      <button type="button" disabled={cannotSave} onClick={() => save("saveSplats")}>
        <Sparkles /> <span>Save Gaussians</span>
      </button>
      <button type="button" className="primary" disabled={cannotSave} onClick={() => save("saveGlb")}>
        <Download /> <span>Save GLB</span>
      </button>
    </>
  );
}

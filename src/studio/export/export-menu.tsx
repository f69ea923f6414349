import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ExportFormat } from "../../exports/formats.ts";
import { useStudio } from "../state/store.ts";
import { ExportDialog } from "./export-dialog.tsx";

export function ExportMenu(): ReactNode {
  const result = useStudio(({ run, shown }) => (run ? undefined : shown));
  const [open, setOpen] = useState(false);
  const [format, setFormat] = useState<ExportFormat>("glb");
  if (open && !result) setOpen(false);
  return (
    <>
      <button
        type="button"
        className="primary"
        aria-label="Export"
        disabled={!result}
        onClick={() => setOpen(true)}
      >
        <Download /> <span>Export</span>
      </button>
      {open && result && (
        <ExportDialog result={result} format={format} onFormat={setFormat} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

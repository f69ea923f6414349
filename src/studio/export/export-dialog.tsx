import { proxy } from "comlink";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { EXPORT_FORMATS, type ExportFormat, FORMATS } from "../../exports/formats.ts";
import type { Result } from "../engine/model.ts";
import { download } from "../files/files.ts";
import { countLabel, objectLabel } from "../panels/format.ts";
import { useView } from "../state/view.ts";
import { connectExports } from "./connect-exports.ts";
import "./export.css";

const SCOPES = ["Scene", "Selection", "Each object"] as const;

interface ExportDialogProps {
  result: Result;
  format: ExportFormat;
  onFormat(format: ExportFormat): void;
  onClose(): void;
}

export function ExportDialog({ result, format, onFormat, onClose }: ExportDialogProps): ReactNode {
  const selected = useView((view) => result.objects.find(({ id }) => id === view.selected));
  const [scope, setScope] = useState<(typeof SCOPES)[number]>("Scene");
  const [room, setRoom] = useState(true);
  const [progress, setProgress] = useState<number>();
  const [outcome, setOutcome] = useState<{ name: string; notes: string[] } | Error>();
  const [worker] = useState(connectExports);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    return () => worker.close();
  }, [worker]);

  const shown = result.objects.filter(({ hidden }) => !hidden);
  const hidden = result.objects.length - shown.length;
  const objects = { Scene: undefined, Selection: selected ? [selected] : [], "Each object": shown };
  const start = async (): Promise<void> => {
    setOutcome(undefined);
    setProgress(0);
    try {
      const request = { formats: [format], room, objects: objects[scope]?.map(({ id }) => id) };
      // Progress has a port of its own, so its last message may come after the answer.
      const report = proxy((fraction: number) => setProgress((old) => (old === undefined ? old : fraction)));
      const { blob, name, notes } = await worker.call((api) => api.export(result, request, report));
      download(blob, `${result.survey.name}-${name}`);
      if (notes.length > 0) setOutcome({ name: `${result.survey.name}-${name}`, notes });
      else dialog.current?.close();
    } catch (error) {
      setOutcome(error as Error);
    } finally {
      setProgress(undefined);
    }
  };

  const busy = progress !== undefined;
  return (
    <dialog className="panel export" ref={dialog} onClose={onClose} aria-labelledby="export-title">
      <h2 id="export-title">Export</h2>
      <fieldset className="segmented" aria-label="What to export" disabled={busy}>
        {SCOPES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === scope}
            disabled={objects[name]?.length === 0}
            onClick={() => setScope(name)}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <p className="scope">
        <span className="quiet">
          {scope === "Selection" && selected
            ? objectLabel(selected)
            : `${countLabel(shown.length, "object")}${hidden > 0 ? `, without the ${hidden} hidden` : ""}`}
        </span>
        {scope === "Scene" && (
          <label>
            <input type="checkbox" checked={room} disabled={busy} onChange={() => setRoom(!room)} /> With the
            room
          </label>
        )}
      </p>
      <fieldset className="formats" aria-label="Format" disabled={busy}>
        {EXPORT_FORMATS.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="export-format"
              checked={name === format}
              onChange={() => onFormat(name)}
            />
            <strong>{FORMATS[name].title}</strong> <span>{FORMATS[name].holds}</span>{" "}
            <span className="quiet">{FORMATS[name].axes}</span>
          </label>
        ))}
      </fieldset>
      {busy && <progress aria-label="Exporting" value={progress} />}
      {outcome instanceof Error && <p role="alert">Nothing was exported. {outcome.message}</p>}
      <div role="status" className="notes">
        {outcome && "notes" in outcome && (
          <>
            <p>Saved {outcome.name}.</p>
            {outcome.notes.map((note) => (
              <p key={note} className="quiet">
                {note}
              </p>
            ))}
          </>
        )}
      </div>
      <div className="row">
        <span className="quiet spacer">In metres</span>
        <button type="button" onClick={() => dialog.current?.close()}>
          {busy ? "Cancel" : "Close"}
        </button>
        <button type="button" className="primary" disabled={busy} onClick={start}>
          Download
        </button>
      </div>
    </dialog>
  );
}

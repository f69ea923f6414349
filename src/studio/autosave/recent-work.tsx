import "./autosave.css";
import { Box, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useId, useState } from "react";
import { ConfirmDiscard } from "../panels/confirm-replace.tsx";
import { countLabel } from "../panels/format.ts";
import { Picture } from "../panels/thumbnail.tsx";
import { useAutosave } from "./autosave.ts";
import type { WorkEntry } from "./database.ts";
import { deleteRecent, openRecent, refreshRecent, useRecent } from "./recent-actions.ts";

const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** The work that this browser keeps. It is nothing where there is none. */
export function RecentWork({ onOpen }: { onOpen?(): void }): ReactNode {
  const { entries, open, problem } = useRecent();
  const own = useAutosave(({ id }) => id);
  const [doomed, setDoomed] = useState<WorkEntry>();
  const heading = useId();
  useEffect(() => {
    void refreshRecent();
    addEventListener("focus", refreshRecent);
    const unsubscribe = useAutosave.subscribe(refreshRecent);
    return () => {
      removeEventListener("focus", refreshRecent);
      unsubscribe();
    };
  }, []);
  if (entries.length === 0 && !problem) return null;
  return (
    <section className="recent-work" aria-labelledby={heading}>
      <h2 id={heading}>Recent work</h2>
      {problem && <p className="quiet">{problem}</p>}
      <ul>
        {entries.map((entry) => (
          <li key={entry.id}>
            <button
              type="button"
              className="plain open"
              disabled={entry.id === own}
              onClick={() => {
                onOpen?.();
                openRecent(entry);
              }}
            >
              <Summary
                entry={entry}
                where={open.includes(entry.id) && (entry.id === own ? "Open here" : "In another tab")}
              />
            </button>
            <button
              type="button"
              className="plain icon"
              aria-label={`Delete ${entry.name}`}
              disabled={open.includes(entry.id)}
              onClick={() => setDoomed(entry)}
            >
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <ConfirmDiscard
          verb="Delete"
          name={doomed.name}
          discard="Delete"
          onKeep={() => setDoomed(undefined)}
          onDiscard={() => {
            setDoomed(undefined);
            void deleteRecent(doomed);
          }}
        >
          Its runs and edits will be gone from this browser. Your own files are not touched.
        </ConfirmDiscard>
      )}
    </section>
  );
}

function Summary({ entry, where }: { entry: WorkEntry; where: string | false }): ReactNode {
  const { name, picture, objects, runs, savedAt, bytes, capture } = entry;
  const facts = [
    countLabel(objects, "object"),
    countLabel(runs, "run"),
    sizeLabel(bytes + (capture?.bytes ?? 0)),
  ];
  return (
    <>
      <span className="picture">{picture ? <Picture image={picture} aria-hidden /> : <Box />}</span>
      <span className="about">
        <strong>{name}</strong>
        <span className="quiet">{[...facts, ...(capture ? [] : ["no capture"])].join(" · ")}</span>
        <span className="quiet">{[DATE.format(savedAt), where].filter(Boolean).join(" · ")}</span>
      </span>
    </>
  );
}

function sizeLabel(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

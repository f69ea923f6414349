import { type ReactNode, useEffect, useState } from "react";
import { exploreFiles } from "../explore/state/file-actions.ts";
import { fromDrop } from "../files/picked-files.ts";
import { openFiles } from "../state/file-actions.ts";
import { useWorkspace } from "../state/workspace.ts";

const TAKES = {
  reconstruct: { open: openFiles, what: "a capture, a project or your models" },
  explore: { open: exploreFiles, what: "a world or a capture" },
};

/** Makes the whole window take drops. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState(false);
  const { open, what } = TAKES[useWorkspace()];
  useEffect(() => {
    const listeners = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", act: (data: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        act(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listeners.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", () => setOver(false));
    on("drop", (data) => {
      setOver(false);
      void open(fromDrop(data));
    });
    return () => listeners.abort();
  }, [open]);
  return over && <div className="drop-overlay">Drop {what}</div>;
}

import { type ReactNode, useEffect, useState } from "react";
import { fromDrop } from "../files/picked-files.ts";
import { openFiles } from "../state/file-actions.ts";

/** Makes the whole window take drops. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState(false);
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
      void openFiles(fromDrop(data));
    });
    return () => listeners.abort();
  }, []);
  return over && <div className="drop-overlay">Drop a capture, a project or your models</div>;
}

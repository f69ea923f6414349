import { connect } from "../engine/connect.ts";
import type { FilesApi } from "./files.worker.ts";

/** Reads and writes files in a worker of its own, which answers while the engine is busy. */
export const files = connect<FilesApi>(
  () => new Worker(new URL("./files.worker.ts", import.meta.url), { type: "module" }),
);

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the blob only once the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

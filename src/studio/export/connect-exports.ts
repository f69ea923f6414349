import { type Connection, connect } from "../engine/connect.ts";
import type { ExportApi } from "./export.worker.ts";

/** A worker of the caller's own: closing it cancels the work, and frees what that held. */
export function connectExports(): Connection<ExportApi> {
  return connect(() => new Worker(new URL("./export.worker.ts", import.meta.url), { type: "module" }));
}

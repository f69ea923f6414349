import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { type StudioFlags, USUAL_PORT } from "./commands/studio.ts";
import { loadExtensionPaths } from "./load-extension-paths.ts";
import { BUILT_STUDIO } from "./package-paths.ts";
import { studioServer } from "./studio-server.ts";

const LOOPBACK = "127.0.0.1";

export async function studioCommand(
  { port = USUAL_PORT, extension = [] }: StudioFlags,
  signal: AbortSignal,
): Promise<void> {
  if (!existsSync(BUILT_STUDIO))
    throw new Error("The studio is not built yet. Run npm run build in its checkout.");
  // A faulty one is reported here, and not in the browser's console.
  await loadExtensionPaths(extension);
  const server = studioServer(BUILT_STUDIO, extension);
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `Port ${port} ${code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`}. Choose another --port.`,
    );
  });
  console.log(
    `The studio is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ until you press Ctrl-C.`,
  );
  if (!signal.aborted) await once(signal, "abort");
  server.close();
  server.closeAllConnections();
}

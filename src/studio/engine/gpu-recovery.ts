import { needsNewDevice } from "../../gpu/gpu-error.ts";
import type { Workspace } from "../state/workspace.ts";

/** A browser offers no adapter while its GPU process starts again. */
const RESTART_MILLISECONDS = 1000;

const TO_LOWER: Record<Workspace, string> = {
  reconstruct: "Megapixels in the settings, or choose the built-in model",
  explore: "the image size or the number of frames",
};

/** Tries once more after a lost device or a lack of memory. `attempt` must end its worker when it fails. */
export async function onNewDeviceIfNeeded<T>(signal: AbortSignal, attempt: () => Promise<T>): Promise<T> {
  try {
    return await attempt();
  } catch (error) {
    if (signal.aborted || !needsNewDevice(error)) throw error;
    await new Promise((resolve) => setTimeout(resolve, RESTART_MILLISECONDS));
    signal.throwIfAborted();
    return attempt();
  }
}

/** What to tell the user after the error's own message. It is empty for most errors. */
export function adviceFor(error: unknown, workspace: Workspace): string {
  if (!needsNewDevice(error)) return "";
  return ` Nothing that it computed since is used, and your earlier work is kept. Close other tabs and programs that use the GPU, or lower ${TO_LOWER[workspace]}.`;
}

// The entry point of the process that `Engine` starts.
import { CaptureError } from "../capture/capture.ts";
import { blamingGpu } from "../gpu/blaming-gpu.ts";
import { needsNewDevice } from "../gpu/gpu-error.ts";
import { ENGINE_JOBS } from "./engine-jobs.ts";
import { loadExtensionPaths } from "./load-extension-paths.ts";
import { openedGpu } from "./open-gpu.ts";
import type { EngineMessage, JobName } from "./run-engine.ts";

const jobs = blamingGpu(ENGINE_JOBS, () => openedGpu);

function send(message: EngineMessage): Promise<void> {
  return new Promise((sent) => process.send?.(message, () => sent()));
}

process.on("message", async ({ name, job }: { name: JobName; job: { extensions?: string[] } }) => {
  try {
    await loadExtensionPaths(job.extensions);
    const result = await jobs[name](
      // `Engine.run` has checked that the job is of the kind that its name takes.
      job as never,
      (label, fraction) => void send({ type: "progress", label, fraction }),
      (folder, key, bytes) => send({ type: "keep", folder, key, bytes }),
    );
    await send({ type: "done", result });
  } catch (error) {
    const harm = needsNewDevice(error) ? "device" : error instanceof CaptureError ? "none" : "unknown";
    await send({ type: "failed", error, harm });
  }
});
// When the command is killed, so that no work goes on unseen. An orderly exit would wait for the driver's threads.
process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));

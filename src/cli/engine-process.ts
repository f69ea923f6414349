// The entry point of the process that `runEngine` starts.
import { ENGINE_JOBS, type EngineJob } from "./engine-jobs.ts";
import type { EngineMessage, JobName } from "./run-engine.ts";

function send(message: EngineMessage): void {
  process.send?.(message);
}

process.once("message", ({ name, job }: { name: JobName; job: EngineJob }) =>
  ENGINE_JOBS[name](job, (label, fraction) => send({ type: "progress", label, fraction })).then(
    (result) => send({ type: "done", result }),
    (error: unknown) => send({ type: "failed", error }),
  ),
);
// Also when the command is killed, so that no work goes on unseen.
process.once("disconnect", () => process.exit());

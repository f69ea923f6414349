// The entry point of the process that `runEngine` starts.
import { ENGINE_JOBS } from "./engine-jobs.ts";
import type { EngineMessage, JobName } from "./run-engine.ts";

function send(message: EngineMessage): void {
  process.send?.(message);
}

// `runEngine` has checked that the job is of the kind that its name takes.
process.once("message", ({ name, job }: { name: JobName; job: never }) =>
  ENGINE_JOBS[name](job, (label, fraction) => send({ type: "progress", label, fraction })).then(
    (result) => send({ type: "done", result }),
    (error: unknown) => send({ type: "failed", error }),
  ),
);
// Also when the command is killed, so that no work goes on unseen.
process.once("disconnect", () => process.exit());

// The entry point of the process that `runEngine` starts.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { loadPack } from "../flow/packs/load-pack.ts";
import { reconstruct } from "../pipeline/reconstruct.ts";
import type { Scene } from "../pipeline/scene.ts";
import { nodeRuntime } from "./node-runtime.ts";
import { openCapturePath } from "./open-capture-path.ts";
import { openGpu } from "./open-gpu.ts";
import type { EngineJob, EngineMessage } from "./run-engine.ts";

function send(message: EngineMessage): void {
  process.send?.(message);
}

async function run({ capturePath, packPath, settings }: EngineJob): Promise<Scene> {
  const capture = await openCapturePath(capturePath);
  const gpu = await openGpu();
  const pack = await loadPack((name) => readFile(join(packPath, name)), await nodeRuntime(gpu));
  send({ type: "adapter", adapter: gpu.adapter });
  return reconstruct({
    gpu,
    pack,
    capture,
    settings,
    onEvent: (event) => event.type === "progress" && send(event),
  });
}

process.once("message", (job: EngineJob) =>
  run(job).then(
    (scene) => send({ type: "done", scene }),
    (error: unknown) => send({ type: "failed", error }),
  ),
);
// Also when the command is killed, so that no work goes on unseen.
process.once("disconnect", () => process.exit());

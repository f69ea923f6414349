import type { Capture } from "../../capture/capture.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { sampleCapture } from "../../procedural/sample-capture.ts";
import { openPicked } from "./open-picked.ts";
import type { Source } from "./source.ts";

export async function openSource(source: Source, gpu: Gpu): Promise<Capture> {
  return "files" in source ? openPicked(source) : sampleCapture(gpu);
}

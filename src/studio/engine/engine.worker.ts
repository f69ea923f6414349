import { expose } from "comlink";
import type { Pack } from "../../flow/pack.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { reconstruct } from "../../pipeline/reconstruct.ts";
import type { RunEvent, Scene } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { sampleCapture } from "../../procedural/sample-capture.ts";
import { fetchPack } from "./fetch-pack.ts";
import { openPicked } from "./open-picked.ts";
import { openRuntime } from "./open-runtime.ts";
import type { Source } from "./source.ts";

export interface RunRequest {
  source: Source;
  settings: Settings;
  packUrl: string;
}

let loaded: { gpu: Gpu; pack: Pack } | undefined;

async function load(packUrl: string): Promise<NonNullable<typeof loaded>> {
  const runtime = await openRuntime();
  return { gpu: runtime.gpu, pack: await fetchPack(packUrl, runtime) };
}

async function run(
  { source, settings, packUrl }: RunRequest,
  onEvent: (event: RunEvent) => void,
): Promise<Scene> {
  loaded ??= await load(packUrl);
  const capture = "files" in source ? await openPicked(source) : sampleCapture(loaded.gpu);
  return reconstruct({ ...loaded, capture, settings, onEvent });
}

export type Engine = typeof run;
expose(run);

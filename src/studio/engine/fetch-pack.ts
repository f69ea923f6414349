import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { loadPack } from "../../flow/packs/load-pack.ts";
import type { ReadPackFile } from "../../flow/packs/manifest.ts";

/** Loads the pack in the folder at `url`. */
export function fetchPack(url: string, runtime: OnnxRuntime): Promise<Pack> {
  return loadPack(fetchPackFile(url), runtime);
}

export function fetchPackFile(url: string): ReadPackFile {
  return async (name) => {
    const response = await fetch(new URL(name, url));
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  };
}

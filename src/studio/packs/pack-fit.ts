import type { ConvertedManifest } from "../../flow/packs/converted/manifest.ts";
import { needsOf } from "../../flow/packs/converted/needs.ts";

/** What this browser offers a pack, in bytes. WebGPU does not tell how much memory an adapter has. */
export interface Capacity {
  software: boolean;
  readsHalves: boolean;
  buffer: number;
  disk: number;
}

export interface Demand {
  name: string;
  needs: string;
  has: string;
  /** Why the pack cannot run here. */
  lack?: string;
}

/** Of WebAssembly's 4 GB, what is left beside the runtime and its smaller tensors. */
const WASM_BYTES = 3e9;

export function bytesLabel(bytes: number): string {
  return bytes < 999.5e6 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function demandsOf(
  pack: ConvertedManifest,
  { software, readsHalves, buffer, disk }: Capacity,
  isStored: boolean,
): Demand[] {
  const needs = needsOf(pack, !software && !readsHalves);
  const compare = (name: string, needed: number, offered: number, lack: string): Demand => ({
    name,
    needs: bytesLabel(needed),
    has: bytesLabel(offered),
    lack: needed > offered ? lack : undefined,
  });
  return [
    software
      ? compare(
          "Memory, with no GPU",
          needs.weights + needs.scores,
          WASM_BYTES,
          "There is no GPU, and the pack is too large to run without one.",
        )
      : { name: "GPU memory for weights", needs: bytesLabel(needs.weights), has: "Not reported" },
    compare("Largest buffer", needs.buffer, buffer, "This adapter's buffers are too small."),
    isStored
      ? { name: "Storage", needs: bytesLabel(needs.disk), has: "Stored" }
      : compare("Storage", needs.disk, disk, "The browser has too little storage for the pack."),
  ];
}

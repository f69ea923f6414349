import { openCheckpointFolder } from "../cli/checkpoint-folder.ts";
import { type ConvertOptions, convertCheckpoints } from "../flow/packs/converted/convert.ts";
import type { ConvertedManifest } from "../flow/packs/converted/manifest.ts";
import type { ReadPackFile } from "../flow/packs/manifest.ts";

/** Converts the checkpoints in a folder, and keeps the pack in memory. */
export async function convertInMemory(
  folder: string,
  options: Omit<ConvertOptions, "write">,
): Promise<{ manifest: ConvertedManifest; readFile: ReadPackFile }> {
  const files = new Map<string, Uint8Array>();
  const write = async (name: string, bytes: Uint8Array): Promise<void> => void files.set(name, bytes);
  const manifest = await convertCheckpoints(await openCheckpointFolder(folder), { ...options, write });
  return {
    manifest,
    readFile: async (name) => files.get(name) ?? Promise.reject(new Error("it is missing.")),
  };
}

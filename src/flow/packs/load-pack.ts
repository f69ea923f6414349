import { Graph, type GraphOptions, type OnnxRuntime } from "../onnx.ts";
import type { Pack } from "../pack.ts";
import { loadBuiltInPack } from "./built-in/built-in-pack.ts";
import { convertedPack } from "./converted/converted-pack.ts";
import type { ConvertedManifest } from "./converted/manifest.ts";
import { Networks } from "./converted/networks.ts";
import { blamingFile, checkPackFiles, type ReadPackFile, readManifest } from "./manifest.ts";

/** Opens a pack: a folder with a manifest and ONNX graphs. `sizeOf` spares reading gigabytes only to measure them. */
export async function loadPack(
  readFile: ReadPackFile,
  runtime: OnnxRuntime,
  sizeOf = async (name: string): Promise<number> => (await readFile(name)).length,
): Promise<Pack> {
  const manifest = await readManifest(readFile);
  if (manifest.kind === "built-in")
    return loadBuiltInPack(manifest, runtime, (name) => loadGraph(readFile, runtime, `${name}.onnx`));
  await checkPackFiles(manifest, sizeOf);
  return convertedPack(openNetworks(manifest, readFile, runtime));
}

export function openNetworks(
  manifest: ConvertedManifest,
  readFile: ReadPackFile,
  runtime: OnnxRuntime,
): Networks {
  return new Networks(runtime, manifest, (file) => loadGraph(readFile, runtime, file, { isLarge: true }));
}

function loadGraph(
  readFile: ReadPackFile,
  runtime: OnnxRuntime,
  file: string,
  options?: GraphOptions,
): Promise<Graph> {
  return blamingFile(file, async () => Graph.load(runtime, await readFile(file), options));
}

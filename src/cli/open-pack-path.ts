import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { OnnxRuntime } from "../flow/onnx.ts";
import type { Pack } from "../flow/pack.ts";
import { loadPack } from "../flow/packs/load-pack.ts";

export function openPackPath(path: string, runtime: OnnxRuntime): Promise<Pack> {
  return loadPack(
    (name) => readFile(join(path, name)),
    runtime,
    async (name) => (await stat(join(path, name))).size,
  );
}

import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { Pack } from "../../flow/pack.ts";
import { loadPack } from "../../flow/packs/load-pack.ts";
import type { PackOptions } from "../../pipeline/run.ts";
import type { Settings } from "../../pipeline/settings.ts";
import { bytesOf, storedPackFile } from "./stored-packs.ts";
import { storedShapes } from "./stored-shapes.ts";

/** The pack that the settings name. Only a converted one takes long enough for its shapes to be worth keeping. */
export async function generatorFor(
  { pack: id }: Settings,
  runtime: OnnxRuntime,
  builtIn: () => Promise<Pack>,
): Promise<PackOptions> {
  if (!id) return { pack: await builtIn() };
  const sizeOf = async (name: string): Promise<number> => (await storedPackFile(id, name)).size;
  return {
    pack: await loadPack((name) => bytesOf(storedPackFile(id, name)), runtime, sizeOf),
    finished: storedShapes,
  };
}

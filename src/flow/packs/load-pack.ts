import { z } from "zod";
import { Graph, type OnnxRuntime } from "../onnx.ts";
import { type Pack, PackError } from "../pack.ts";
import { loadBuiltInPack } from "./built-in/built-in-pack.ts";

const MANIFEST = "pack.json";
const manifestSchema = z.object({
  version: z.literal(1, "this release reads version 1"),
  kind: z.literal("built-in", "this release runs only packs of the kind built-in"),
  name: z.string(),
  timeShift: z.number().positive(),
});

/** Opens a pack: a folder with a manifest and ONNX graphs. */
export async function loadPack(
  readFile: (name: string) => Promise<Uint8Array>,
  runtime: OnnxRuntime,
): Promise<Pack> {
  const open = async <T>(name: string, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> => {
    try {
      return await parse(await readFile(name));
    } catch (cause) {
      const reason =
        cause instanceof z.ZodError
          ? `${cause.issues[0].path.join(".")}: ${cause.issues[0].message}`
          : (cause as Error).message;
      throw new PackError(`The model pack's ${name} cannot be used: ${reason}`, { cause });
    }
  };
  const manifest = await open(MANIFEST, (bytes) =>
    manifestSchema.parse(JSON.parse(new TextDecoder().decode(bytes))),
  );
  return loadBuiltInPack(manifest, runtime, (name) =>
    open(`${name}.onnx`, (bytes) => Graph.load(runtime, bytes)),
  );
}

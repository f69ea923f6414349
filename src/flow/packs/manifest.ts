import { z } from "zod";
import { PackError } from "../pack.ts";
import { type ConvertedManifest, convertedManifestSchema } from "./converted/manifest.ts";

export const MANIFEST = "pack.json";

const builtIn = z.object({ kind: z.literal("built-in"), name: z.string(), timeShift: z.number().positive() });
const versionSchema = z.looseObject({ version: z.literal(1, "this release reads version 1") });
const manifestSchema = z.discriminatedUnion("kind", [builtIn, convertedManifestSchema]);

export type PackManifest = z.infer<typeof manifestSchema>;
export type ReadPackFile = (name: string) => Promise<Uint8Array>;

export function readManifest(readFile: ReadPackFile): Promise<PackManifest> {
  return blamingFile(MANIFEST, async () => {
    const json: unknown = JSON.parse(new TextDecoder().decode(await readFile(MANIFEST)));
    return manifestSchema.parse(versionSchema.parse(json));
  });
}

/** A converted pack's last file is first needed many minutes into a run, so all are looked at before it. */
export async function checkPackFiles(
  { networks }: ConvertedManifest,
  sizeOf: (name: string) => Promise<number>,
): Promise<void> {
  for (const { file, bytes } of Object.values(networks).flat()) {
    await blamingFile(file, async () => {
      const size = await sizeOf(file);
      if (size !== bytes) throw new Error(`it has ${size} bytes, and should have ${bytes}.`);
    });
  }
}

export async function blamingFile<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const reason =
      cause instanceof z.ZodError
        ? `${cause.issues[0].path.join(".")}: ${cause.issues[0].message}`
        : (cause as Error).message;
    throw new PackError(`The model pack's ${name} cannot be used: ${reason}`, { cause });
  }
}

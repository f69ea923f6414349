import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openCheckpointFolder } from "../../src/cli/checkpoint-folder.ts";
import { convertCheckpoints } from "../../src/flow/packs/converted/convert.ts";
import type { Sizes } from "../../src/flow/packs/converted/sizes.ts";
import { TINY_SIZES } from "../../src/testing/random-checkpoints.ts";
import { HAS_REFERENCE, REFERENCE, readReferenceJson } from "../../src/testing/reference-vectors.ts";
import { writeTinyCheckpoints } from "../../src/testing/tiny-checkpoints.ts";
import { FIXTURES } from "./fixtures.ts";

async function convert(checkpoints: string, sizes: Sizes, out: string): Promise<void> {
  await mkdir(out, { recursive: true });
  const write = (name: string, bytes: Uint8Array): Promise<void> => writeFile(join(out, name), bytes);
  await convertCheckpoints(await openCheckpointFolder(checkpoints), { sizes, precision: "fp16", write });
}

export async function writePacks(): Promise<void> {
  await writeTinyCheckpoints(FIXTURES.tinyCheckpoints, "sam3d");
  await convert(FIXTURES.tinyCheckpoints, TINY_SIZES, FIXTURES.tinyPack);
  await rm(FIXTURES.referencePack, { recursive: true, force: true });
  if (!HAS_REFERENCE) return;
  const { reduced } = await readReferenceJson<{ reduced: Sizes }>("config.json");
  await convert(join(REFERENCE, "checkpoints"), reduced, FIXTURES.referencePack);
}

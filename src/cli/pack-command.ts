import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sum } from "d3-array";
import { z } from "zod";
import type { Precision } from "../flow/graph-builder/fill-part.ts";
import { type CheckpointFolder, convertCheckpoints, modelIn } from "../flow/packs/converted/convert.ts";
import { MODELS, type ModelFacts } from "../flow/packs/converted/models.ts";
import { RELEASE_SIZES, type Sizes, sizesSchema } from "../flow/packs/converted/sizes.ts";
import { MANIFEST } from "../flow/packs/manifest.ts";
import { openCheckpointFolder } from "./checkpoint-folder.ts";
import { writeAllOrNothing } from "./out-folder.ts";
import { oneLine, withProgress } from "./progress.ts";
import { readText } from "./read-user-file.ts";

export interface PackFlags {
  out: string;
  precision: Precision;
  config?: string;
  license?: string;
}

const [LICENCE, NOTICE] = ["LICENSE", "NOTICE.txt"];

export async function packCommand(path: string, flags: PackFlags, signal: AbortSignal): Promise<void> {
  const sizes = flags.config ? await readSizes(flags.config) : RELEASE_SIZES;
  const folder = await openCheckpointFolder(path);
  const model = MODELS[modelIn(folder)];
  const licence = flags.license ? await readText(flags.license) : await findLicence(folder, model);

  const { networks } = await writeAllOrNothing(
    { path: flags.out, names: [MANIFEST, LICENCE, NOTICE] },
    async (write) => {
      await write(NOTICE, noticeOf(model));
      if (licence) await write(LICENCE, licence);
      return withProgress((show) =>
        convertCheckpoints(folder, {
          sizes,
          precision: flags.precision,
          write,
          onProgress: (network, fraction) => {
            signal.throwIfAborted();
            show(`Writing ${network}`, fraction);
          },
        }),
      );
    },
  );
  if (!licence)
    console.log(
      `Note: no licence was found with the checkpoints. ${NOTICE} names it; add a copy with --license before you share the pack.`,
    );
  const parts = Object.values(networks).flat();
  const megabytes = Math.ceil(sum(parts, ({ bytes }) => bytes) / 1e6).toLocaleString("en");
  console.log(oneLine(`Wrote ${model.name} to ${flags.out}: ${parts.length} graphs, ${megabytes} MB`));
}

async function readSizes(path: string): Promise<Sizes> {
  const text = await readText(path);
  try {
    return sizesSchema.parse(JSON.parse(text));
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const reason = issue ? `${issue.path.join(".")}: ${issue.message}` : "it is not JSON";
    throw new Error(`${path} does not give the networks' sizes: ${reason}.`, { cause });
  }
}

/** A download has it beside the checkpoints' folder, and a clone of the code two folders above. */
async function findLicence(
  { name, paths }: CheckpointFolder,
  { licence }: ModelFacts,
): Promise<string | undefined> {
  const folders = new Set([...paths.map(dirname), "..", "../.."]);
  for (const folder of folders) {
    for (const file of [LICENCE, `${LICENCE}.txt`, `${LICENCE}.md`]) {
      const text = await readFile(join(name, folder, file), "utf8").catch(() => "");
      if (licence.mark.test(text)) return text;
    }
  }
}

function noticeOf({ name, licence }: ModelFacts): string {
  return `This pack holds the weights of ${name}, converted by Roomwright.
They remain under ${licence.name}, and Roomwright's own licence does not cover them.
Whoever shares the pack must include a copy of those terms.
`;
}
